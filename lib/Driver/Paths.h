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

bool hasHeaderExtension(StringRef Path);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PATHS_H
