//===- ThrowingConstructorCheck.h - cuda-throwing-constructor -------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_THROWINGCONSTRUCTORCHECK_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_THROWINGCONSTRUCTORCHECK_H

#include "DroppedChecks.h"
#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::throwing_constructor {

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

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_THROWINGCONSTRUCTORCHECK_H
