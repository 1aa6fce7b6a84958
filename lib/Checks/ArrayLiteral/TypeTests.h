//===- TypeTests.h - Code that asks for a container's type ----------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_TYPETESTS_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_TYPETESTS_H

#include "ContainerGroup.h"

namespace clang::cutidy::array_literal {

/// A place where code hands the deduced type of a container of \p Group, or of
/// an iterator, to a template or a trait, which may answer otherwise for an
/// array.
std::optional<Obstacle> findTypeTest(const ContainerGroup &Group,
                                     Analyses &Unit);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_TYPETESTS_H
