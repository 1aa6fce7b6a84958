//===- Advice.h - Words for what the device cannot do ---------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_ADVICE_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_ADVICE_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include <string>

namespace clang::cutidy::host_call {

/// What \p U does, as a predicate: "calls host function 'rand'".
std::string describe(const Use &U);

/// The same for a whole fault: "calls 'a', which calls host function 'b'".
std::string describe(const Fault &F);

/// Why the device cannot do \p U, and what device code usually does instead.
std::string usualAlternative(const Use &U);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_ADVICE_H
