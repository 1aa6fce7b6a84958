//===- WriterFirst.h - Launching the writer before the waiter -------------===//

#ifndef CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_WRITERFIRST_H
#define CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_WRITERFIRST_H

#include "cutidy/Analysis/Trace/Wait/StuckLaunches.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::cross_kernel_wait {

/// The statements from the one that launches \p Waiter to the one with the last
/// write that it waits for, in the innermost block that has them all. Empty if
/// no block holds them as separate statements.
SmallVector<const trace::Step *> findSpan(const StuckLaunch &Waiter,
                                          const trace::Trace &Run);

/// Adds to \p F the exchange of the front of \p Span with the rest, which has
/// the writes. \p Waiter is one of \p Launches.
void moveWriterFirst(Fix &F, const StuckLaunch &Waiter,
                     ArrayRef<const trace::Step *> Span,
                     ArrayRef<StuckLaunch> Launches, trace::Trace &Run);

} // namespace clang::cutidy::cross_kernel_wait

#endif // CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_WRITERFIRST_H
