//===- ManagedHelpers.h - Code that allocates managed memory --------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_MANAGEDHELPERS_H
#define CUTIDY_LIB_CHECKS_SHARED_MANAGEDHELPERS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy {

enum class ManagedHelper {
  /// `managed_malloc(bytes)` and `managed_calloc(count, size)`.
  Malloc,
  Calloc,
  /// `managed_new<T>(count)` for `new T[count]()`.
  NewArray,
  /// `managed_delete(object)`.
  Delete,
  /// `in_managed_memory<T>` has a `value`, and `new` puts it there.
  Box,
  /// `managed_allocator<T>`, for `std::vector`.
  Allocator,
  /// `portable_vector<T>`, which the host sizes and both sides index.
  Vector,
};

/// Makes sure that \p Which can be used at \p User, and returns its name.
std::string provideManaged(Fix &F, ManagedHelper Which, SourceLocation User,
                           Analyses &Unit);

/// The methods of `portable_vector`, for `isListed`. Both sides also have `[]`.
inline constexpr llvm::StringLiteral VectorMethodsOfBoth =
    "size empty data begin end front back";
inline constexpr llvm::StringLiteral VectorMethodsOfHost =
    "resize assign reserve clear push_back at";

/// Whether the helpers can make a \p Type. The runtime aligns its blocks to 256
/// bytes, and the text that Clang has of `const int *` lacks the first word.
bool canBeManaged(QualType Type, const ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_MANAGEDHELPERS_H
