//===- RuntimeCalls.h - cudaMemcpy and cudaMemset in device code ----------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_RUNTIMECALLS_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_RUNTIMECALLS_H

#include "AlgorithmCall.h"
#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::vectorized_copy {

/// Whether \p Call is one of `cudaMemcpy` or `cudaMemset`.
bool isRuntimeCall(const CallExpr &Call);

/// Refuses \p F unless both ends of \p Call are on the device.
void refuseTransfers(Fix &F, const CallExpr &Call, const FunctionDecl &In);

/// \p Call as an algorithm, if it plainly works on whole elements.
std::optional<AlgorithmCall> matchTypedRuntimeCall(const CallExpr &Call,
                                                   const FunctionDecl &In);

/// Replaces \p Call by the device's own `memcpy` or `memset`.
void rewriteAsBytes(Fix &F, const CallExpr &Call, const FunctionDecl &In,
                    Analyses &Unit);

/// The same for a statement that the host runs too, where it stays as it is.
void rewriteForDeviceOnly(Fix &F, const CallExpr &Call, const FunctionDecl &In,
                          Analyses &Unit);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_RUNTIMECALLS_H
