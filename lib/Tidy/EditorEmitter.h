//===- EditorEmitter.h - Findings as an editor shows them -----------------===//

#ifndef CUTIDY_LIB_TIDY_EDITOREMITTER_H
#define CUTIDY_LIB_TIDY_EDITOREMITTER_H

#include "cutidy/Tidy/Finding.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/NoLintDirectiveHandler.h"

namespace clang::cutidy {

/// Turns findings into diagnostics for clangd, which shows only what is in the
/// open file, applies one fix at a time and edits no other file.
class EditorEmitter {
public:
  explicit EditorEmitter(const SourceManager &SM) : SM(SM) {}

  void emit(tidy::ClangTidyCheck &Check, const Finding &F);

private:
  bool isInOpenFile(SourceLocation Loc) const;
  bool canOffer(const Fix &F) const;
  bool isSilenced(const tidy::ClangTidyCheck &Check, SourceLocation Loc);
  SourceLocation placeInOpenFile(const Finding &F) const;

  const SourceManager &SM;
  tidy::NoLintDirectiveHandler NoLint;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TIDY_EDITOREMITTER_H
