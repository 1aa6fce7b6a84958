//===- FolderWalk.h - The sources of a folder -----------------------------===//
//
// A walk enters neither links to folders nor installed packages.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_FOLDERWALK_H
#define CUTIDY_LIB_DRIVER_DISCOVER_FOLDERWALK_H

#include "Database.h"

namespace clang::cutidy {

struct FolderContents {
  /// Sorted. Links are not resolved.
  std::vector<std::string> Files;
  std::vector<FailureRecord> Failures;
};

/// Which `.cu` files count though no database lists them.
enum class Unlisted {
  None,
  /// Those in the folder itself, if it may hold many projects, as home does.
  OfOneProject,
  All,
};

/// The files below \p Dir that \p Commands, which may be null, compiles as
/// CUDA, and the \p Wanted others, without what git ignores or \p Scope
/// excludes.
FolderContents findCudaFiles(StringRef Dir, const Database *Commands,
                             const RunScope &Scope, Unlisted Wanted);

/// Every C, C++ and CUDA file below \p Dir, ignored and excluded ones too.
FolderContents findAllSources(StringRef Dir);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_FOLDERWALK_H
