//===- DeviceThrowCheck.h - cuda-device-throw -----------------------------===//

#ifndef CUTIDY_LIB_CHECKS_DEVICETHROW_DEVICETHROWCHECK_H
#define CUTIDY_LIB_CHECKS_DEVICETHROW_DEVICETHROWCHECK_H

#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::device_throw {

/// Finds throws, try blocks and throwing library accessors in device code, and
/// makes the device trap where the host throws.
///
/// For the user-facing documentation see docs/checks/cuda-device-throw.md.
class DeviceThrowCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;
  void checkUnit(CheckedUnit &Unit) override;
};

} // namespace clang::cutidy::device_throw

#endif // CUTIDY_LIB_CHECKS_DEVICETHROW_DEVICETHROWCHECK_H
