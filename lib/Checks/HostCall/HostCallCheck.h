//===- HostCallCheck.h - cuda-host-call -----------------------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_HOSTCALLCHECK_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_HOSTCALLCHECK_H

#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::host_call {

/// Finds device code that calls a host function or uses a host variable. It
/// runs after the more specific checks, and reports every fault that they left.
///
/// See docs/checks/cuda-host-call.md.
class HostCallCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void checkUnit(CheckedUnit &Unit) override;
};

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_HOSTCALLCHECK_H
