//===- CrossKernelWaitCheck.h - cuda-cross-kernel-wait --------------------===//

#ifndef CUTIDY_LIB_CHECKS_CROSSKERNELWAITCHECK_H
#define CUTIDY_LIB_CHECKS_CROSSKERNELWAITCHECK_H

#include "cutidy/Checks/CudaCheck.h"

namespace clang::cutidy {

/// Finds kernels that spin on memory which only later work writes, and moves
/// that work before them.
///
/// See docs/checks/cuda-cross-kernel-wait.md.
class CrossKernelWaitCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void checkUnit(CheckedUnit &Unit) override;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_CROSSKERNELWAITCHECK_H
