//===- Puns.h - Memory that is read as another type -----------------------===//

#ifndef CUTIDY_LIB_ANALYSIS_FLOW_PUNS_H
#define CUTIDY_LIB_ANALYSIS_FLOW_PUNS_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cutidy {

/// The casts and copies of bytes by which a member may get another name.
class Puns {
public:
  explicit Puns(Analyses &Unit);

  bool mayRenameMembersOf(const RecordDecl &Class) const;

private:
  /// Canonical types: those whose address is cast to another type, those with
  /// a pointer in them that a cast makes, and those copied to or from another.
  llvm::DenseSet<const Type *> Erased, Made, Copied;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_FLOW_PUNS_H
