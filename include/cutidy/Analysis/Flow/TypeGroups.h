//===- TypeGroups.h - Values whose type has to change together ------------===//
//
// A `std::pair` cannot become a `cuda::std::pair` in one place only: whatever
// it is copied to, passed to or pointed at by has to follow, on the host too.
// This analysis splits the values of the types in LibraryTypes.h into groups
// that never meet. It errs towards larger groups, which costs edits and never
// correctness.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_TYPEGROUPS_H
#define CUTIDY_ANALYSIS_FLOW_TYPEGROUPS_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Nodes.h"
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace clang::cutidy {

struct TypeGroup {
  /// A place that names one of the types or one of their companions.
  struct Spelling {
    /// The qualifier and the name, without template arguments.
    SourceRange Range;
    StringRef Name;
    /// The header of the twin.
    StringRef Header;
    /// The innermost declaration around it.
    const Decl *Owner;
  };

  std::vector<Spelling> Spellings;

  /// The user's variables, fields, aliases and functions whose types change.
  std::vector<const NamedDecl *> Declarations;
  /// Why the values have to keep their standard type.
  std::optional<Obstacle> Pinned;
  /// A cast to or from an unrelated type, which relies on the layout. The
  /// reason
  /// names the standard type.
  std::optional<Obstacle> Reinterpretation;
};

class TypeGroups {
public:
  struct Remedy {
    const TypeGroup *Group;
    const LibraryType *Type;
  };

  explicit TypeGroups(Analyses &Unit);

  /// The group whose switch to `cuda::std` removes \p F, if there is one.
  std::optional<Remedy> remedyFor(const Fault &F) const;

  /// The group of the value of \p S, or of the operands if it is a call.
  const TypeGroup *groupOf(const Stmt &S) const { return ByNode.lookup(&S); }
  /// The group of a variable, field, alias or function signature.
  const TypeGroup *groupOf(const Decl &D) const {
    return ByNode.lookup(D.getCanonicalDecl());
  }

private:
  std::deque<TypeGroup> Groups;
  llvm::DenseMap<const void *, const TypeGroup *> ByNode;
};

/// The use in \p F that is served by a `LibraryType`, or null. A fault that is
/// only the exception which a member throws has none.
const Use *libraryTypeUse(const Fault &F);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_TYPEGROUPS_H
