//===- LibraryCalls.h - Switching a standard function to libcu++ ----------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_LIBRARYCALLS_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_LIBRARYCALLS_H

#include "Mention.h"

namespace clang::cutidy::host_call {

/// Makes \p M name the `cuda::std` counterpart of its function. None if the
/// installed toolkit has no counterpart for these operands.
std::optional<Fix> switchFunction(const Mention &M, Analyses &Unit);

/// Makes \p M, a member of `std::numeric_limits`, name that of libcu++.
std::optional<Fix> switchLimits(const Mention &M, Analyses &Unit);

/// Replaces \p Qualifier, the `std::` before \p Name, by the namespace of
/// libcu++, and includes \p Header. The qualifier may be empty.
void requalify(Fix &F, NestedNameSpecifierLoc Qualifier, SourceLocation Name,
               StringRef Header, Analyses &Unit);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_LIBRARYCALLS_H
