//===- Mending.h - Mending a fault where it stands ------------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_MENDING_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_MENDING_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::host_call {

/// The user's own function that \p F ends at, which an annotation would make
/// callable. Null if it ends in a library, or not at a function.
const FunctionDecl *unannotatedCallee(const Fault &F);

/// The fix for a fault that has no `unannotatedCallee`. If there is none, it is
/// a refusal that names the usual alternative.
Fix mendInPlace(const Fault &F, Analyses &Unit);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_MENDING_H
