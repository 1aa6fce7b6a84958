//===- Messages.h - What is said of a launch that cannot run --------------===//

#ifndef CUTIDY_LIB_CHECKS_OVERSIZEDLAUNCH_MESSAGES_H
#define CUTIDY_LIB_CHECKS_OVERSIZEDLAUNCH_MESSAGES_H

#include "cutidy/Analysis/Launch/Violations.h"
#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy::oversized_launch {

/// Reports \p V, with notes on where its numbers come from.
Finding &report(const Violation &V, CheckedUnit &Unit);

/// Reports what \p V would be if a caller in another file made it happen.
Finding &reportPossible(const Violation &V, CheckedUnit &Unit);

} // namespace clang::cutidy::oversized_launch

#endif // CUTIDY_LIB_CHECKS_OVERSIZEDLAUNCH_MESSAGES_H
