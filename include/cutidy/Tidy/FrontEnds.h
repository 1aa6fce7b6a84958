//===- FrontEnds.h - What the checks and the front ends agree on ----------===//

#ifndef CUTIDY_TIDY_FRONTENDS_H
#define CUTIDY_TIDY_FRONTENDS_H

#include "llvm/ADT/StringRef.h"

namespace clang::cutidy {

/// The check option by which cutidy-clangd asks for findings that fit an
/// editor: placed in the open file, and with a title for every fix.
inline constexpr llvm::StringLiteral EditorOption = "CudaFindingsForEditor";

/// The batch driver sets this option. A fault whose check is off is then left
/// alone, and is not turned into a compiler error.
inline constexpr llvm::StringLiteral BatchOption = "cutidy.Batch";

/// A fix that `--fix` does not apply is attached to a note, which starts with
/// one of these.
inline constexpr llvm::StringLiteral UnsafeFixPrefix = "unsafe fix: ";
inline constexpr llvm::StringLiteral AlternativeFixPrefix = "alternative fix: ";
/// The start of the note that says why there is no fix.
inline constexpr llvm::StringLiteral NoFixPrefix = "no fix: ";

} // namespace clang::cutidy

#endif // CUTIDY_TIDY_FRONTENDS_H
