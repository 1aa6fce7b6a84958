//===- ValueFlow.h - Where a value goes next ------------------------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_VALUEFLOW_H
#define CUTIDY_ANALYSIS_FLOW_VALUEFLOW_H

#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Calls.h"

namespace clang::cutidy {

/// One step of a value. What to make of it is for each analysis to say.
struct FlowStep {
  enum Kind {
    /// Of the expression `Parent`.
    Operand,
    /// Of `Parent`, which makes `Call`. `Index` is -1 for the object or callee.
    Argument,
    /// The right side of `Parent`, a built-in assignment of any kind.
    Assigned,
    /// `Variable`, which `Parent` declares or captures.
    Initialises,
    /// A member or a base, in a constructor.
    InitialisesMember,
    /// A lambda captures the variable under its own name.
    Captured,
    Returned,
    /// It is the condition of the statement `Parent`.
    Tested,
    /// Its value is not used.
    Dropped,
    Unknown,
  };

  Kind What;
  const Stmt *Parent = nullptr;
  const VarDecl *Variable = nullptr;
  CallParts Call = {};
  int Index = -1;

  /// For `Operand`, `Argument` and `Assigned`.
  const Expr &user() const { return *cast<Expr>(Parent); }
  /// The left side, for `Assigned`.
  const Expr &target() const { return *cast<BinaryOperator>(Parent)->getLHS(); }
};

FlowStep nextStep(Occurrence Value, const UserCode &Code);

/// Whether \p Value, a class or an array, is only subscripted where it stands.
bool isIndexed(Occurrence Value, const UserCode &Code);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_VALUEFLOW_H
