//===- ProcessWatcher.cpp - Seeing what a command runs --------------------===//
//
// Builds name nvcc by its full path as often as not, so no stand-in on PATH
// would see them all. A tracer does, and stops a process only as it starts and
// ends.
//
//===----------------------------------------------------------------------===//

#include "../Paths.h"
#include "ProcessWatcher.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace clang::cutidy {

static std::vector<std::string> readList(const Twine &Path) {
  const auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  const auto Items = llvm::split(
      Buffer ? (*Buffer)->getBuffer().rtrim('\0') : StringRef(), '\0');
  return {Items.begin(), Items.end()};
}

static Process inspect(pid_t Id) {
  const std::string Dir = "/proc/" + std::to_string(Id);
  return {resolvedPath(Dir + "/exe"), resolvedPath(Dir + "/cwd"),
          readList(Dir + "/cmdline"), readList(Dir + "/environ")};
}

/// Returns the status of \p Shell, or nothing if it cannot be traced.
static std::optional<int> follow(pid_t Shell, ProcessWatcher &Watcher) {
  int Status;
  if (waitpid(Shell, &Status, 0) < 0 || !WIFSTOPPED(Status))
    return std::nullopt;
  ptrace(PTRACE_SETOPTIONS, Shell, 0,
         PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
             PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT);
  ptrace(PTRACE_CONT, Shell, 0, 0);
  while (true) {
    const pid_t Id =
        llvm::sys::RetryAfterSignal(-1, waitpid, -1, &Status, __WALL);
    if (Id < 0 || (Id == Shell && !WIFSTOPPED(Status)))
      return Status;
    if (!WIFSTOPPED(Status))
      continue;
    const int Event = Status >> 16;
    if (Event == PTRACE_EVENT_EXIT)
      Watcher.ending(inspect(Id));
    const bool Lets =
        Event == PTRACE_EVENT_EXEC && !Watcher.started(inspect(Id));
    // A new process starts with a SIGSTOP that is meant for the tracer.
    ptrace(Lets ? PTRACE_DETACH : PTRACE_CONT, Id, 0,
           Event || WSTOPSIG(Status) == SIGSTOP ? 0 : WSTOPSIG(Status));
  }
}

Expected<int> watchProcesses(StringRef Command, std::string Setting,
                             ProcessWatcher &Watcher) {
  const std::string Line = Command.str();
  std::optional<int> Status;
  // When the thread ends, so does the tracing of any server that was started.
  std::thread([&] {
    const pid_t Shell = fork();
    if (Shell == 0) {
      dup2(STDERR_FILENO, STDOUT_FILENO);
      std::signal(SIGXFSZ, SIG_DFL);
      putenv(Setting.data());
      if (ptrace(PTRACE_TRACEME, 0, 0, 0) == 0)
        execl("/bin/sh", "sh", "-c", Line.c_str(), nullptr);
      _exit(1);
    }
    if (Shell > 0)
      Status = follow(Shell, Watcher);
  }).join();
  if (!Status)
    return llvm::createStringError(
        "cannot watch the build, as this system forbids ptrace; have the build "
        "write a compile_commands.json");
  return *Status;
}

} // namespace clang::cutidy
