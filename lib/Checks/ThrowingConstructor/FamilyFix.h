//===- FamilyFix.h - The fix for a family of constructors -----------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_FAMILYFIX_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_FAMILYFIX_H

#include "DroppedChecks.h"
#include "Families.h"
#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy::throwing_constructor {

struct FamilyFix {
  Fix Edits;
  /// What stands in the way of twins, if the fix makes do without.
  std::optional<Obstacle> NoTwin;
};

/// Gives every member of \p Related a twin for the device to call. Where that
/// cannot be done whole, the members trap on the device and no call changes.
FamilyFix fixFamily(const ConstructorFamily &Related, Tags &Tagging,
                    OnFailure Action, CheckedUnit &Unit);

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_FAMILYFIX_H
