//===- FindingEmitter.h - Findings as clang-tidy diagnostics --------------===//

#ifndef CUTIDY_LIB_TIDY_FINDINGEMITTER_H
#define CUTIDY_LIB_TIDY_FINDINGEMITTER_H

#include "cutidy/Tidy/Finding.h"
#include "clang-tidy/ClangTidyCheck.h"
#include <map>

namespace clang::cutidy {

/// The note for a fix that `--fix` does not apply.
std::string describeFix(const Fix &F);

/// Turns the findings of one translation unit into diagnostics.
class FindingEmitter {
public:
  FindingEmitter(tidy::ClangTidyContext &Context, const SourceManager &SM)
      : Context(Context), SM(SM) {}

  /// Findings with a safe fix have to come before the others.
  void emit(tidy::ClangTidyCheck &Check, const Finding &F);

private:
  std::optional<std::vector<Fix::Edit>> editsToAttach(const Fix &F) const;
  bool overlapsEmitted(const Fix::Edit &E) const;

  tidy::ClangTidyContext &Context;
  const SourceManager &SM;
  /// The edits of preferred fixes so far, by where they begin. Stock clang-tidy
  /// applies all fixes at once, and would make a shared edit twice.
  std::multimap<SourceLocation, Fix::Edit> Emitted;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TIDY_FINDINGEMITTER_H
