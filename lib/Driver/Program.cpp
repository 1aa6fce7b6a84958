//===- Program.cpp - Running another program ------------------------------===//

#include "Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <sys/mman.h>
#include <unistd.h>

namespace clang::cutidy {
namespace {

/// A file in memory, which needs no writable folder and cannot be left behind.
class Capture {
public:
  Capture() = default;
  Capture(const Capture &) = delete;
  ~Capture() { close(File); }

  StringRef path() const { return Path; }
  std::string text() const {
    auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

private:
  int File = memfd_create("output", MFD_CLOEXEC);
  std::string Path = "/proc/self/fd/" + std::to_string(File);
};

} // namespace

static std::vector<StringRef> environmentWith(ArrayRef<StringRef> Settings) {
  std::vector<StringRef> Result;
  for (char **Entry = environ; *Entry; ++Entry)
    if (llvm::none_of(Settings, [&](StringRef Setting) {
          return Setting.split('=').first == StringRef(*Entry).split('=').first;
        }))
      Result.push_back(*Entry);
  llvm::copy_if(Settings, std::back_inserter(Result),
                [](StringRef Setting) { return Setting.contains('='); });
  return Result;
}

Expected<ProgramOutput> runProgram(ArrayRef<StringRef> Args,
                                   ArrayRef<StringRef> Settings,
                                   unsigned Seconds) {
  llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName(Args[0]);
  if (!Program)
    return llvm::createStringError(Args[0] + " is not on PATH; install it");

  const Capture Out, Err;
  std::string Problem;
  int Status = llvm::sys::ExecuteAndWait(
      *Program, Args, environmentWith(Settings), {"", Out.path(), Err.path()},
      Seconds, /*MemoryLimit=*/0, &Problem);
  if (Status < 0)
    return llvm::createStringError("cannot run " + Args[0] + ": " + Problem);
  return ProgramOutput{Status, Out.text(), Err.text()};
}

} // namespace clang::cutidy
