//===- BuildRecorder.cpp - Learning the commands from a build -------------===//

#include "../Paths.h"
#include "Database.h"
#include "ProcessWatcher.h"
#include "cutidy/Driver/Discover/BuildRecorder.h"
#include "cutidy/Driver/OutputFile.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using tooling::CompileCommand;

namespace {

class Recorder : public ProcessWatcher {
public:
  bool started(const Process &P) override;
  void ending(const Process &P) override;

  /// Gives \p Path a say on the files that have no command so far.
  void fillFrom(StringRef Path) {
    if (auto Listed = llvm::expectedToOptional(Database::load(Path)))
      for (const auto *Files : {&Listed->cudaFiles(), &Listed->otherFiles()})
        Planned.insert(Files->begin(), Files->end());
  }

  Database::CommandsByFile Issued, Planned;
};

} // namespace

/// Whether \p Setting bears on a compile, and is the build's and not the
/// user's.
static bool isBuildsOwn(StringRef Setting) {
  const auto [Name, Value] = Setting.split('=');
  return (Name.starts_with("NVCC_") || Name == "CPATH" ||
          Name == "CPLUS_INCLUDE_PATH") &&
         llvm::sys::Process::GetEnv(Name) != Value;
}

bool Recorder::started(const Process &P) {
  CompileCommand Command(P.Directory, "", P.Arguments, "");
  if (!namesCompiler(Command))
    return true;
  std::vector<std::string> &Args = Command.CommandLine;
  // The build may have a PATH of its own.
  if (llvm::sys::path::filename(P.Program) == "nvcc")
    Args.front() = P.Program;
  llvm::copy_if(P.Environment, std::inserter(Args, Args.begin()), isBuildsOwn);
  for (const std::string &Word : P.Arguments) {
    Command.Filename = resolvedPath(absolutePath(Word, P.Directory));
    if (hasSourceExtension(Word) && !hasHeaderExtension(Word))
      Issued[Command.Filename].push_back(Command);
  }
  return false;
}

/// Ninja stops at the first failure, and runs nothing that is up to date.
void Recorder::ending(const Process &P) {
  if (llvm::sys::path::filename(P.Program) == "ninja")
    fillFrom(P.Directory);
}

Expected<std::string> recordBuild(StringRef Build, StringRef WorkingDir) {
  const std::string Dir = absolutePath(Database::OwnFolder, WorkingDir);
  const std::string Path = Dir + "/compile_commands.json";
  Recorder Commands;
  // Make is to go on after a failure.
  const std::string KeepGoing =
      "MAKEFLAGS=" + llvm::sys::Process::GetEnv("MAKEFLAGS").value_or("") +
      " -k";
  Expected<int> Status = watchProcesses(Build, KeepGoing, Commands);
  if (!Status)
    return Status.takeError();
  Commands.fillFrom(Path);
  Commands.Issued.merge(Commands.Planned);

  llvm::json::Array Entries;
  bool HasCuda = false;
  for (const auto &[File, OfFile] : Commands.Issued)
    // Build systems probe their compilers with files of their own.
    if (fs::exists(File) && !StringRef(File).contains("/CMakeFiles/"))
      for (const CompileCommand &Command : OfFile) {
        if (!llvm::json::isUTF8(Command.Directory +
                                llvm::join(Command.CommandLine, "")))
          continue;
        HasCuda |= compilesAsCuda(Command);
        Entries.push_back(
            llvm::json::Object{{"directory", Command.Directory},
                               {"file", File},
                               {"arguments", Command.CommandLine}});
      }
  if (!HasCuda)
    return llvm::createStringError(
        *Status ? "the build failed before it compiled any CUDA"
                : "the build compiled no CUDA; if it is up to date, clean it "
                  "first, or pass 'make -B'");

  if (fs::is_symlink_file(Dir) || fs::is_symlink_file(Path))
    return llvm::createStringError(Path + " leads elsewhere; remove the link");
  if (std::error_code EC = fs::create_directory(Dir))
    return llvm::createFileError(Dir, EC);
  if (!fs::exists(Dir + "/.gitignore"))
    if (llvm::Error E = writeOutputFile(Dir + "/.gitignore", "*\n"))
      return std::move(E);
  if (llvm::Error E = writeOutputFile(
          Path, llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Entries)))
                    .str()))
    return std::move(E);
  return Path;
}

} // namespace clang::cutidy
