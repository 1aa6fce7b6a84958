//===- Scratch.cpp - What a run takes with it when it ends ----------------===//
//
// A signal handler cannot remove a folder, and after `kill -9` none runs. So a
// process of its own, the sweeper, waits for the run to end and then does it.
//
//===----------------------------------------------------------------------===//

#include "Scratch.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clang::cutidy {

using llvm::sys::RetryAfterSignal;

static constexpr int Interrupts[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

/// The sweeper leads the process group of the workers.
static pid_t Sweeper = 0;
/// The run and its workers hold this end of the sweeper's pipe.
static int Lifeline = -1;

InterruptsHeld::InterruptsHeld() {
  sigset_t Held;
  sigemptyset(&Held);
  for (int Signal : Interrupts)
    sigaddset(&Held, Signal);
  sigprocmask(SIG_BLOCK, &Held, &Before);
}

InterruptsHeld::~InterruptsHeld() {
  sigprocmask(SIG_SETMASK, &Before, nullptr);
}

/// Runs in a signal handler too.
static void endRun() {
  kill(-Sweeper, SIGTERM);
  close(Lifeline);
  RetryAfterSignal(-1, waitpid, Sweeper, nullptr, 0);
}

static void endRunAndDie(int Signal) {
  endRun();
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

[[noreturn]] static void sweep(StringRef Folder, int Pipe) {
  setpgid(0, 0);
  // Whoever reads from the run is not to wait for this process.
  for (int File = 0; File != FD_SETSIZE; ++File)
    if (File != Pipe)
      close(File);
  char Nothing;
  RetryAfterSignal(-1, read, Pipe, &Nothing, 1);
  // A compiler that is on its way out may still add a file.
  for (int Try = 0; Try != 8 && llvm::sys::fs::exists(Folder); ++Try)
    std::ignore = llvm::sys::fs::remove_directories(Folder);
  kill(0, SIGKILL);
  _exit(0);
}

/// Returns the folder that the sweeper removes, or "" if there is none.
static std::string startSweeper() {
  const InterruptsHeld InTheSweeperForGood;
  SmallString<128> Temporary;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Temporary);
  std::ignore = llvm::sys::fs::make_absolute(Temporary);
  std::string Folder = (Temporary + "/cutidy-XXXXXX").str();
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return "";
  if (!mkdtemp(Folder.data()))
    Folder.clear();
  const pid_t Child = fork();
  if (Child == 0) {
    close(Ends[1]);
    sweep(Folder, Ends[0]);
  }
  close(Ends[0]);
  if (Child < 0) {
    rmdir(Folder.c_str());
    return "";
  }
  setpgid(Child, Child);
  Sweeper = Child;
  Lifeline = Ends[1];
  std::atexit(endRun);
  // A signal that is ignored, as under nohup, stays so.
  for (int Signal : Interrupts)
    if (std::signal(Signal, endRunAndDie) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  return Folder;
}

static StringRef sweptFolder() {
  static const std::string Folder = startSweeper();
  return Folder;
}

Expected<std::string> makeScratchFolder() {
  std::string Folder = sweptFolder().str() + "/XXXXXX";
  if (sweptFolder().empty() || !mkdtemp(Folder.data()))
    return llvm::createStringError(
        "cannot make a temporary folder; set TMPDIR");
  return Folder;
}

pid_t forkWorker() {
  sweptFolder();
  const InterruptsHeld UntilItIsInTheGroup;
  const pid_t Child = fork();
  if (Child >= 0 && Sweeper)
    setpgid(Child, Sweeper);
  if (Child == 0) {
    for (int Signal : Interrupts)
      std::signal(Signal, SIG_DFL);
    // Its group is not the terminal's, but its last words belong there.
    std::signal(SIGTTOU, SIG_IGN);
    // On this signal LLVM removes the files that it is in the midst of writing.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    umask(S_IRWXG | S_IRWXO);
  }
  return Child;
}

} // namespace clang::cutidy
