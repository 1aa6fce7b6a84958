//===- SharedBody.h - Statements that two constructors have in common -----===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_SHAREDBODY_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_SHAREDBODY_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"
#include <optional>

namespace clang::cutidy::throwing_constructor {

/// A long run of statements in a constructor, as a member function.
///
/// Delegating to the unchecked constructor would be shorter, but it would move
/// the checks after the work, and run the destructor when one fails.
struct SharedBody {
  CharSourceRange Statements;
  /// What takes their place.
  std::string Call;
  /// What goes into the class, with the access labels that it needs.
  std::string InClass;
  /// What follows a constructor that is defined outside its class.
  std::string OutOfClass;
};

/// Looks for such a run among what \p Draft leaves alone in \p Constructor.
std::optional<SharedBody> findSharedBody(Fix &F, const Fix &Draft,
                                         const CXXConstructorDecl &Constructor,
                                         Analyses &Unit);

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_SHAREDBODY_H
