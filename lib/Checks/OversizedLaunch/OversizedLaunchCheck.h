//===- OversizedLaunchCheck.h - cuda-oversized-launch ---------------------===//

#ifndef CUTIDY_LIB_CHECKS_OVERSIZEDLAUNCH_OVERSIZEDLAUNCHCHECK_H
#define CUTIDY_LIB_CHECKS_OVERSIZEDLAUNCH_OVERSIZEDLAUNCHCHECK_H

#include "cutidy/Tidy/CudaCheck.h"

namespace clang::cutidy::oversized_launch {

/// Finds launches that ask for more than a GPU allows, and turns them into
/// launches that do the same work.
class OversizedLaunchCheck : public CudaCheck {
public:
  explicit OversizedLaunchCheck(const CheckSetup &Setup);

  void checkUnit(CheckedUnit &Unit) override;
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;

private:
  /// Whether to report sizes that fail only on a large enough input.
  const bool StrictMode;
  const bool PrintState;
};

} // namespace clang::cutidy::oversized_launch

#endif // CUTIDY_LIB_CHECKS_OVERSIZEDLAUNCH_OVERSIZEDLAUNCHCHECK_H
