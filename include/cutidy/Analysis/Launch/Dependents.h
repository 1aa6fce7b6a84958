//===- Dependents.h - What changes when an expression does ----------------===//

#ifndef CUTIDY_ANALYSIS_LAUNCH_DEPENDENTS_H
#define CUTIDY_ANALYSIS_LAUNCH_DEPENDENTS_H

#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "llvm/ADT/SetVector.h"
#include <optional>

namespace clang::cutidy {

struct Dependents {
  /// The launches whose configuration it goes into.
  llvm::SmallSetVector<const LaunchSite *, 2> Launches;
  /// The `AxisShape::PitchSites` that it is the value of.
  llvm::SmallSetVector<const Expr *, 2> Pitches;
  /// The kernels that hold those.
  llvm::SmallSetVector<const FunctionDecl *, 2> PitchedKernels;
};

/// Follows the values of \p Sources forwards. The result is absent unless all
/// that they are used for is to shape launches, or to be printed.
std::optional<Dependents> findDependents(ArrayRef<Occurrence> Sources,
                                         Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_DEPENDENTS_H
