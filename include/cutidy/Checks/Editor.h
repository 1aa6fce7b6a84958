//===- Editor.h - Running the checks in an editor -------------------------===//

#ifndef CUTIDY_CHECKS_EDITOR_H
#define CUTIDY_CHECKS_EDITOR_H

#include "llvm/ADT/StringRef.h"

namespace clang::cutidy {

/// The check option by which cutidy-clangd asks for findings that fit an
/// editor: placed in the open file, and with a title for every fix.
inline constexpr llvm::StringLiteral EditorOption = "CudaFindingsForEditor";

/// A check that finds nothing. While it is on, what the parse lets pass is a
/// compiler error even if every other check is off.
inline constexpr llvm::StringLiteral ErrorsCheck = "cuda-compiler-errors";

/// Only an editor has that check, and has to call this first.
void registerErrorsCheck();

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_EDITOR_H
