//===- CudaCommands.cpp - Clang commands for an editor --------------------===//

#include "CudaCommands.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cutidy {

using tooling::CompilationDatabase;
using tooling::CompileCommand;

static llvm::cl::OptionCategory Category("cutidy options");
static llvm::cl::opt<std::string>
    CudaPath("cuda-path", llvm::cl::cat(Category), llvm::cl::value_desc("dir"),
             llvm::cl::desc("The CUDA toolkit, if not the commands' own"));

const Toolchain &editorToolchain() {
  static const Toolchain Tools(CudaPath);
  return Tools;
}

static bool hasCudaExtension(StringRef File) {
  return File.ends_with(".cu") || File.ends_with(".cuh");
}

void translateForEditor(CompileCommand &Command) {
  if (isTranslated(Command))
    return;
  // A header's command may have been borrowed from a C++ file.
  if (!Command.Filename.ends_with(".cuh") && !compilesAsCuda(Command))
    return;
  Expected<CompileCommand> Clang = editorToolchain().stockCommand(Command);
  if (!Clang) {
    // Standard error is clangd's log.
    llvm::errs() << "cutidy: " + Command.Filename + ": " +
                        toString(Clang.takeError()) + "\n";
    return;
  }
  Command.CommandLine = std::move(Clang->CommandLine);
}

namespace {

/// Translates on every request, since options files change behind the database.
class TranslatedDatabase : public CompilationDatabase {
public:
  TranslatedDatabase(std::shared_ptr<CompilationDatabase> Listed,
                     std::vector<std::string> Files)
      : Listed(std::move(Listed)), Files(std::move(Files)) {}

  std::vector<std::string> getAllFiles() const override { return Files; }

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<CompileCommand> Commands = Listed->getCompileCommands(File);
    llvm::for_each(Commands, translateForEditor);
    return Commands;
  }

private:
  std::shared_ptr<CompilationDatabase> Listed;
  std::vector<std::string> Files;
};

/// A CUDA file that is not listed borrows the command of another CUDA file,
/// however much closer a C++ file's name is, and a C++ file does the reverse.
class SplitDatabase : public CompilationDatabase {
public:
  SplitDatabase(DatabasePtr Cuda, DatabasePtr Other, DatabasePtr All)
      : Cuda(std::move(Cuda)), Other(std::move(Other)), All(std::move(All)) {}

  std::vector<std::string> getAllFiles() const override {
    return All->getAllFiles();
  }

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<CompileCommand> Commands;
    if (hasCudaExtension(File))
      Commands = Cuda->getCompileCommands(File);
    else if (llvm::sys::path::extension(File).starts_with(".c"))
      Commands = Other->getCompileCommands(File);
    return Commands.empty() ? All->getCompileCommands(File) : Commands;
  }

private:
  DatabasePtr Cuda, Other, All;
};

} // namespace

DatabasePtr translateDatabase(DatabasePtr Listed,
                              DatabasePtr (*Infer)(DatabasePtr)) {
  std::shared_ptr<CompilationDatabase> Shared = std::move(Listed);
  std::vector<std::string> All = Shared->getAllFiles(), Cuda, Other;
  for (const std::string &File : All)
    (hasCudaExtension(File) ? Cuda : Other).push_back(File);
  auto InferFrom = [&](std::vector<std::string> &Files) {
    return Infer(
        std::make_unique<TranslatedDatabase>(Shared, std::move(Files)));
  };
  return std::make_unique<SplitDatabase>(InferFrom(Cuda), InferFrom(Other),
                                         InferFrom(All));
}

} // namespace clang::cutidy
