//===- KnownControl.h - Programs whose order can be read ------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_KNOWNCONTROL_H
#define CUTIDY_LIB_CHECKS_SHARED_KNOWNCONTROL_H

#include "cutidy/Analysis/Flow/BlockFlow.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy {

/// Waits are placed by reading one thread's calls by name. Makes \p F unsafe
/// if the code that works on the memory of \p Flow may run in any other way.
void needKnownControl(Fix &F, const BlockFlow &Flow, Analyses &Unit);

/// The part of that which holds for a copy too: nothing runs beside the host's
/// one thread.
void needOneThread(Fix &F, Analyses &Unit);

/// A function that may start a thread, a process or a callback, or null.
const FunctionDecl *starterOfThreads(Analyses &Unit);

/// \p F adds a wait for \p Launch, which hangs if the kernel waits for the
/// host.
void needEnd(Fix &F, const LaunchSite &Launch, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_KNOWNCONTROL_H
