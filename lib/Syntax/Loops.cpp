//===- Loops.cpp - Loops, their counters and jumps ------------------------===//

#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cutidy {

LoopParts::LoopParts(const Stmt &Loop) {
  if (const auto *While = dyn_cast<WhileStmt>(&Loop)) {
    Head = While->getConditionVariableDeclStmt();
    Condition = While->getCond();
    Body = While->getBody();
  } else if (const auto *Do = dyn_cast<DoStmt>(&Loop)) {
    Body = Do->getBody();
    FinalCondition = Do->getCond();
  } else if (const auto *For = dyn_cast<ForStmt>(&Loop)) {
    Setup = {For->getInit()};
    Head = For->getConditionVariableDeclStmt();
    Condition = For->getCond();
    Body = For->getBody();
    Increment = For->getInc();
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop)) {
    Setup = {Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()};
    Condition = Range->getCond();
    Element = Range->getLoopVarStmt();
    Body = Range->getBody();
    Increment = Range->getInc();
  }
}

bool isLoop(const Stmt *S) {
  return isa_and_present<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(S);
}

bool runsOnce(const Stmt &S) {
  const auto *Do = dyn_cast<DoStmt>(&S);
  const Expr *Test = Do ? Do->getCond()->IgnoreParenImpCasts() : nullptr;
  if (const auto *Flag = dyn_cast_if_present<CXXBoolLiteralExpr>(Test))
    return !Flag->getValue();
  const auto *Number = dyn_cast_if_present<IntegerLiteral>(Test);
  return Number && Number->getValue().isZero();
}

const Expr *conditionOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return Switch->getCond();
  const LoopParts Loop(S);
  return Loop.Condition ? Loop.Condition : Loop.FinalCondition;
}

std::optional<CounterStep> counterStepOf(const Stmt *S) {
  const auto Step = [](const Expr *Target, const Expr *By,
                       bool Subtracts) -> std::optional<CounterStep> {
    if (const VarDecl *Counter = variableOf(Target))
      return CounterStep{Counter, By, Subtracts};
    return std::nullopt;
  };
  if (const auto *Unary = dyn_cast_if_present<UnaryOperator>(S);
      Unary && Unary->isIncrementDecrementOp())
    return Step(Unary->getSubExpr(), nullptr, Unary->isDecrementOp());
  const auto *Update = dyn_cast_if_present<BinaryOperator>(S);
  if (!Update)
    return std::nullopt;
  const Expr *Target = Update->getLHS();
  const BinaryOperatorKind Kind = Update->getOpcode();
  if (Kind == BO_AddAssign || Kind == BO_SubAssign)
    return Step(Target, Update->getRHS(), Kind == BO_SubAssign);
  const auto *Sum =
      dyn_cast<BinaryOperator>(Update->getRHS()->IgnoreParenImpCasts());
  if (Kind != BO_Assign || !Sum || !Sum->isAdditiveOp())
    return std::nullopt;
  if (variableOf(Sum->getLHS()) == variableOf(Target))
    return Step(Target, Sum->getRHS(), Sum->getOpcode() == BO_Sub);
  if (variableOf(Sum->getRHS()) == variableOf(Target) &&
      Sum->getOpcode() == BO_Add)
    return Step(Target, Sum->getLHS(), /*Subtracts=*/false);
  return std::nullopt;
}

Exits exitsOf(const Stmt *Root) {
  struct Item {
    const Stmt *S;
    bool InLoop, InSwitch;
  };
  Exits Found;
  for (SmallVector<Item> Pending = {{Root, false, false}}; !Pending.empty();) {
    const auto [S, InLoop, InSwitch] = Pending.pop_back_val();
    if (!S || isa<LambdaExpr>(S))
      continue;
    Found.Breaks |= isa<BreakStmt>(S) && !InLoop && !InSwitch;
    Found.Continues |= isa<ContinueStmt>(S) && !InLoop;
    Found.Leaves |= isa<ReturnStmt, GotoStmt, IndirectGotoStmt>(S);
    Found.HasLabel |= isa<LabelStmt>(S) || (isa<SwitchCase>(S) && !InSwitch);
    for (const Stmt *Child : S->children())
      Pending.push_back(
          {Child, InLoop || isLoop(S), InSwitch || isa<SwitchStmt>(S)});
  }
  return Found;
}

} // namespace clang::cutidy
