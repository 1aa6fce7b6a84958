//===- Editor.h - Running the checks in an editor -------------------------===//

#ifndef CUTIDY_CHECKS_EDITOR_H
#define CUTIDY_CHECKS_EDITOR_H

#include "llvm/ADT/StringRef.h"

namespace clang::cutidy {

/// The check option by which cutidy-clangd asks for findings that fit an
/// editor: placed in the open file, and with a title for every fix.
inline constexpr llvm::StringLiteral EditorOption = "CudaFindingsForEditor";

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_EDITOR_H
