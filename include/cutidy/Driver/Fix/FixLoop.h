//===- FixLoop.h - Making fixes in memory until none is left --------------===//

#ifndef CUTIDY_DRIVER_FIX_FIXLOOP_H
#define CUTIDY_DRIVER_FIX_FIXLOOP_H

#include "cutidy/Driver/Run/Review.h"

namespace clang::cutidy {

class Verifier;

/// Edited files that have to be written together or not at all, because a fix
/// in one may rely on a fix in another.
struct FileGroup {
  FileContents Files;
  unsigned Fixes = 0;
};

/// Each pass makes the fixes that do not clash and parses the units that they
/// touch, which both checks them and finds what the next pass has to do. A fix
/// that adds an error, or changes the meaning of other code, is withdrawn from
/// \p Findings. \p Nvcc may be null.
std::vector<FileGroup> makeFixes(Analyzer &Units, Review &Findings,
                                 SourceFiles &Disk, bool AllowUnsafe,
                                 Verifier *Nvcc);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_FIX_FIXLOOP_H
