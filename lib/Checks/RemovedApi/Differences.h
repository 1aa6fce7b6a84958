//===- Differences.h - Where a successor may do something else ------------===//

#ifndef CUTIDY_LIB_CHECKS_REMOVEDAPI_DIFFERENCES_H
#define CUTIDY_LIB_CHECKS_REMOVEDAPI_DIFFERENCES_H

#include "Mentions.h"

namespace clang::cutidy::removed_api {

/// What has to hold for the successor of \p M to do the same, or "" if that is
/// shown.
StringRef doubtAbout(const OldName &M, Analyses &Unit);

/// Whether the user's files have one of \p Words, compiled or not.
bool mentionsAny(StringRef Words, Analyses &Unit);

} // namespace clang::cutidy::removed_api

#endif // CUTIDY_LIB_CHECKS_REMOVEDAPI_DIFFERENCES_H
