//===- Puns.h - Memory that is read as another type -----------------------===//

#ifndef CUTIDY_LIB_ANALYSIS_FLOW_PUNS_H
#define CUTIDY_LIB_ANALYSIS_FLOW_PUNS_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cutidy {

/// The casts, unions and copies of bytes by which a member may get another
/// name.
class Puns {
public:
  explicit Puns(Analyses &Unit);

  bool mayRenameMembersOf(const RecordDecl &Class) const;

private:
  void addOverlaid(QualType Type);

  /// Canonical types: those whose address is cast to another type, those with
  /// a pointer in them that a cast makes, and those that share bytes with
  /// another.
  llvm::DenseSet<const Type *> Erased, Made, Overlaid;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_FLOW_PUNS_H
