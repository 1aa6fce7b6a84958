//===- DeviceCallees.h - Device functions that an algorithm would call ----===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_DEVICECALLEES_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_DEVICECALLEES_H

#include "cutidy/Analysis/Analyses.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::cutidy::vectorized_copy {

/// `--expt-relaxed-constexpr` lets a kernel call a constexpr algorithm, but the
/// algorithm is still a host function, and may not call a `__device__` one.
class DeviceCallees {
public:
  explicit DeviceCallees(Analyses &Unit) : Unit(Unit) {}

  /// A function that nvcc does not let \p Algorithm call, or null.
  const FunctionDecl *of(const FunctionDecl &Algorithm);

private:
  const FunctionDecl *search(const FunctionDecl &Algorithm);

  Analyses &Unit;
  llvm::DenseMap<const FunctionDecl *, const FunctionDecl *> Known;
};

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_DEVICECALLEES_H
