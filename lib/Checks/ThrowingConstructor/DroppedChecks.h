//===- DroppedChecks.h - Taking the checks out of a constructor -----------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_DROPPEDCHECKS_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_DROPPEDCHECKS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::throwing_constructor {

/// What an unchecked constructor does where the original would throw.
enum class OnFailure { Assert, Trap, None };

/// Adds the edits to \p Draft after which \p Constructor does not throw, but
/// does everything else. Refuses if a check cannot be told from other work.
void dropChecks(Fix &Draft, const CXXConstructorDecl &Constructor,
                OnFailure Action, Analyses &Unit);

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_DROPPEDCHECKS_H
