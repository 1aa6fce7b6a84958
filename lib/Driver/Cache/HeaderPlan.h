//===- HeaderPlan.h - Which headers to precompile for a file --------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H
#define CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H

#include "HeaderFlags.h"
#include "cutidy/Report/SourceFiles.h"

namespace clang::cutidy {

/// Names of system headers, to be precompiled together.
using HeaderGroup = std::vector<std::string>;

/// Guesses, from their directives alone, which costly system headers a source
/// file and the user's headers include. The groups are in a fixed order with
/// the largest first, so that the plans of different files begin alike.
std::vector<HeaderGroup> planHeaders(const HeaderFlags &Flags,
                                     const FileContents &Overlay);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H
