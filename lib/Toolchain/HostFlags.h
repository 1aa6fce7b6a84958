//===- HostFlags.h - The options of GCC and Clang -------------------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_HOSTFLAGS_H
#define CUTIDY_LIB_TOOLCHAIN_HOSTFLAGS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cutidy {

using Arguments = std::vector<std::string>;

/// Starts an argument that is meant for Clang as it stands.
inline constexpr llvm::StringLiteral VerbatimPrefix = "--cutidy-clang=";

/// What bears on a parse, out of options in GCC's or Clang's spelling. Paths
/// are absolute, but for a pre-include that is left to the search path.
struct HostFlags {
  std::string Standard, Language, CudaPath;
  /// `-D` and `-U` options with their values joined, in order.
  Arguments Macros;
  Arguments QuoteDirs, IncludeDirs, SystemDirs, LastDirs, PreIncludes;
  /// Other options that change the parse.
  Arguments ForClang;
  /// Those that may change the host compiler's macros or folders. None of them
  /// can make it load code, or write outside its working folder.
  Arguments ForHostCompiler;

  /// Adds \p Words, whose relative paths start at \p Dir.
  void read(ArrayRef<std::string> Words, StringRef Dir);
};

/// \p Path as seen from \p Dir.
std::string absoluteFrom(StringRef Dir, StringRef Path);

/// Splits \p Line as a shell would.
Arguments splitWords(StringRef Line);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_HOSTFLAGS_H
