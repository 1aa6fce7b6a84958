//===- Toolchain.cpp - From the user's command to Clang's -----------------===//

#include "Commands.h"
#include "cutidy/Toolchain/Installation.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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

Expected<CompileCommand> Toolchain::nvccCommand(const CompileCommand &Command,
                                                StringRef Source,
                                                StringRef Output) const {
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

  std::vector<std::string> Args = {Nvcc};
  llvm::append_range(Args, nvccOptions(*Build));
  llvm::append_values(Args, "-c", Source.str(), "-o", Output.str());
  return CompileCommand(Command.Directory, Source, std::move(Args), Output);
}

} // namespace clang::cutidy
