//===- ArrayLiteralCheck.h - Host containers in device code ---------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERALCHECK_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERALCHECK_H

#include "ArrayLiteral/ContainerRewriter.h"
#include "cutidy/Checks/CudaCheck.h"

namespace clang::cutidy {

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

  array_literal::RewriteOptions Rewrite;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERALCHECK_H
