//===- CheckPages.h - The manual pages of the checks ----------------------===//

#ifndef CUTIDY_DRIVER_CHECKPAGES_H
#define CUTIDY_DRIVER_CHECKPAGES_H

#include "cutidy/Report/Formats.h"

namespace clang::cutidy {

/// Every check, sorted, with its page as the build found it in docs/checks.
std::vector<CheckPage> checkPages();

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_CHECKPAGES_H
