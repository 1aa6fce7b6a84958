//===- BuildCommand.h - A compile command, taken apart --------------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_BUILDCOMMAND_H
#define CUTIDY_LIB_TOOLCHAIN_BUILDCOMMAND_H

#include "HostFlags.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace clang::cutidy {

/// Ends the part of a translated command that stands for nvcc and the host
/// compiler, and tells the compatibility header that they build the file.
inline constexpr llvm::StringLiteral BuiltByNvccFlag = "-D__CUTIDY_NVCC__";

/// What can be told about a command without running anything.
struct BuildCommand {
  /// Flags with no compiler may mix nvcc's and Clang's. `Other` compilers spell
  /// their options as GCC does, and are judged by nvcc's rules.
  enum class CompilerKind { Unnamed, Nvcc, Clang, Hip, Other };

  CompilerKind Compiler = CompilerKind::Unnamed;
  /// The command's nvcc and the value of `-ccbin`, absolute if they are found.
  std::string Nvcc, HostCompiler;

  std::string Directory, File;
  bool IsCuda = false;

  /// Each option with its value, for nvcc to interpret. None names an input, an
  /// output or a program, and options files have been expanded.
  std::vector<Arguments> NvccOptions;
  /// The options that nvcc is not to see, in GCC's spelling.
  Arguments OtherOptions;
  /// What all options seem to say. For nvcc's this is close enough to look for
  /// headers, and no more.
  HostFlags Flags;

  Arguments OptionsFiles, Inputs;
};

/// Reads \p Command, and the options files that it names.
Expected<BuildCommand> readCommand(const tooling::CompileCommand &Command);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_BUILDCOMMAND_H
