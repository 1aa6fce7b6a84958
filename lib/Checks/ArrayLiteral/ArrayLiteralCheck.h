//===- ArrayLiteralCheck.h - Host containers in device code ---------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_ARRAYLITERALCHECK_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_ARRAYLITERALCHECK_H

#include "ContainerRewriter.h"
#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::array_literal {

/// Finds containers and heap blocks in device code whose size is known at
/// compile time, and replaces them with the fixed-size types of `cuda::std`.
/// See docs/checks/cuda-array-literal.md.
class ArrayLiteralCheck : public CudaCheck {
public:
  explicit ArrayLiteralCheck(const CheckSetup &Setup);

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;
  void checkUnit(CheckedUnit &Unit) override;

private:
  void checkContainers(CheckedUnit &Unit) const;
  void checkHeapBlocks(CheckedUnit &Unit) const;

  RewriteOptions Rewrite;
};

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_ARRAYLITERALCHECK_H
