//===- Sides.h - Code that differs between host and device ----------------===//

#ifndef CUTIDY_EDIT_SIDES_H
#define CUTIDY_EDIT_SIDES_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"
#include "cutidy/Edit/Snippet.h"

namespace clang::cutidy {

/// The text of \p Range as it would be after the edits of \p Draft. Its other
/// edits, such as includes, and its refusal pass to \p F.
std::string editedText(Fix &F, const Fix &Draft, CharSourceRange Range);

/// The part of \p Function to write twice when \p E has to differ by side: its
/// statement, the head of that if it has a body, or its member initialiser.
std::optional<CharSourceRange>
rangeToSplit(const Expr &E, const FunctionDecl &Function, Analyses &Unit);

/// The whole `#define` that holds \p Body.
CharSourceRange enclosingDefine(CharSourceRange Body, const SourceText &Source);

/// Whether a test of `__CUDA_ARCH__` after \p From hides \p Loc from the host.
bool isHiddenFromHost(SourceLocation Loc, SourceLocation From,
                      const SourceText &Source);

/// Leaves \p Range to the host, and gives the device \p DeviceText, which may
/// be empty, in its place. \p From is as for `isHiddenFromHost`.
void splitBySide(Fix &F, CharSourceRange Range, StringRef DeviceText,
                 SourceLocation From);

/// Adds \p Code, which declares \p Name and depends on nothing, ahead of
/// everything else that the file of \p User has in \p Scope. All fixes for that
/// file make the same edit, and a guard lets two files meet.
void declareOnce(Fix &F, StringRef Name, const Snippet &Code,
                 const DeclContext &Scope, SourceLocation User, Analyses &Unit);

/// Whether `declareOnce` has put a guard around \p Name in \p Scope.
bool isDeclaredUnderGuard(StringRef Name, const DeclContext &Scope,
                          Analyses &Unit);

/// Whether \p D is declared at \p User however that file comes to be included.
bool isAlwaysVisible(const Decl &D, SourceLocation User, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_SIDES_H
