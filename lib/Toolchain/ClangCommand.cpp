//===- ClangCommand.cpp - The command that parses a file ------------------===//

#include "Commands.h"
#include "cutidy/Toolchain/Installation.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using Arguments = std::vector<std::string>;
using CompilerKind = BuildCommand::CompilerKind;

/// One architecture is parsed: the newest, which hides the least code.
static GpuArchitecture architectureToParse(const BuildCommand &Build,
                                           const Toolkit &Kit) {
  if (!Build.Architectures.empty())
    return *Build.Architectures.rbegin();
  unsigned Major = Kit.Version.getMajor();
  if (Build.Compiler == CompilerKind::Nvcc && !Build.HasOpenArchitectures)
    return {Major >= 13 ? 75U : 52U}; // nvcc's default.
  return {Major >= 12 ? 90U : 80U};
}

/// The name of \p Wanted, or of the closest older one that Clang knows.
static std::string clangArchitectureName(GpuArchitecture Wanted) {
  auto IsKnown = [](StringRef Name) {
    return IsNVIDIAOffloadArch(StringToOffloadArch(Name));
  };
  std::string Specific = "sm_" + llvm::utostr(Wanted.Number) + "a";
  if (Wanted.Suffix == 'a' && IsKnown(Specific))
    return Specific;
  for (unsigned Number = std::min(Wanted.Number, 999U); Number > 35; --Number)
    if (std::string Name = "sm_" + llvm::utostr(Number); IsKnown(Name))
      return Name;
  return "sm_35";
}

static void addArchitecture(const BuildCommand &Build, const Toolkit &Kit,
                            Side Which, Arguments &Args) {
  GpuArchitecture Parsed = architectureToParse(Build, Kit);
  Args.push_back("--cuda-gpu-arch=" + clangArchitectureName(Parsed));
  if (Which == Side::Device && Parsed.Suffix) {
    std::string Value = "=" + llvm::utostr(Parsed.Number) + "0";
    Args.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__" + Value);
    if (Parsed.Suffix == 'a')
      Args.push_back("-D__CUDA_ARCH_SPECIFIC__" + Value);
  }

  std::set<unsigned> Numbers = {Parsed.Number};
  for (GpuArchitecture Named : Build.Architectures)
    Numbers.insert(Named.Number);
  Args.push_back(llvm::formatv("-D__CUDA_ARCH_LIST__={0:$[0,]}0",
                               llvm::iterator_range(Numbers)));
  if (!Build.Architectures.empty() && !Build.HasOpenArchitectures)
    Args.push_back(llvm::formatv("-D__CUTIDY_ARCHITECTURES__={0:$[,]}",
                                 llvm::iterator_range(Numbers)));
}

static void addMacros(const BuildCommand &Build, const Toolkit &Kit,
                      Arguments &Args) {
  // A project that is built by Clang has what nvcc needs options for.
  bool ByClang = Build.Compiler == CompilerKind::Clang;
  if (!ByClang)
    Args.push_back(BuiltByNvccFlag.str());
  if (Build.RelaxedConstexpr || ByClang)
    Args.push_back("-D__CUDACC_RELAXED_CONSTEXPR__");
  if (Build.ExtendedLambdas || ByClang)
    Args.push_back("-D__CUDACC_EXTENDED_LAMBDA__");
  if (Build.RelocatableDeviceCode)
    llvm::append_values(Args, "-fgpu-rdc", "-D__CUDACC_RDC__");
  Args.push_back("-D__CUDACC_VER_MAJOR__=" +
                 llvm::utostr(Kit.Version.getMajor()));
  Args.push_back("-D__CUDACC_VER_MINOR__=" +
                 llvm::utostr(Kit.Version.getMinor().value_or(0)));
  for (const std::string &Macro : Build.ImpliedMacros)
    Args.push_back("-D" + Macro);
  llvm::append_range(Args, Build.Macros);
}

static void addIncludes(const BuildCommand &Build, const Toolkit &Kit,
                        Arguments &Args) {
  std::string Headers = compatibilityHeaderDir();
  std::set<std::string> Seen;
  auto Add = [&](StringRef Flag, const std::string &Dir) {
    // Naming /usr/include would put it ahead of the C++ library's wrappers.
    if (Dir != "/usr/include" && Seen.insert(Flag.str() + Dir).second)
      llvm::append_values(Args, Flag.str(), Dir);
  };
  auto AddUserDirs = [&](StringRef Flag, ArrayRef<std::string> Dirs) {
    for (const std::string &Dir : Dirs) {
      if (Kit.isIncludeDir(Dir))
        continue;
      bool InToolkit = Kit.IncludeDirs.front() != "/usr/include" &&
                       Kit.isIncludeDir(path::parent_path(Dir));
      Add(InToolkit ? "-isystem" : Flag, Dir);
    }
  };
  auto HasOwnCudaHeader = [&](const std::string &Dir) {
    return fs::exists(Dir + "/cuda.h") && !fs::exists(Dir + "/cuda_runtime.h");
  };

  if (llvm::any_of(Build.QuoteDirs, HasOwnCudaHeader) ||
      llvm::any_of(Build.IncludeDirs, HasOwnCudaHeader))
    Add("-iquote", Headers + "/shadowed");
  AddUserDirs("-iquote", Build.QuoteDirs);
  AddUserDirs("-I", Build.IncludeDirs);
  Add("-isystem", Kit.IncludeDirs.front());
  AddUserDirs("-isystem", Build.SystemDirs);
  for (const std::string &Dir : Kit.IncludeDirs)
    Add("-isystem", Dir);
  AddUserDirs("-idirafter", Build.LastDirs);
  if (!fs::exists(Kit.IncludeDirs.front() + "/curand_mtgp32_kernel.h"))
    Add("-idirafter", Headers + "/missing");

  llvm::append_values(Args, "-include",
                      (Headers + "/" + CompatibilityHeader).str());
  for (const std::string &Header : Build.PreIncludes)
    llvm::append_values(Args, "-include", Header);
}

static Arguments subfolders(const Twine &Dir) {
  Arguments Found;
  std::error_code Error;
  for (fs::directory_iterator It(Dir, Error), End; !Error && It != End;
       It.increment(Error))
    Found.push_back(It->path());
  llvm::sort(Found);
  return Found;
}

/// The installation of the GCC that `-ccbin` names. Left alone, Clang takes the
/// C++ library of the system's newest GCC.
static std::string gccInstallDir(std::string Compiler) {
  if (fs::is_directory(Compiler))
    Compiler += "/g++";
  SmallString<256> Real;
  if (Compiler.empty() || fs::real_path(Compiler, Real) ||
      path::filename(Real).contains("clang"))
    return "";
  StringRef Prefix = path::parent_path(path::parent_path(Real));
  llvm::VersionTuple Wanted;
  bool HasVersion = !Wanted.tryParse(path::filename(Real).rsplit('-').second);
  if (!HasVersion && Prefix == "/usr")
    return "";

  for (const std::string &Target : subfolders(Prefix + "/lib/gcc"))
    for (const std::string &Dir : subfolders(Target)) {
      llvm::VersionTuple Version;
      if (!Version.tryParse(path::filename(Dir)) &&
          (!HasVersion || Version.getMajor() == Wanted.getMajor()) &&
          fs::exists(Dir + "/crtbegin.o"))
        return Dir;
    }
  return "";
}

Arguments clangArguments(const BuildCommand &Build, const Toolkit &Kit,
                         Side Which) {
  Arguments Args = {
      clangPath(), "-resource-dir=" + clangResourceDir(), "-xcuda",
      Which == Side::Device ? "--cuda-device-only" : "--cuda-host-only",
      "-fsyntax-only", "-Wno-everything", "-ferror-limit=0",
      "--cuda-path=" + Kit.Root,
      // The compatibility header includes the toolkit's headers itself.
      "-nocudainc", "-nocudalib",
      // Without the version, `<<<>>>` looks for a function that CUDA dropped.
      "-Xclang", "-target-sdk-version=" + Kit.Version.getAsString(), "-Xclang",
      "-fcuda-allow-variadic-functions",
      "-std=" + (Build.Standard.empty() ? "gnu++17" : Build.Standard)};
  // nvcc's math is host-device. Clang would rather call its device `pow(float,
  // int)` on the host than convert an argument.
  if (Which == Side::Host)
    Args.push_back("-fgpu-exclude-wrong-side-overloads");
  if (std::string Dir = gccInstallDir(Build.HostCompiler); !Dir.empty())
    Args.push_back("--gcc-install-dir=" + Dir);
  llvm::append_range(Args, Build.ClangFlags);
  addArchitecture(Build, Kit, Which, Args);
  addMacros(Build, Kit, Args);
  addIncludes(Build, Kit, Args);
  Args.push_back(Build.File);
  return Args;
}

Arguments plainArguments(const BuildCommand &Build, const Toolkit *Kit) {
  const bool IsC = Build.File.ends_with(".c");
  Arguments Args = {
      clangPath(),           "-resource-dir=" + clangResourceDir(),
      IsC ? "-xc" : "-xc++", "-fsyntax-only",
      "-Wno-everything",     "-ferror-limit=0"};
  if (!IsC && !Build.Standard.empty())
    Args.push_back("-std=" + Build.Standard);
  llvm::append_range(Args, Build.ClangFlags);
  llvm::append_range(Args, Build.Macros);
  auto Add = [&](StringRef Flag, ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths)
      llvm::append_values(Args, Flag.str(), Path);
  };
  Add("-iquote", Build.QuoteDirs);
  Add("-I", Build.IncludeDirs);
  Add("-isystem", Build.SystemDirs);
  Add("-idirafter", Build.LastDirs);
  if (Kit)
    Add("-idirafter", Kit->IncludeDirs.front());
  Add("-include", Build.PreIncludes);
  Args.push_back(Build.File);
  return Args;
}

} // namespace clang::cutidy
