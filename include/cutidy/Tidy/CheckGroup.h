//===- CheckGroup.h - The checks that run over one file -------------------===//
//
// clang-tidy gives its checks no way to meet. They find each other through the
// preprocessor that they are all handed.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_TIDY_CHECKGROUP_H
#define CUTIDY_TIDY_CHECKGROUP_H

#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Tidy/CudaCheck.h"
#include <map>
#include <memory>
#include <mutex>

namespace clang::cutidy {

class CheckGroup {
public:
  CheckGroup(tidy::ClangTidyContext &Context, Preprocessor &PP)
      : Context(Context), PP(PP) {
    Text.record(PP);
  }

  void add(CudaCheck &Check, const CheckSetup &Setup);

  /// Runs every check, the first time that it is called.
  void run(ASTContext &AST);

private:
  void check(CheckedUnit &Unit);

  tidy::ClangTidyContext &Context;
  Preprocessor &PP;
  std::map<unsigned, CudaCheck *> ChecksByRank;
  UserText Text;
  /// Whether errors are hidden that the user's command would have shown.
  bool HidesErrors = false;
  bool IsRelaxed = false;
};

/// The groups of the translation units that are being checked, on any thread.
class CheckGroups {
public:
  std::shared_ptr<CheckGroup> join(tidy::ClangTidyContext &Context,
                                   Preprocessor &PP);

private:
  std::mutex Mutex;
  std::map<const Preprocessor *, std::weak_ptr<CheckGroup>> Groups;
};

} // namespace clang::cutidy

#endif // CUTIDY_TIDY_CHECKGROUP_H
