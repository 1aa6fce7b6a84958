//===- BuildRecorder.h - Learning the commands from a build ---------------===//

#ifndef CUTIDY_DRIVER_DISCOVER_BUILDRECORDER_H
#define CUTIDY_DRIVER_DISCOVER_BUILDRECORDER_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"

namespace clang::cutidy {

/// Runs the shell command \p Build, and adds the compile commands that it
/// issues to the database of the project in \p WorkingDir. Returns that file.
/// The build may fail, as it does on the faults that are to be fixed.
Expected<std::string> recordBuild(StringRef Build, StringRef WorkingDir);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_DISCOVER_BUILDRECORDER_H
