//===- Growth.h - Sizes that depend on the input --------------------------===//

#ifndef CUTIDY_LIB_ANALYSIS_LAUNCH_GROWTH_H
#define CUTIDY_LIB_ANALYSIS_LAUNCH_GROWTH_H

#include "cutidy/Analysis/Launch/Violations.h"

namespace clang::cutidy {

/// Whether the program has compared the value of \p V with a limit that is not
/// known here, such as one that it asked the device for, and found it within.
bool isCheckedAtRunTime(const Violation &V, Analyses &Unit);

/// How the value of \p V gets over its limit as the problem grows, if it does.
std::optional<Growth> findGrowth(const Violation &V, Analyses &Unit);

/// The extent of a caller's tensor or container at whose 0, or one full batch,
/// the grid of \p V is empty, if the program would take that for an error.
/// Narrows \p V to that.
std::optional<Growth> findEmptyInput(Violation &V, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_LAUNCH_GROWTH_H
