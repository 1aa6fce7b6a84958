//===- Inequality.h - Proofs that one size covers another -----------------===//

#ifndef CUTIDY_ANALYSIS_SYMBOLIC_INEQUALITY_H
#define CUTIDY_ANALYSIS_SYMBOLIC_INEQUALITY_H

#include "cutidy/Analysis/Symbolic/Scenario.h"

namespace clang::cutidy {

/// Whether the integer \p Big is at least \p Small for all values that \p When
/// allows. False if that cannot be shown. Like `apply`, it takes sizes not to
/// overflow.
bool isAtLeast(const Term *Big, const Term *Small, const Scenario &When,
               Terms &T);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_SYMBOLIC_INEQUALITY_H
