//===- StuckLaunches.h - Kernels that wait for later work -----------------===//
//
// A loop is stuck if, replayed on what all earlier work has left in memory, it
// goes round for ever or until a time-out. That sets it apart from a retry loop
// and from a lock, whatever their form. The later writes are then tried in
// turn, to find the one that would let it go.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_TRACE_WAIT_STUCKLAUNCHES_H
#define CUTIDY_ANALYSIS_TRACE_WAIT_STUCKLAUNCHES_H

#include "cutidy/Analysis/Trace/Trace.h"

namespace clang::cutidy {

/// One execution of a loop that only later work can end.
struct StuckLoop {
  const trace::LoopRun *Run;
  /// The memory that the loop reads and other threads can write.
  SmallVector<trace::Region, 2> Polled;
  /// Zeros that stand in for polled memory which nothing has written yet.
  SmallVector<trace::Access, 0> Assumed;
  /// The later writes to that memory that it may take to end the loop.
  SmallVector<const trace::Access *, 2> Signals;
  /// The first of them after which the loop may end.
  const trace::Access *Release = nullptr;
  /// Whether streams, events or a blocking call put `Release` after the end of
  /// the kernel, so that it can never be in time.
  bool IsDeadlock = false;
  /// Whether nothing is lost if it ends at once.
  bool OnlyWaits = false;
  /// The call that blocks the host before `Release`, if any.
  const trace::Operation *Blocker = nullptr;

  bool polls(const trace::Region &Where) const;
  /// Whether \p Where is polled by the same read that sees `Release`.
  bool isFlag(const trace::Region &Where) const;
};

struct StuckLaunch {
  /// An index into the trace's operations.
  unsigned Launch;
  /// The step in which it is made.
  unsigned Step;
  /// In the order of time; never empty.
  SmallVector<StuckLoop, 1> Loops;
};

/// In the order of time.
std::vector<StuckLaunch> findStuckLaunches(trace::Trace &Run);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_TRACE_WAIT_STUCKLAUNCHES_H
