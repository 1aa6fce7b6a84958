//===- Toolchain.cpp - From the user's command to Clang's -----------------===//

#include "Commands.h"
#include "cutidy/Toolchain/Installation.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace clang::cutidy {

using tooling::CompileCommand;

bool compilesAsCuda(const CompileCommand &Command) {
  Expected<BuildCommand> Build = readCommand(Command);
  if (Build)
    return Build->IsCuda;
  // Translating the command will report what is wrong with it.
  llvm::consumeError(Build.takeError());
  return llvm::sys::path::extension(Command.Filename) == ".cu" ||
         llvm::is_contained(Command.CommandLine, "cu");
}

bool isTranslated(const CompileCommand &Command) {
  return llvm::any_of(Command.CommandLine, [](StringRef Argument) {
    return Argument.ends_with(CompatibilityHeader);
  });
}

CommandPaths pathsOf(const CompileCommand &Command) {
  std::optional<BuildCommand> Build =
      llvm::expectedToOptional(readCommand(Command));
  if (!Build)
    return {};
  CommandPaths Paths = {
      {}, Build->PreIncludes, Build->OptionsFiles, Build->Inputs};
  llvm::append_range(
      Paths.IncludeDirs,
      llvm::concat<std::string>(Build->QuoteDirs, Build->IncludeDirs,
                                Build->SystemDirs, Build->LastDirs));
  for (StringRef Name : {"CPATH", "CPLUS_INCLUDE_PATH"})
    if (std::optional<std::string> List = llvm::sys::Process::GetEnv(Name))
      for (StringRef Item : llvm::split(*List, ':')) {
        SmallString<256> Dir(Item);
        llvm::sys::path::make_absolute(Command.Directory, Dir);
        Paths.IncludeDirs.emplace_back(Dir);
      }
  return Paths;
}

Expected<Toolkit> Toolchain::toolkitFor(StringRef NamedPath,
                                        StringRef Nvcc) const {
  if (!CudaPath.empty())
    NamedPath = CudaPath;
  StringRef Key = NamedPath.empty() ? Nvcc : NamedPath;
  std::scoped_lock Lock(ToolkitsMutex);
  if (auto Known = Toolkits.find(Key); Known != Toolkits.end())
    return Known->second;
  Expected<Toolkit> Kit =
      NamedPath.empty() ? Toolkit::find(Nvcc) : Toolkit::load(NamedPath);
  if (Kit)
    Toolkits[Key] = *Kit;
  return Kit;
}

Expected<Toolkit> Toolchain::toolkit(const CompileCommand &Command) const {
  Expected<BuildCommand> Build = readCommand(Command);
  if (!Build)
    return Build.takeError();
  return toolkitFor(Build->CudaPath, Build->Nvcc);
}

Expected<CompileCommand> Toolchain::clangCommand(const CompileCommand &Command,
                                                 Side Which) const {
  Expected<BuildCommand> Build = readCommand(Command);
  if (!Build)
    return Build.takeError();
  Expected<Toolkit> Kit = toolkitFor(Build->CudaPath, Build->Nvcc);
  if (!Kit)
    return Kit.takeError();
  if (!llvm::sys::fs::exists(clangResourceDir() + "/include"))
    return llvm::createStringError(
        "Clang's built-in headers are missing from '" + clangResourceDir() +
        "'; install the libclang-common package of the same LLVM");
  return CompileCommand(Command.Directory, Build->File,
                        clangArguments(*Build, *Kit, Which), "");
}

Expected<CompileCommand> Toolchain::plainCommand(const CompileCommand &Command,
                                                 bool WithToolkit) const {
  Expected<BuildCommand> Build = readCommand(Command);
  if (!Build)
    return Build.takeError();
  std::optional<Toolkit> Kit;
  if (WithToolkit)
    if (llvm::Error E = toolkitFor(Build->CudaPath, Build->Nvcc).moveInto(Kit))
      return std::move(E);
  return CompileCommand(Command.Directory, Build->File,
                        plainArguments(*Build, Kit ? &*Kit : nullptr), "");
}

Expected<CompileCommand> Toolchain::nvccCommand(const CompileCommand &Command,
                                                StringRef Output,
                                                PathStandIns StandIns) const {
  Expected<BuildCommand> Build = readCommand(Command);
  if (!Build)
    return Build.takeError();
  std::string Nvcc = Build->Nvcc;
  if (!CudaPath.empty() || !llvm::sys::fs::can_execute(Nvcc)) {
    Expected<Toolkit> Kit = toolkitFor(Build->CudaPath, Build->Nvcc);
    if (!Kit)
      return Kit.takeError();
    if (Kit->Nvcc.empty())
      return llvm::createStringError("the CUDA toolkit in '" + Kit->Root +
                                     "' has no bin/nvcc; install its "
                                     "cuda-nvcc package");
    Nvcc = Kit->Nvcc;
  }

  // Quoted includes are to find the neighbours of the original.
  Build->QuoteDirs.emplace(Build->QuoteDirs.begin(),
                           llvm::sys::path::parent_path(Build->File));
  for (std::vector<std::string> *Paths :
       {&Build->QuoteDirs, &Build->IncludeDirs, &Build->SystemDirs,
        &Build->LastDirs, &Build->PreIncludes})
    for (const std::string &Path : std::exchange(*Paths, {}))
      llvm::append_range(*Paths, StandIns(Path));

  std::vector<std::string> Args = {Nvcc};
  llvm::append_range(Args, nvccOptions(*Build));
  const std::string Source = StandIns(Build->File).front();
  llvm::append_values(Args, "-c", Source, "-o", Output.str());
  return CompileCommand(Command.Directory, Source, std::move(Args), Output);
}

} // namespace clang::cutidy
