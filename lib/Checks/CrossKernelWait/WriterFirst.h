//===- WriterFirst.h - Moving a writer before its waiter ------------------===//

#ifndef CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_WRITERFIRST_H
#define CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_WRITERFIRST_H

#include "cutidy/Analysis/Trace/Wait/StuckLaunches.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::cross_kernel_wait {

/// Plans the fixes for the stuck launches of one trace.
class WriterFirst {
public:
  WriterFirst(trace::Trace &Run, ArrayRef<StuckLaunch> Launches);

  /// The statements from the one that launches \p Waiter to the one with the
  /// last write that it waits for, in the innermost block that has them all.
  /// Empty if no block holds them as separate statements.
  SmallVector<const trace::Step *> findSpan(const StuckLaunch &Waiter) const;

  /// Moves the writers in \p Span to its front, with all that they need.
  void plan(Fix &F, const StuckLaunch &Waiter,
            ArrayRef<const trace::Step *> Span) const;

private:
  class Planner;

  trace::Trace &Run;
  ArrayRef<StuckLaunch> Launches;
  /// The steps that run each statement.
  llvm::DenseMap<SourceLocation, SmallVector<const trace::Step *, 1>>
      Executions;
};

} // namespace clang::cutidy::cross_kernel_wait

#endif // CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_WRITERFIRST_H
