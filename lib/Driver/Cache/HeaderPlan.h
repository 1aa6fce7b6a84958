//===- HeaderPlan.h - Which headers to precompile for a file --------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H
#define CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H

#include "HeaderFlags.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy {

/// Names of system headers, to be precompiled together.
using HeaderGroup = std::vector<std::string>;

struct HeaderPlan {
  std::vector<HeaderGroup> Groups;
  /// The user's macros in order, each as the text after `#define`.
  std::vector<std::string> Definitions;
  /// How many of those precede each header of a library.
  llvm::StringMap<size_t> DefinitionsBefore;
};

/// Guesses, from their directives alone, which costly system headers a source
/// file and the user's headers include. The groups are in a fixed order with
/// the largest first, so that the plans of different files begin alike.
HeaderPlan planHeaders(const HeaderFlags &Flags, const FileContents &Overlay);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H
