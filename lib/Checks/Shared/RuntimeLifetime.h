//===- RuntimeLifetime.h - Memory that needs the runtime ------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_RUNTIMELIFETIME_H
#define CUTIDY_LIB_CHECKS_SHARED_RUNTIMELIFETIME_H

#include "BlockUsers.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy {

/// Managed memory needs the runtime, and ends with it or with a reset. Refuses
/// \p F if the memory of \p Flow may be used after that.
void needLiveRuntime(Fix &F, const BlockFlow &Flow, const BlockUsers &Users,
                     const UserCode &Code);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_RUNTIMELIFETIME_H
