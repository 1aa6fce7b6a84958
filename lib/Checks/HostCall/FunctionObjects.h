//===- FunctionObjects.h - Switching std::plus and its kin to libcu++ -----===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_FUNCTIONOBJECTS_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_FUNCTIONOBJECTS_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::host_call {

/// If \p F ends in the call operator of `std::less`, `std::plus` or the like,
/// traces the object back to where its type is written, and switches that.
std::optional<Fix> switchFunctionObject(const Fault &F, Analyses &Unit);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_FUNCTIONOBJECTS_H
