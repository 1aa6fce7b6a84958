//===- Placement.h - Where a call's loop can stand ------------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_PLACEMENT_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_PLACEMENT_H

#include "AlgorithmCall.h"
#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy::vectorized_copy {

/// A statement that a loop can replace or precede with no change in what is
/// evaluated, or in which order.
struct Placement {
  const Stmt *Statement;
  /// What the loop's result stands in for: the call, the member that is taken
  /// from its result, or the element that is read through it.
  const Expr *Replaced;
  /// The variable whose whole initialiser `Replaced` is.
  const VarDecl *Initialises = nullptr;
  bool UsesResult = true;
  /// A `goto` may pass over `Statement`, which a declaration would forbid.
  bool NeedsBlock = false;
};

/// Nothing if the call runs conditionally or repeatedly within its statement,
/// has to follow another part of it, or is in a macro.
std::optional<Placement> findPlacement(const AlgorithmCall &Call,
                                       const UserCode &User);

/// Whether nothing is done with the result of \p Call.
bool isDiscarded(const AlgorithmCall &Call, const UserCode &User);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_PLACEMENT_H
