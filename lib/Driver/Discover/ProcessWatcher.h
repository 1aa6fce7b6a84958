//===- ProcessWatcher.h - Seeing what a command runs ----------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_PROCESSWATCHER_H
#define CUTIDY_LIB_DRIVER_DISCOVER_PROCESSWATCHER_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cutidy {

struct Process {
  /// Real paths.
  std::string Program, Directory;
  std::vector<std::string> Arguments, Environment;
};

/// The process waits while it is being looked at.
class ProcessWatcher {
public:
  virtual ~ProcessWatcher() = default;

  /// Returns whether to go on watching \p P and what it starts.
  virtual bool started(const Process &P) = 0;
  virtual void ending(const Process &P) = 0;
};

/// Runs \p Command in a shell that has \p Setting in its environment, and whose
/// output goes to standard error. Returns its exit status.
Expected<int> watchProcesses(StringRef Command, std::string Setting,
                             ProcessWatcher &Watcher);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_PROCESSWATCHER_H
