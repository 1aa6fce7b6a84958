//===- Accessors.h - Library functions that check and throw ---------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_ACCESSORS_H
#define CUTIDY_LIB_CHECKS_SHARED_ACCESSORS_H

#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy {

/// Whether the use at the top of \p F is a call into a library, and would be
/// fine on the device were it not for exceptions.
bool onlyThrows(const Fault &F, const DeviceCode &Device);

/// Claims every fault below the use at the top of \p F.
void claimUse(const Fault &F, CheckedUnit &Unit);

/// Replaces \p Call, such as `a.at(i)`, by one that traps on the device.
void checkAccess(Fix &F, const Use &Call, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_ACCESSORS_H
