//===- Loops.h - The two forms of a loop ----------------------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPS_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPS_H

#include "AlgorithmCall.h"
#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::vectorized_copy {

/// Replaces the statement that \p Calls, which share their text, are by an
/// indexed loop. None unless they only copy or fill through plain pointers.
///
///   for (int i = 0; i < n; ++i)
///     out[i] = in[i];
std::optional<Fix> writeInlineLoop(ArrayRef<AlgorithmCall> Calls,
                                   Analyses &Unit);

/// Makes \p Calls, which share their text, call a function template that holds
/// the loop. The arguments stay where they are, so this is right in any place.
///
///   total = accumulate_loop(row, row + n, 0.0f);
Fix callLoopFunction(ArrayRef<AlgorithmCall> Calls, Analyses &Unit);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPS_H
