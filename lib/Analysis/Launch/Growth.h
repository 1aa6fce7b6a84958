//===- Growth.h - Sizes that depend on the input --------------------------===//

#ifndef CUTIDY_LIB_ANALYSIS_LAUNCH_GROWTH_H
#define CUTIDY_LIB_ANALYSIS_LAUNCH_GROWTH_H

#include "cutidy/Analysis/Launch/Violations.h"

namespace clang::cutidy {

/// Whether all that is unknown in \p Value is the size of the problem, as
/// opposed to a property of the device or a block size that the user tunes.
bool dependsOnProblemSizeOnly(const Term &Value, const Scenario &When);

/// Whether the program has compared \p Value with a limit that is not known
/// here, such as one that it asked the device for, and found it to be within.
bool isCheckedAtRunTime(const Term &Value, uint64_t Limit,
                        const Scenario &When);

/// How \p Value gets over \p Limit as the problem grows, if it does.
std::optional<Growth> findGrowth(const Term &Value, uint64_t Limit,
                                 const Scenario &When);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_LAUNCH_GROWTH_H
