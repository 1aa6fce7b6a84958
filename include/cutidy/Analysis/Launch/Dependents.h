//===- Dependents.h - What changes when an expression does ----------------===//

#ifndef CUTIDY_ANALYSIS_LAUNCH_DEPENDENTS_H
#define CUTIDY_ANALYSIS_LAUNCH_DEPENDENTS_H

#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Syntax/Nodes.h"
#include "llvm/ADT/SetVector.h"
#include <optional>

namespace clang::cutidy {

/// The launches whose configuration a value goes into.
using Dependents = llvm::SmallSetVector<const LaunchSite *, 2>;

/// Follows the values of \p Sources forwards. The result is absent unless all
/// that they are used for is to shape launches, or to be printed.
std::optional<Dependents> findDependents(ArrayRef<Occurrence> Sources,
                                         Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_DEPENDENTS_H
