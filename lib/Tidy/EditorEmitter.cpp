//===- EditorEmitter.cpp - Findings as an editor shows them ---------------===//

#include "EditorEmitter.h"
#include "FindingEmitter.h"
#include "cutidy/Tidy/FrontEnds.h"

namespace clang::cutidy {

bool EditorEmitter::isInOpenFile(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return false;
  // The lines up to the last leading include are parsed as a file of their own.
  const FileID File = SM.getFileID(SM.getExpansionLoc(Loc));
  return File == SM.getMainFileID() || File == SM.getPreambleFileID();
}

bool EditorEmitter::canOffer(const Fix &F) const {
  return !F.isRefused() && llvm::all_of(F.edits(), [&](const Fix::Edit &E) {
    return isInOpenFile(E.Range.getBegin());
  });
}

/// clangd itself reads NOLINT comments only in the open file.
bool EditorEmitter::isSilenced(const tidy::ClangTidyCheck &Check,
                               SourceLocation Loc) {
  const DiagnosticStorage NoArguments{};
  const Diagnostic Info(&SM.getDiagnostics(), Loc, /*DiagID=*/0, NoArguments,
                        "");
  SmallVector<tooling::Diagnostic, 0> Malformed;
  const ast_matchers::MatchFinder::MatchCallback &Named = Check;
  return NoLint.shouldSuppress(DiagnosticsEngine::Warning, Info, Named.getID(),
                               Malformed, /*AllowIO=*/true,
                               /*EnableNoLintBlocks=*/true);
}

/// Where a finding in a header is shown: at the call that leads to it, or else
/// at the `#include`.
SourceLocation EditorEmitter::placeInOpenFile(const Finding &F) const {
  for (const Finding::Note &N : F.notes())
    if (isInOpenFile(N.Loc))
      return N.Loc;
  for (SourceLocation Loc = SM.getExpansionLoc(F.location()); Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (isInOpenFile(Loc))
      return Loc;
  return SM.getLocForStartOfFile(SM.getMainFileID());
}

void EditorEmitter::emit(tidy::ClangTidyCheck &Check, const Finding &F) {
  const bool IsHere = isInOpenFile(F.location());
  if (!IsHere && isSilenced(Check, F.location()))
    return;
  const SourceLocation Place = IsHere ? F.location() : placeInOpenFile(F);
  const Fix *First = F.fixes().empty() ? nullptr : &F.fixes().front();

  std::string Message =
      (IsHere ? "" : "in included file: ") + F.message().str();
  if (First && !First->isRefused() && !canOffer(*First))
    Message += First->isSafe()
                   ? "; the fix edits another file, so run 'cutidy --fix'"
                   : "; the fix edits another file, so run 'cutidy --fix "
                     "--unsafe-fixes'";
  Check.diag(Place, "%0") << Message;

  const auto Note = [&](SourceLocation Loc, const Twine &Text) {
    return Check.diag(Loc.isValid() ? Loc : Place, "%0", DiagnosticIDs::Note)
           << Text.str();
  };
  if (!IsHere)
    Note(F.location(), "the fault is here");
  for (const Finding::Note &N : F.notes())
    Note(N.Loc, N.Message);
  if (First && First->isRefused())
    Note(First->refusal()->Loc, NoFixPrefix + First->refusal()->Reason);
  // A fix on a note becomes a menu entry with the note as its title.
  for (const Fix &Each : F.fixes())
    if (canOffer(Each))
      Note(Place, &Each == First && Each.isSafe() ? Each.title().str()
                                                  : describeFix(Each))
          << toFixItHints(Each.edits(), SM);
}

} // namespace clang::cutidy
