//===- CrossKernelWaitCheck.h - cuda-cross-kernel-wait --------------------===//

#ifndef CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_CROSSKERNELWAITCHECK_H
#define CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_CROSSKERNELWAITCHECK_H

#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::cross_kernel_wait {

/// Finds kernels that spin on memory which only later work writes, and moves
/// that work before them.
///
/// See docs/checks/cuda-cross-kernel-wait.md.
class CrossKernelWaitCheck : public CudaCheck {
public:
  explicit CrossKernelWaitCheck(const CheckSetup &Setup)
      : CudaCheck(Setup), PrintState(Options.get("PrintState", false)) {}

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override {
    Options.store(Opts, "PrintState", PrintState);
  }

  void checkUnit(CheckedUnit &Unit) override;

private:
  const bool PrintState;
};

} // namespace clang::cutidy::cross_kernel_wait

#endif // CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_CROSSKERNELWAITCHECK_H
