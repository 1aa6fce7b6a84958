//===- FindingEmitter.cpp - Findings as clang-tidy diagnostics ------------===//

#include "FindingEmitter.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

bool FindingEmitter::overlapsEmitted(const Fix::Edit &E) const {
  const auto Next = Emitted.lower_bound(E.Range.getBegin());
  for (auto It = Next; It != Emitted.end() && It->first < E.Range.getEnd();
       ++It)
    if (E.Range.getBegin() < It->second.Range.getEnd())
      return true;
  if (Next == Emitted.begin())
    return false;
  return llvm::any_of(
      llvm::make_range(Emitted.equal_range(std::prev(Next)->first)),
      [&](const auto &Old) {
        return E.Range.getBegin() < Old.second.Range.getEnd();
      });
}

/// The edits of \p F that no earlier fix makes; none if it conflicts with one.
std::optional<std::vector<Fix::Edit>>
FindingEmitter::editsToAttach(const Fix &F) const {
  std::vector<Fix::Edit> Edits;
  for (const Fix::Edit &E : F.edits()) {
    if (llvm::any_of(llvm::make_range(Emitted.equal_range(E.Range.getBegin())),
                     [&](const auto &Old) { return Old.second == E; }))
      continue;
    if (overlapsEmitted(E))
      return std::nullopt;
    Edits.push_back(E);
  }
  return Edits;
}

std::string describeFix(const Fix &F) {
  if (F.isSafe())
    return (AlternativeFixPrefix + F.title()).str();
  llvm::SmallSetVector<StringRef, 2> Texts;
  for (const Assumption &Each : F.assumptions())
    Texts.insert(Each.Text);
  return describeUnsafeFix(F.title(), Texts.getArrayRef());
}

void FindingEmitter::emit(tidy::ClangTidyCheck &Check, const Finding &F) {
  const auto Note = [&](SourceLocation Loc, const Twine &Message) {
    return Check.diag(Loc.isValid() ? Loc : F.location(), "%0",
                      DiagnosticIDs::Note)
           << Message.str();
  };
  const auto Offered = llvm::make_filter_range(
      F.fixes(), [](const Fix &Each) { return !Each.isRefused(); });
  const Fix *Preferred = Offered.empty() ? nullptr : &*Offered.begin();
  const std::optional<std::vector<Fix::Edit>> Edits =
      Preferred ? editsToAttach(*Preferred) : std::nullopt;
  const bool IsApplied =
      Edits && Preferred == F.fixes().begin() && Preferred->isSafe();

  const unsigned Suppressed = Context.getStats().ErrorsIgnoredNOLINT;
  Check.diag(F.location(), "%0")
      << F.message()
      << (IsApplied ? toFixItHints(*Edits, SM) : std::vector<FixItHint>());
  if (Edits && !Context.areDiagsSelfContained() &&
      Suppressed == Context.getStats().ErrorsIgnoredNOLINT)
    for (const Fix::Edit &E : *Edits)
      Emitted.emplace(E.Range.getBegin(), E);

  for (const Finding::Note &N : F.notes())
    Note(N.Loc, N.Message);
  if (!F.fixes().empty() && F.fixes().front().isRefused()) {
    const Obstacle &Refusal = *F.fixes().front().refusal();
    Note(Refusal.Loc, NoFixPrefix + Refusal.Reason);
  }
  for (const Fix &Each : Offered) {
    if (&Each != Preferred)
      Note(F.location(), describeFix(Each)) << toFixItHints(Each.edits(), SM);
    else if (!Edits)
      Note(F.location(), "the fix overlaps another; apply that and run again");
    else if (!IsApplied)
      Note(F.location(), describeFix(Each)) << toFixItHints(*Edits, SM);
  }
}

} // namespace clang::cutidy
