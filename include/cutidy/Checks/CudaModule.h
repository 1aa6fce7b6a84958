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

/// A check that finds nothing. While it is on, what the parse lets pass is a
/// compiler error even if every other check is off.
inline constexpr llvm::StringLiteral ErrorsCheck = "cuda-compiler-errors";

/// Only an editor has that check, and has to call this first.
void registerErrorsCheck();

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_CUDAMODULE_H
