//===- Main.cpp - The batch command ---------------------------------------===//

#include "CommandLine.h"
#include "cutidy/Driver/CheckPages.h"
#include "cutidy/Driver/Discover/BuildRecorder.h"
#include "cutidy/Driver/Discover/LocalCompilers.h"
#include "cutidy/Driver/OutputFile.h"
#include "cutidy/Report/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace clang;
using namespace clang::cutidy;
using llvm::errs;
using llvm::outs;

static llvm::Error listChecks(const CommandLine &C, StringRef WorkingDir) {
  Expected<Configuration> Config = Configuration::create(C.Checks);
  if (!Config)
    return Config.takeError();
  SmallString<256> Place(C.Files.Paths.empty() ? "." : C.Files.Paths[0]);
  llvm::sys::path::make_absolute(WorkingDir, Place);
  llvm::sys::path::remove_dots(Place, /*remove_dot_dot=*/true);
  auto Options = Config->forPath(Place);
  if (!Options)
    return Options.takeError();
  for (StringRef Name : enabledChecks(**Options))
    outs() << Name << '\n';
  return llvm::Error::success();
}

static llvm::Error explain(StringRef Check) {
  for (const CheckPage &Page : checkPages())
    if (Page.Name == Check) {
      outs() << Page.Text;
      return llvm::Error::success();
    }
  return unknownCheckError(Check);
}

static llvm::Error exportCommands(const CommandLine &C, StringRef WorkingDir) {
  const LocalCompilers Programs(C.Files, WorkingDir, C.Analysis.Parsing);
  const Toolchain Tools(C.CudaPath, Programs);
  Discovery Sources(C.Files, WorkingDir, Tools);
  Expected<Workload> Work = Sources.findWorkload();
  if (!Work)
    return Work.takeError();
  SmallString<256> Path(C.ExportCompileCommands + "/compile_commands.json");
  llvm::sys::path::make_absolute(WorkingDir, Path);
  for (const std::string &Database : Sources.databases())
    if (llvm::sys::fs::equivalent(Database, Path))
      return llvm::createStringError(
          "will not replace " + Database +
          ", which holds the build's own commands; name another folder");
  if (llvm::Error E = checkOutputFile(Path, CompatibilityHeader))
    return E;

  std::vector<tooling::CompileCommand> Commands;
  for (SourceUnit &Unit : Work->Units)
    Commands.push_back(std::move(Unit.Command));
  // The project's other files need their commands in the same database.
  llvm::append_range(Commands, Sources.otherCommands());
  Expected<std::string> Text = exportCompileCommands(Tools, Commands);
  if (!Text)
    return Text.takeError();
  if (std::error_code EC =
          llvm::sys::fs::create_directories(C.ExportCompileCommands))
    return llvm::createFileError(C.ExportCompileCommands, EC);
  return writeOutputFile(Path.str().str(), *Text);
}

static void setColors(std::optional<bool> Choice) {
  bool Refused = !llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  for (raw_ostream *OS : {&outs(), &errs()})
    OS->enable_colors(Choice.value_or(!Refused && OS->has_colors()));
}

static Expected<ExitCode> dispatch(ArrayRef<const char *> Args) {
  CommandLine C;
  llvm::Error Mistake = parseCommandLine(Args, C);
  setColors(C.Color);
  if (Mistake)
    return std::move(Mistake);
  SmallString<256> WorkingDir;
  if (std::error_code EC = llvm::sys::fs::real_path(".", WorkingDir))
    return llvm::createFileError("the working folder", EC);

  auto Finish = [](llvm::Error E) -> Expected<ExitCode> {
    if (E)
      return std::move(E);
    return ExitCode::Clean;
  };
  if (!C.Build.empty() && !C.Help) {
    Expected<std::string> Recorded = recordBuild(C.Build, WorkingDir);
    if (!Recorded)
      return Recorded.takeError();
    if (C.Files.Flags && C.Files.BuildPath.empty())
      C.Files.BuildPath = *Recorded;
  }
  if (C.Help)
    printHelp(outs());
  else if (C.Version)
    outs() << versionText(C.CudaPath);
  else if (!C.Explain.empty())
    return Finish(explain(C.Explain));
  else if (C.ListChecks)
    return Finish(listChecks(C, WorkingDir));
  else if (!C.ExportCompileCommands.empty())
    return Finish(exportCommands(C, WorkingDir));
  else
    return run(C, WorkingDir);
  return ExitCode::Clean;
}

static int fail(StringRef Message) {
  errs() << "cutidy: ";
  errs().changeColor(raw_ostream::RED, /*Bold=*/true) << "error: ";
  errs().resetColor();
  errs() << printable(Message.rtrim()) << '\n';
  return static_cast<int>(ExitCode::Trouble);
}

int main(int Argc, const char **Argv) {
  // A limit on file sizes should fail the write and not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  Expected<ExitCode> Code = dispatch({Argv + 1, Argv + Argc});
  if (!Code)
    return fail(toString(Code.takeError()));
  outs().flush();
  if (std::error_code EC = outs().error()) {
    outs().clear_error();
    return fail("cannot write to standard output: " + EC.message());
  }
  return static_cast<int>(*Code);
}
