//===- Program.h - Running another program --------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_PROGRAM_H
#define CUTIDY_LIB_DRIVER_PROGRAM_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::cutidy {

struct ProgramOutput {
  int Status;
  std::string Out;
  std::string Err;
};

/// Runs \p Args, whose first element is looked for on `PATH`. It is an error
/// if the program cannot start, crashes or is still running after \p Seconds.
/// Each of \p Settings is `NAME=value`, or `NAME` to take that variable away.
Expected<ProgramOutput> runProgram(ArrayRef<StringRef> Args,
                                   ArrayRef<StringRef> Settings = {},
                                   unsigned Seconds = 0);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PROGRAM_H
