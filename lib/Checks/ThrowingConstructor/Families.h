//===- Families.h - Constructors that have to change together -------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_FAMILIES_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_FAMILIES_H

#include "Constructions.h"
#include "Tags.h"

namespace clang::cutidy::throwing_constructor {

/// Constructors that throw, and those whose initialisers run them.
struct ConstructorFamily {
  enum class Role {
    /// Has a check of its own.
    Throws,
    /// Runs another member for a base, a field or by delegation.
    Forwards,
    /// Is host-only and has a twin already, which some call does not use yet.
    HasTwin,
  };

  struct Member {
    Role Why;
    /// The definitions that nvcc compiles for the device. There are none if
    /// the body is in another file.
    SmallVector<const CXXConstructorDecl *, 1> Definitions;
  };

  /// By `writtenForm`.
  llvm::MapVector<const CXXConstructorDecl *, Member> Members;

  /// The member in whose text \p Site lies, if any.
  const CXXConstructorDecl *memberAround(const ConstructorCall &Site) const;
};

std::vector<ConstructorFamily> findFamilies(Analyses &Unit,
                                            const Tags &Tagging);

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_FAMILIES_H
