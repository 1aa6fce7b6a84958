//===- OutputFile.cpp - A file that an option names as its output ---------===//

#include "Paths.h"
#include "cutidy/Driver/Fix/AtomicWrite.h"
#include "cutidy/Driver/OutputFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::cutidy {

using llvm::createStringError;

llvm::Error checkOutputFile(StringRef Path, StringRef Mark) {
  const bool Exists = llvm::sys::fs::exists(Path);
  if (Exists && !llvm::sys::fs::is_regular_file(Path))
    return createStringError(Path + " is not a regular file; name one");
  auto Old = llvm::MemoryBuffer::getFile(Path);
  if (hasSourceExtension(Path) ||
      (Exists && (!Old || (!(*Old)->getBuffer().trim().empty() &&
                           !(*Old)->getBuffer().contains(Mark)))))
    return createStringError(
        "will not write " + Path +
        ", which is a source or another file that this option did not write; "
        "name another output");
  return llvm::Error::success();
}

llvm::Error writeOutputFile(const std::string &Path, StringRef Text) {
  if (std::optional<FailureRecord> Failure = replaceFiles({{Path, Text}}))
    return createStringError(Path + ": " + Failure->Message);
  return llvm::Error::success();
}

} // namespace clang::cutidy
