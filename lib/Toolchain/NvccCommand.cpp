//===- NvccCommand.cpp - The command that compiles a file -----------------===//

#include "Commands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace clang::cutidy {

/// nvcc knows neither the GNU dialects nor the names of drafts.
static std::string nvccStandard(StringRef Standard) {
  StringRef Year = Standard.split("++").second;
  return "c++" + llvm::StringSwitch<StringRef>(Year)
                     .Case("98", "03")
                     .Case("0x", "11")
                     .Case("1y", "14")
                     .Case("1z", "17")
                     .Case("2a", "20")
                     .Case("2b", "23")
                     .Default(Year)
                     .str();
}

std::vector<std::string> nvccOptions(const BuildCommand &Build) {
  std::vector<std::string> Args = {"-x", "cu"};
  if (!Build.HostCompiler.empty())
    Args.push_back("-ccbin=" + Build.HostCompiler);
  if (!Build.Standard.empty())
    Args.push_back("-std=" + nvccStandard(Build.Standard));
  for (auto [Number, Suffix] : Build.Architectures) {
    std::string Name = llvm::utostr(Number);
    if (Suffix)
      Name += Suffix;
    Args.push_back("-gencode=arch=compute_" + Name + ",code=sm_" + Name);
  }
  // As in the parse, a command that leaves the GPU open gets a recent one.
  if (Build.Architectures.empty() &&
      (Build.HasOpenArchitectures ||
       Build.Compiler != BuildCommand::CompilerKind::Nvcc))
    Args.push_back("-arch=sm_90");

  bool ByClang = Build.Compiler == BuildCommand::CompilerKind::Clang;
  if (Build.RelaxedConstexpr || ByClang)
    Args.push_back("--expt-relaxed-constexpr");
  if (Build.ExtendedLambdas || ByClang)
    Args.push_back("--extended-lambda");
  if (Build.RelocatableDeviceCode)
    Args.push_back("-rdc=true");
  llvm::append_range(Args, Build.NvccFlags);

  for (const std::string &Macro : Build.Macros)
    Args.push_back(escapeCommas(Macro));
  for (const std::string &Dir : Build.QuoteDirs)
    Args.push_back("-Xcompiler=-iquote" + Dir);
  for (const std::string &Dir : Build.IncludeDirs)
    Args.push_back("-I" + Dir);
  for (const std::string &Dir : Build.SystemDirs)
    Args.push_back("-isystem=" + Dir);
  for (const std::string &Dir : Build.LastDirs)
    Args.push_back("-Xcompiler=-idirafter" + Dir);
  for (const std::string &Header : Build.PreIncludes)
    Args.push_back("-include=" + Header);
  return Args;
}

} // namespace clang::cutidy
