//===- ThrowingConstructorCheck.h - cuda-throwing-constructor -------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTORCHECK_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTORCHECK_H

#include "ThrowingConstructor/DroppedChecks.h"
#include "cutidy/Checks/CudaCheck.h"

namespace clang::cutidy {

/// Finds constructors that device code reaches and that may throw, and gives
/// the device an unchecked one.
///
/// For the user-facing documentation see
/// docs/checks/cuda-throwing-constructor.md.
class ThrowingConstructorCheck : public CudaCheck {
public:
  explicit ThrowingConstructorCheck(const CheckSetup &Setup);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;
  void checkUnit(CheckedUnit &Unit) override;

private:
  std::string TagName;
  OnFailure Action;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTORCHECK_H
