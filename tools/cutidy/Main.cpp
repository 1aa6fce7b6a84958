//===- Main.cpp - The batch command ---------------------------------------===//

#include "CommandLine.h"
#include "cutidy/Driver/CheckPages.h"
#include "cutidy/Report/Text.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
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
  SmallString<256> Place(C.Files.Paths.empty() ? WorkingDir
                                               : StringRef(C.Files.Paths[0]));
  if (llvm::sys::fs::is_directory(Place))
    Place += "/file.cu";
  auto Options = Config->forFile(Place);
  if (!Options)
    return Options.takeError();
  for (StringRef Name : enabledChecks(*Options))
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
  Toolchain Tools(C.CudaPath);
  Expected<Workload> Work =
      Discovery(C.Files, WorkingDir, Tools).findWorkload();
  if (!Work)
    return Work.takeError();
  std::vector<tooling::CompileCommand> Commands;
  for (SourceUnit &Unit : Work->Units)
    Commands.push_back(std::move(Unit.Command));
  // The project's other files need their commands in the same database.
  for (const std::string &Path : Work->Databases) {
    std::string Problem;
    auto Listed = tooling::JSONCompilationDatabase::loadFromFile(
        Path, Problem, tooling::JSONCommandLineSyntax::Gnu);
    if (!Listed)
      return llvm::createStringError(Path + ": " + Problem);
    llvm::copy_if(Listed->getAllCompileCommands(), std::back_inserter(Commands),
                  std::not_fn(compilesAsCuda));
  }
  return exportCompileCommands(Tools, Commands, C.ExportCompileCommands);
}

static void setColors(std::optional<bool> Choice) {
  bool Refused = !llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  for (raw_ostream *OS : {&outs(), &errs()})
    OS->enable_colors(Choice.value_or(!Refused && OS->has_colors()));
}

static Expected<ExitCode> dispatch(ArrayRef<const char *> Args) {
  Expected<CommandLine> C = parseCommandLine(Args);
  if (!C)
    return C.takeError();
  setColors(C->Color);
  SmallString<256> WorkingDir;
  if (std::error_code EC = llvm::sys::fs::real_path(".", WorkingDir))
    return llvm::createFileError("the working folder", EC);

  auto Finish = [](llvm::Error E) -> Expected<ExitCode> {
    if (E)
      return std::move(E);
    return ExitCode::Clean;
  };
  if (C->Help)
    printHelp(outs());
  else if (C->Version)
    outs() << versionText(Toolchain(C->CudaPath));
  else if (!C->Explain.empty())
    return Finish(explain(C->Explain));
  else if (C->ListChecks)
    return Finish(listChecks(*C, WorkingDir));
  else if (!C->ExportCompileCommands.empty())
    return Finish(exportCommands(*C, WorkingDir));
  else
    return run(*C, WorkingDir);
  return ExitCode::Clean;
}

static int fail(StringRef Message) {
  errs() << "cutidy: ";
  errs().changeColor(raw_ostream::RED, /*Bold=*/true) << "error: ";
  errs().resetColor();
  for (StringRef Line : llvm::split(Message.rtrim(), '\n'))
    errs() << printable(Line) << '\n';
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
