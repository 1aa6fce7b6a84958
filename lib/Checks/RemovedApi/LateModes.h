//===- LateModes.h - Modes that are set after binding ---------------------===//

#ifndef CUTIDY_LIB_CHECKS_REMOVEDAPI_LATEMODES_H
#define CUTIDY_LIB_CHECKS_REMOVEDAPI_LATEMODES_H

#include "Mentions.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Fix.h"
#include "cutidy/Edit/Snippet.h"

namespace clang::cutidy::removed_api {

/// A reference took its modes at each launch, and an object does when it is
/// made. So a launch has to apply those that may have changed since.
class LateModes {
public:
  LateModes(Fix &F, Analyses &Unit)
      : F(F), Unit(Unit), Code(Unit.get<UserCode>()),
        Found(Unit.get<Mentions>()) {}

  void noteWrite(const ReferenceUse &Write);
  void applyBeforeLaunches();

private:
  bool isBoundNext(const ReferenceUse &Write) const;
  void planUpdates(const VarDecl &Texture);

  Fix &F;
  Analyses &Unit;
  const UserCode &Code;
  const Mentions &Found;
  llvm::SetVector<const VarDecl *> ChangedLate;
  /// What goes before each statement that launches.
  llvm::MapVector<std::pair<const Stmt *, const FunctionDecl *>, Snippet>
      Updates;
};

} // namespace clang::cutidy::removed_api

#endif // CUTIDY_LIB_CHECKS_REMOVEDAPI_LATEMODES_H
