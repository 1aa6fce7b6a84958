//===- ValueFlow.cpp - Where a value goes next ----------------------------===//

#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// Whether the expression \p Parent does nothing with the value of \p Child.
static bool ignores(const Stmt &Parent, const Expr &Child) {
  const auto *Cast = dyn_cast<CastExpr>(&Parent);
  const auto *Binary = dyn_cast<BinaryOperator>(&Parent);
  return isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Parent) ||
         (Cast && Cast->getCastKind() == CK_ToVoid) ||
         (Binary && Binary->isCommaOp() && Binary->getLHS() == &Child);
}

FlowStep nextStep(Occurrence Value, const UserCode &Code) {
  const auto [E, In] = Value;
  if (!In || !In->hasBody())
    return {FlowStep::Unknown};
  const ParentMap &Parents = Code.parents(*In);
  const Stmt *Parent = Parents.getParent(E);
  if (!Parent) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(In);
    const auto IsIt = [&](const CXXCtorInitializer *Init) {
      return Init->getInit() == Value.Site;
    };
    return {Constructor && llvm::any_of(Constructor->inits(), IsIt)
                ? FlowStep::InitialisesMember
                : FlowStep::Unknown};
  }
  if (const VarDecl *Variable = variableInitializedBy(Parent, *E))
    return {FlowStep::Initialises, Parent, Variable};
  if (isa<LambdaExpr>(Parent))
    return {FlowStep::Captured, Parent};
  if (isa<ReturnStmt>(Parent))
    return {FlowStep::Returned, Parent};
  if (conditionOf(*Parent) == E)
    return {FlowStep::Tested, Parent};
  if (ignores(*Parent, *E) || isLoop(Parent) ||
      (!isa<Expr>(Parent) && isStatement(*E, Parents)))
    return {FlowStep::Dropped, Parent};
  if (isa<CallExpr, CXXConstructExpr>(Parent)) {
    const CallParts Call = partsOf(*Parent);
    return {FlowStep::Argument, Parent, nullptr, Call, Call.indexOf(*E)};
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent);
      Binary && Binary->isAssignmentOp() && Binary->getRHS() == E)
    return {FlowStep::Assigned, Parent};
  return {isa<Expr>(Parent) ? FlowStep::Operand : FlowStep::Unknown, Parent};
}

bool isIndexed(Occurrence Value, const UserCode &Code) {
  const Stmt *User =
      Value.In ? consumerOf(*Value.Site, Code.parents(*Value.In)) : nullptr;
  const auto *Operator = dyn_cast_if_present<CXXOperatorCallExpr>(User);
  return isa_and_present<ArraySubscriptExpr>(User) ||
         (Operator && Operator->getOperator() == OO_Subscript);
}

} // namespace clang::cutidy
