//===- HeaderFlags.h - The flags that system headers depend on ------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_HEADERFLAGS_H
#define CUTIDY_LIB_DRIVER_CACHE_HEADERFLAGS_H

#include "clang/Tooling/CompilationDatabase.h"
#include <string>
#include <vector>

namespace clang::cutidy {

/// A command from a `Toolchain`, sorted by who is likely to notice each flag.
/// Files share precompiled headers although their own macros and folders
/// differ.
struct HeaderFlags {
  explicit HeaderFlags(const tooling::CompileCommand &Command);

  /// The command without its file and without what is listed below.
  std::vector<std::string> Common;
  /// `-D` and `-U` flags that system headers are not known to test.
  std::vector<std::string> Macros;
  std::vector<std::string> QuoteDirs;
  std::vector<std::string> IncludeDirs;

  /// The `-isystem` folders, which are part of `Common`.
  std::vector<std::string> SystemDirs;
  /// The toolkit's folders among them.
  std::vector<std::string> ToolkitDirs;
  /// The user's `-include` files and then the source file.
  std::vector<std::string> Sources;
};

/// The macro that a `-D` or `-U` flag is about.
StringRef macroNameOf(StringRef Flag);
/// The macro that the text after a `#define` is about.
StringRef macroDefinedBy(StringRef Definition);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_HEADERFLAGS_H
