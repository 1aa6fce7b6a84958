//===- CudaModule.h - The clang-tidy module with the cuda checks ----------===//

#ifndef CUTIDY_CHECKS_CUDAMODULE_H
#define CUTIDY_CHECKS_CUDAMODULE_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cutidy {

/// A program that reads this variable links the module, which then registers
/// itself with clang-tidy.
extern volatile int CudaModuleAnchor;

/// The names of all checks, sorted.
std::vector<StringRef> checkNames();

/// The keys of all their options, such as "cuda-array-literal.PreferTuple".
std::vector<std::string> optionNames();

/// A fix that `--fix` does not apply is attached to a note, which starts with
/// one of these.
inline constexpr llvm::StringLiteral UnsafeFixPrefix = "unsafe fix: ";
inline constexpr llvm::StringLiteral AlternativeFixPrefix = "alternative fix: ";

/// The start of the note that says why there is no fix.
inline constexpr llvm::StringLiteral NoFixPrefix = "no fix: ";

/// The batch driver sets this option. A fault whose check is off is then left
/// alone, and is not turned into a compiler error.
inline constexpr llvm::StringLiteral BatchOption = "cutidy.Batch";

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_CUDAMODULE_H
