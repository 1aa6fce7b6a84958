//===- Twin.h - Writing the unchecked constructor -------------------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_TWIN_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_TWIN_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::throwing_constructor {

/// Follows each declaration of \p Constructor with a host-device copy that has
/// the edits of \p Draft and a first parameter of the type \p Tag.
void addTwin(Fix &F, const CXXConstructorDecl &Constructor, Fix Draft,
             StringRef Tag, Analyses &Unit);

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_TWIN_H
