//===- VectorizedCopyCheck.h - Range operations in device code ------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_VECTORIZEDCOPYCHECK_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_VECTORIZEDCOPYCHECK_H

#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::vectorized_copy {

/// Finds standard algorithms, `cudaMemcpy` and `cudaMemset` in device code, and
/// replaces them with loops. See docs/checks/cuda-vectorized-copy.md.
class VectorizedCopyCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void checkUnit(CheckedUnit &Unit) override;
};

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_VECTORIZEDCOPYCHECK_H
