//===- Calls.cpp - The parts of a call, however it is written -------------===//

#include "cutidy/Syntax/Calls.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

int CallParts::indexOf(const Expr &Operand) const {
  const auto *Found = llvm::find(Arguments, &Operand);
  return Found == Arguments.end() ? -1 : Found - Arguments.begin();
}

CallParts partsOf(const Stmt &S) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return {Construct->getConstructor(),
            nullptr,
            {Construct->getArgs(), Construct->getNumArgs()}};
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call)
    return {};
  CallParts Parts = {
      Call->getDirectCallee(), nullptr, {Call->getArgs(), Call->getNumArgs()}};
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Parts.Callee);
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
    Parts.Object = Member->getImplicitObjectArgument();
  else if (Method && isa<CXXOperatorCallExpr>(Call) &&
           !Method->isExplicitObjectMemberFunction())
    Parts.Object = Parts.Arguments.consume_front();
  return Parts;
}

const DeclRefExpr *calleeName(const CallExpr &Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Operator && Operator->getOperator() != OO_Call)
    return nullptr;
  const Expr *Callee = Operator ? Call.getArg(0) : Call.getCallee();
  const auto *Name = dyn_cast<DeclRefExpr>(Callee->IgnoreParenImpCasts());
  return Name && Name->getDecl()->getIdentifier() ? Name : nullptr;
}

} // namespace clang::cutidy
