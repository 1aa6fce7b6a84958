//===- CommandReader.h - Reads one compile command ------------------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_COMMANDREADER_H
#define CUTIDY_LIB_TOOLCHAIN_COMMANDREADER_H

#include "BuildCommand.h"
#include "NvccOptions.h"
#include "llvm/Support/StringSaver.h"

namespace clang::cutidy {

/// Splits one of nvcc's lists at the commas that are neither quoted nor
/// escaped.
std::vector<std::string> splitList(StringRef List);

class CommandReader {
public:
  explicit CommandReader(const tooling::CompileCommand &Command)
      : Command(Command), Saver(Allocator) {}

  Expected<BuildCommand> read();

private:
  using Arguments = ArrayRef<const char *>;

  Arguments skipCompiler(Arguments Args);
  llvm::Error readArguments(Arguments Args);
  llvm::Error readOptionsFile(StringRef Name);
  llvm::Error readNvccOption(const NvccOption &Option, StringRef Value);
  void readHostOptions(StringRef List);
  void readHostOption(Arguments &Args);
  void readArchitectures(StringRef Specification);
  void addMacros(StringRef Flag, StringRef List);
  void addPaths(std::vector<std::string> &Paths, StringRef List);
  void addPreInclude(StringRef Name);
  void setStandard(StringRef Name);
  void setLanguage(StringRef Name);

  std::vector<std::string> items(StringRef List) const;
  std::string absolute(StringRef Path) const;
  std::string findProgram(StringRef Name) const;

  const tooling::CompileCommand &Command;
  BuildCommand Build;
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver;
  std::vector<std::string> OpenFiles;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_COMMANDREADER_H
