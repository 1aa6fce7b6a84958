//===- Consent.cpp - Making one fix of two parses -------------------------===//

#include "Consent.h"

namespace clang::cutidy {

/// The edits of \p Fix to code that \p Parse compiles. New lines, such as an
/// include or a helper, harm no build.
static std::vector<FileEdit> changesFor(const Remark &Fix,
                                        const ParseResult &Parse) {
  std::vector<FileEdit> Changes;
  llvm::copy_if(Fix.Edits, std::back_inserter(Changes), [&](const FileEdit &E) {
    return (E.Length || !E.Text.ends_with('\n')) &&
           Parse.compiles({E.File, E.Offset});
  });
  return Changes;
}

void absorb(ParsedFinding &F, const ParsedFinding &Part) {
  mergeInto(F.fix()->Edits, Part.preferredFix(/*AllowUnsafe=*/true)->Edits);
  for (const Premise &Each : Part.Premises)
    if (!llvm::is_contained(F.Premises, Each))
      F.Premises.push_back(Each);
}

Consent askConsent(ParsedFinding &F, const ParseResult &Own,
                   const ParseResult &Other) {
  const std::vector<FileEdit> Wanted = changesFor(*F.fix(), Other);
  if (Wanted.empty())
    return Consent::Untouched;
  for (const ParsedFinding &Theirs :
       llvm::concat<const ParsedFinding>(Other.Findings, Other.Contingent))
    if (const Remark *Fix = Theirs.preferredFix(/*AllowUnsafe=*/true);
        Fix && std::ranges::includes(Fix->Edits, Wanted) &&
        std::ranges::includes(F.fix()->Edits, changesFor(*Fix, Own))) {
      absorb(F, Theirs);
      return Consent::Joined;
    }
  return Consent::Denied;
}

std::optional<size_t> settleSkippedText(ParsedFinding &F,
                                        const ParseResult &Own,
                                        ArrayRef<const ParseResult *> Builds) {
  const auto IsCompiledBy = [](const Premise &P, const ParseResult *Build) {
    return P.What == Assumption::Skipped && Build->compiles(P.Where);
  };
  // A fix that joins brings premises of its own.
  for (size_t Next = 0; Next < F.Premises.size(); ++Next)
    for (const auto [Index, Build] : llvm::enumerate(Builds))
      if (Build != &Own && IsCompiledBy(F.Premises[Next], Build) &&
          askConsent(F, Own, *Build) == Consent::Denied)
        return Index;
  std::erase_if(F.Premises, [&](const Premise &P) {
    return llvm::any_of(Builds, [&](const ParseResult *Build) {
      return IsCompiledBy(P, Build);
    });
  });
  return std::nullopt;
}

} // namespace clang::cutidy
