//===- LoopBounds.h - How often a loop can run at most --------------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_LOOPBOUNDS_H
#define CUTIDY_ANALYSIS_FLOW_LOOPBOUNDS_H

#include <optional>

namespace clang::cutidy {

struct LoopBound {
  uint64_t Iterations;
  /// The constant expression in the loop that has this very value, or null.
  const Expr *Limit = nullptr;
  /// The constant expressions that the bound is computed from.
  SmallVector<const Expr *, 3> Inputs = {};
};

/// The bound of a `for` loop that counts between constants, or that runs over
/// an array or a braced list.
std::optional<LoopBound> boundOf(const Stmt &Loop, Analyses &Unit);

/// The container if \p Loop runs at most once for each of its elements: it is
/// the range of a range-based `for`, or a counter goes from 0 to its `size()`.
const Expr *rangeCountedBy(const Stmt &Loop, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_LOOPBOUNDS_H
