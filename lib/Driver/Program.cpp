//===- Program.cpp - Running another program ------------------------------===//

#include "Program.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace clang::cutidy {

static std::string contentsOf(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

Expected<ProgramOutput> runProgram(ArrayRef<StringRef> Args, unsigned Seconds) {
  llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName(Args[0]);
  if (!Program)
    return llvm::createStringError(Args[0] + " is not on PATH; install it");

  SmallString<128> Paths[2];
  llvm::FileRemover Removers[2];
  for (unsigned I : {0, 1}) {
    if (std::error_code EC =
            llvm::sys::fs::createTemporaryFile("cutidy", "txt", Paths[I]))
      return llvm::createStringError("cannot make a temporary file (" +
                                     EC.message() + "); set TMPDIR");
    Removers[I].setFile(Paths[I]);
  }
  std::string Problem;
  int Status = llvm::sys::ExecuteAndWait(*Program, Args, std::nullopt,
                                         {"", Paths[0].str(), Paths[1].str()},
                                         Seconds, /*MemoryLimit=*/0, &Problem);
  if (Status < 0)
    return llvm::createStringError("cannot run " + Args[0] + ": " + Problem);
  return ProgramOutput{Status, contentsOf(Paths[0]), contentsOf(Paths[1])};
}

} // namespace clang::cutidy
