//===- BuildCommand.h - What a compile command asks for -------------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_BUILDCOMMAND_H
#define CUTIDY_LIB_TOOLCHAIN_BUILDCOMMAND_H

#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>
#include <vector>

namespace clang::cutidy {

/// A GPU architecture, such as 90 and 'a' for sm_90a.
struct GpuArchitecture {
  unsigned Number = 0;
  char Suffix = 0;

  auto operator<=>(const GpuArchitecture &) const = default;
};

/// Tells the compatibility header that the file is really built by nvcc.
inline constexpr llvm::StringLiteral BuiltByNvccFlag = "-D__CUTIDY_NVCC__";

/// Starts an argument that is meant for Clang as it stands.
inline constexpr llvm::StringLiteral VerbatimPrefix = "--cutidy-clang=";

/// A command in either dialect, reduced to what decides whether its file
/// compiles. All paths are absolute.
struct BuildCommand {
  enum class CompilerKind { Unnamed, Nvcc, Clang, Other };

  CompilerKind Compiler = CompilerKind::Unnamed;
  /// The compiler, if it is nvcc and can be found.
  std::string Nvcc;
  /// The values of `-ccbin` and of `--cuda-path`.
  std::string HostCompiler, CudaPath;

  std::string File;
  bool IsCuda = false;

  std::string Standard;
  /// `-D` and `-U` options with their values joined, in order.
  std::vector<std::string> Macros;
  std::vector<std::string> QuoteDirs, IncludeDirs, SystemDirs, LastDirs;
  std::vector<std::string> PreIncludes, OptionsFiles, Inputs;
  /// Other options that change the parse, as Clang spells them.
  std::vector<std::string> ClangFlags;
  /// Other options that may change nvcc's verdict, as nvcc spells them.
  std::vector<std::string> NvccFlags;

  std::set<GpuArchitecture> Architectures;
  /// Whether it asks for `native`, `all` or `all-major`.
  bool HasOpenArchitectures = false;
  bool RelaxedConstexpr = false;
  bool ExtendedLambdas = false;
  bool RelocatableDeviceCode = false;
  /// The macros that nvcc's remaining options define.
  std::set<std::string> ImpliedMacros;
};

/// Reads \p Command, and the options files that it names.
Expected<BuildCommand> readCommand(const tooling::CompileCommand &Command);

/// Protects the commas in \p Value from being read by nvcc as separators.
std::string escapeCommas(StringRef Value);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_BUILDCOMMAND_H
