//===- BlockUsers.h - The code that may get at a block --------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_BLOCKUSERS_H
#define CUTIDY_LIB_CHECKS_SHARED_BLOCKUSERS_H

#include "cutidy/Analysis/Flow/BlockFlow.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

/// `BlockFlow` has the expressions that use a block. This adds the calls that
/// may lead to them. The questions about a statement leave its children out.
class BlockUsers {
public:
  BlockUsers(const BlockFlow &Flow, Analyses &Unit);

  /// Whether \p Function leads to an access. A launch from the host does not
  /// count as a call.
  bool contains(const FunctionDecl &Function) const {
    return Users.contains(&definitionOf(Function));
  }
  /// Whether \p Function may use the memory, also in a destructor or in what a
  /// library calls.
  bool isUsedBy(const FunctionDecl &Function) const;
  /// Whether \p S may make the host use the memory.
  bool touches(const Stmt &S, const FunctionDecl &In) const;
  bool releases(const Stmt &S, const FunctionDecl &In) const;
  /// Whether \p S leads to a launch of any kernel.
  bool launches(const Stmt &S) const;
  /// Whether copying or destroying a \p Type may work on the memory.
  bool mayOwn(QualType Type) const;
  /// Whether a library's kernel could call a function that uses it.
  bool hasDeviceHooks() const { return HasDeviceHooks; }

private:
  bool isOpaque(const Stmt &S) const;

  const BlockFlow &Flow;
  const UserCode &Code;
  const CallGraph &Calls;
  FunctionSet Users, Releasers, Launchers;
  /// `Users`, and the functions that lead to something opaque.
  FunctionSet Suspects;
  bool Catches;
  bool HasHostHooks = false, HasDeviceHooks = false;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_BLOCKUSERS_H
