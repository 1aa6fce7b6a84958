//===- CudaCheck.h - The base of every check ------------------------------===//

#ifndef CUTIDY_TIDY_CUDACHECK_H
#define CUTIDY_TIDY_CUDACHECK_H

#include "cutidy/Tidy/CheckedUnit.h"
#include "clang-tidy/ClangTidyCheck.h"
#include <memory>

namespace clang::cutidy {

class CheckGroup;
class CheckGroups;

/// What the module tells a check about its place among the others.
struct CheckSetup {
  StringRef Name;
  tidy::ClangTidyContext *Context;
  /// Checks run in the order of their ranks.
  unsigned Rank;
  /// Whether it reads code that Clang would drop as a call to the host.
  bool NeedsRelaxedParse;
  std::shared_ptr<CheckGroups> Groups;
};

/// A clang-tidy check that works from the shared analyses. What device code
/// reaches is a property of the whole translation unit, so that is the one node
/// it matches.
class CudaCheck : public tidy::ClangTidyCheck {
public:
  explicit CudaCheck(const CheckSetup &Setup);

  /// Finds this check's faults and reports them to \p Unit.
  virtual void checkUnit(CheckedUnit &Unit) = 0;

  StringRef name() const { return Setup.Name; }

  bool isLanguageVersionSupported(const LangOptions &LangOpts) const override {
    return LangOpts.CUDA && !LangOpts.HIP;
  }
  void registerPPCallbacks(const SourceManager &SM, Preprocessor *PP,
                           Preprocessor *ModuleExpanderPP) override;
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;

private:
  CheckSetup Setup;
  std::shared_ptr<CheckGroup> Group;
};

} // namespace clang::cutidy

#endif // CUTIDY_TIDY_CUDACHECK_H
