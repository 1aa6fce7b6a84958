//===- PlainArrays.h - Members that need no library -----------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_PLAINARRAYS_H
#define CUTIDY_LIB_CHECKS_SHARED_PLAINARRAYS_H

#include "cutidy/Analysis/Flow/TypeGroups.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy {

/// Turns `std::array<float, 3> v;` into `float v[3];`, which has the same
/// layout under every compiler. None unless \p Group is members alone, in
/// headers that plain C++ may read, and only their elements are used.
std::optional<Fix> switchToPlainArrays(const TypeGroup &Group, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_PLAINARRAYS_H
