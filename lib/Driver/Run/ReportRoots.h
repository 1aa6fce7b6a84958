//===- ReportRoots.h - The folders at which printed paths start -----------===//

#ifndef CUTIDY_LIB_DRIVER_RUN_REPORTROOTS_H
#define CUTIDY_LIB_DRIVER_RUN_REPORTROOTS_H

#include "cutidy/Report/SourceFiles.h"

namespace clang::cutidy {

/// Neither git nor patch takes a path that leads out of its folder.
std::string folderOfPatch(const FileContents &Patched, StringRef WorkingDir);

/// The folder from which GitHub takes relative paths.
std::string repositoryRoot(StringRef WorkingDir, bool PrefersWorkspace);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_RUN_REPORTROOTS_H
