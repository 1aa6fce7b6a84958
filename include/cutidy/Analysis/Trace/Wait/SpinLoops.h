//===- SpinLoops.h - Device loops that might be waiting -------------------===//

#ifndef CUTIDY_ANALYSIS_TRACE_WAIT_SPINLOOPS_H
#define CUTIDY_ANALYSIS_TRACE_WAIT_SPINLOOPS_H

#include "cutidy/Analysis/Analyses.h"
#include "llvm/ADT/DenseSet.h"
#include <vector>

namespace clang::cutidy {

/// A cheap first sieve, so that most files need no trace. It keeps the loops of
/// device code that can end on a volatile or atomic read, or that fence, sleep
/// or read the clock.
class SpinLoops {
public:
  explicit SpinLoops(Analyses &Unit);

  const llvm::DenseSet<const Stmt *> &candidates() const { return Candidates; }

  /// The host functions that reach a candidate, and that nothing in view calls.
  ArrayRef<const FunctionDecl *> roots() const { return Roots; }

private:
  llvm::DenseSet<const Stmt *> Candidates;
  std::vector<const FunctionDecl *> Roots;
};

/// Whether \p Loop uses the variables that it changes only to count its rounds
/// and to pace itself, rather than to walk over data or to build up a result.
bool onlyCountsRounds(const Stmt &Loop);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_TRACE_WAIT_SPINLOOPS_H
