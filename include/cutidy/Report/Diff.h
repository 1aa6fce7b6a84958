//===- Diff.h - Unified diffs ---------------------------------------------===//

#ifndef CUTIDY_REPORT_DIFF_H
#define CUTIDY_REPORT_DIFF_H

#include "cutidy/Report/Records.h"

namespace clang::cutidy {

/// Prints the patch that turns \p Old into \p New, byte for byte, in the form
/// that `git apply` and `patch -p1` take. \p Name is a relative path.
void printDiff(StringRef Name, StringRef Old, StringRef New, raw_ostream &OS);

/// The same difference as edits to \p File, none of which touches another.
std::vector<FileEdit> diffAsEdits(StringRef File, StringRef Old, StringRef New);

} // namespace clang::cutidy

#endif // CUTIDY_REPORT_DIFF_H
