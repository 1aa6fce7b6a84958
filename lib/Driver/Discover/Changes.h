//===- Changes.h - The units that a change may bear on --------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_CHANGES_H
#define CUTIDY_LIB_DRIVER_DISCOVER_CHANGES_H

#include "cutidy/Driver/Workload.h"
#include "llvm/Support/Error.h"

namespace clang::cutidy {

/// Drops the units of \p Work whose result cannot differ from what it was at
/// \p Revision of \p Checkouts.
llvm::Error keepChanged(Workload &Work, ArrayRef<std::string> Checkouts,
                        StringRef Revision);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_CHANGES_H
