//===- HeaderPlan.h - Which headers to precompile for a file --------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H
#define CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H

#include "HeaderFlags.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace clang::cutidy {

/// Names of system headers, to be precompiled together.
using HeaderGroup = std::vector<std::string>;

/// What a file includes before its first line of code, up to one of the user's
/// headers. Files that open alike can share it.
struct Opening {
  /// The user's headers by absolute path, and the system's by name.
  HeaderGroup Headers;
  /// The folders of `-I` and `-iquote` that they come from.
  std::set<std::string> Dirs;
  /// Of the user's text in them.
  size_t Bytes = 0;
  uint64_t Hash = 0;
};

struct HeaderPlan {
  std::vector<HeaderGroup> Groups;
  /// The user's macros in order, each as the text after `#define`.
  std::vector<std::string> Definitions;
  /// How many of those precede each system header.
  llvm::StringMap<size_t> DefinitionsBefore;
  /// From the shortest to the longest.
  std::vector<Opening> Openings;
};

/// Guesses, from their directives alone, which costly system headers a source
/// file and the user's headers include. The groups are in a fixed order with
/// the largest first, so that the plans of different files begin alike.
HeaderPlan planHeaders(const HeaderFlags &Flags, const FileContents &Overlay);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_HEADERPLAN_H
