//===- Paths.h - Questions about paths ------------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_PATHS_H
#define CUTIDY_LIB_DRIVER_PATHS_H

#include "clang/Basic/LLVM.h"
#include <string>

namespace clang::cutidy {

/// \p Path as seen from \p Dir, without dots. Links are kept.
std::string absolutePath(StringRef Path, StringRef Dir);

/// \p Path with links resolved, as far as it exists.
std::string resolvedPath(StringRef Path);

/// False for folders such as the user's home, which hold many projects.
bool mayBeOneProject(StringRef Dir);

/// What a file's extension says, in either case. Whether a file is included
/// only the `IncludeGraph` knows.
bool hasHeaderExtension(StringRef Path);
bool hasCudaExtension(StringRef Path);
bool hasSourceExtension(StringRef Path);

/// Whether \p Path is a file that an editor or macOS keeps beside a source,
/// under much the same name.
bool isSidecar(StringRef Path);

/// Whether a package manager fills the folder \p Dir.
bool holdsPackages(StringRef Dir);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PATHS_H
