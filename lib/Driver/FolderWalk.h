//===- FolderWalk.h - The CUDA files of a folder --------------------------===//

#ifndef CUTIDY_LIB_DRIVER_FOLDERWALK_H
#define CUTIDY_LIB_DRIVER_FOLDERWALK_H

#include "Database.h"

namespace clang::cutidy {

struct FolderContents {
  /// Sorted. Links are not resolved.
  std::vector<std::string> Files;
  std::vector<FailureRecord> Failures;
};

/// The `.cu` files below \p Dir, if \p WithUnlisted, and the files there that
/// \p Commands compiles as CUDA, without those that git ignores or \p Scope
/// excludes. Links to folders are not followed. \p Commands may be null.
FolderContents walkFolder(StringRef Dir, const Database *Commands,
                          const RunScope &Scope, bool WithUnlisted = true);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_FOLDERWALK_H
