//===- LoopFixes.h - Choosing the fix for a range operation ---------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPFIXES_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPFIXES_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::vectorized_copy {

/// The fix for \p Call in \p In, of an algorithm or of the runtime. In a
/// template or a macro, it suits every call that has the same text.
Fix fixRangeOperation(const CallExpr &Call, const FunctionDecl &In,
                      Analyses &Unit);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPFIXES_H
