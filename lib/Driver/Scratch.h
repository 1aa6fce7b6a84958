//===- Scratch.h - What a run takes with it when it ends ------------------===//

#ifndef CUTIDY_LIB_DRIVER_SCRATCH_H
#define CUTIDY_LIB_DRIVER_SCRATCH_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <csignal>
#include <string>

namespace clang::cutidy {

/// A new folder that only this user can enter. It is removed when the run ends,
/// by a signal too.
Expected<std::string> makeScratchFolder();

/// `fork` for a process that ends with the run, as does whatever it starts. The
/// files that they create are this user's alone.
pid_t forkWorker();

/// While it lives, the signals that would end the run have to wait.
class InterruptsHeld {
public:
  InterruptsHeld();
  InterruptsHeld(const InterruptsHeld &) = delete;
  ~InterruptsHeld();

private:
  sigset_t Before;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_SCRATCH_H
