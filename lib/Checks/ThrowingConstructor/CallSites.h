//===- CallSites.h - Passing the tag to a construction --------------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_CALLSITES_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_CALLSITES_H

#include "Constructions.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::throwing_constructor {

/// Makes an object of the type \p Tag the first argument of \p Site, in
/// whichever form that is written.
void passTag(Fix &F, const ConstructorCall &Site, StringRef Tag,
             Analyses &Unit);

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_CALLSITES_H
