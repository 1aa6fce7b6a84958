//===- LoopBounds.cpp - How often a loop can run at most ------------------===//

#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cutidy {

static std::optional<LoopBound> boundOfRange(const Expr &Range) {
  const Expr *Source = Range.IgnoreImplicit();
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(Source))
    Source = List->getSubExpr();
  if (const std::optional<uint64_t> Length = arrayLengthOf(Source->getType()))
    return LoopBound{*Length, nullptr, {&Range}};
  const auto *Class = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      classOf(Source->getType()));
  if (containerKindOf(Class) != ContainerKind::InplaceVector)
    return std::nullopt;
  return LoopBound{Class->getTemplateArgs()[1].getAsIntegral().getZExtValue(),
                   nullptr,
                   {&Range}};
}

static std::optional<LoopBound> boundOfCounter(const VarDecl &Counter,
                                               int64_t Step, const Expr &Test) {
  const ASTContext &Context = Counter.getASTContext();
  const auto *Comparison = dyn_cast<BinaryOperator>(&Test);
  if (!Comparison || variableOf(Comparison->getLHS()) != &Counter)
    return std::nullopt;
  const Expr &Limit = *Comparison->getRHS();
  const std::optional<int64_t> First =
      constantValue(*Counter.getInit(), Context);
  const std::optional<int64_t> Last = constantValue(Limit, Context);
  if (!First || !Last || !llvm::isInt<32>(*First) || !llvm::isInt<32>(*Last))
    return std::nullopt;

  const BinaryOperatorKind Kind = Comparison->getOpcode();
  const bool IsInclusive = Kind == (Step > 0 ? BO_LE : BO_GE);
  const int64_t Stride = std::abs(Step);
  const int64_t Distance =
      (Step > 0 ? *Last - *First : *First - *Last) + IsInclusive;
  const bool MeetsLimit =
      Kind == BO_NE && Distance >= 0 && Distance % Stride == 0;
  if (!IsInclusive && !MeetsLimit && Kind != (Step > 0 ? BO_LT : BO_GT))
    return std::nullopt;
  const int64_t Count = Distance <= 0 ? 0 : (Distance + Stride - 1) / Stride;

  // A counter that wraps around on its last step starts all over.
  const int64_t Final = *First + Count * Step;
  const unsigned Width = Context.getIntWidth(Counter.getType());
  const bool IsUnsigned = Counter.getType()->isUnsignedIntegerType();
  if ((Final < 0 && (IsUnsigned || Limit.getType()->isUnsignedIntegerType())) ||
      !(IsUnsigned ? llvm::isUIntN(Width, Final) : llvm::isIntN(Width, Final)))
    return std::nullopt;
  const bool CountsToLimit =
      *First == IsInclusive && Step == 1 &&
      isa<IntegerLiteral>(Counter.getInit()->IgnoreImpCasts());
  return LoopBound{static_cast<uint64_t>(Count),
                   CountsToLimit && Count > 0 ? &Limit : nullptr,
                   {Counter.getInit(), &Limit}};
}

/// The variable that only the increment of \p For changes, and its step.
static std::pair<const VarDecl *, int64_t> counterOf(const ForStmt *For,
                                                     Analyses &Unit) {
  const auto *Start =
      For ? dyn_cast_if_present<DeclStmt>(For->getInit()) : nullptr;
  const std::optional<CounterStep> Step =
      Start ? counterStepOf(For->getInc()) : std::nullopt;
  if (!Step || !For->getCond())
    return {};
  const VarDecl &Counter = *Step->Counter;
  const int64_t Stride =
      Step->By ? constantValue(*Step->By, Unit.getASTContext()).value_or(0) : 1;
  if (Stride == 0 || !llvm::isInt<32>(Stride) ||
      !llvm::is_contained(Start->decls(), &Counter) || !Counter.hasInit() ||
      !Counter.getType()->isIntegerType() ||
      countChanges(Counter, Unit.get<UserCode>()) != 1)
    return {};
  return {&Counter, Step->Subtracts ? -Stride : Stride};
}

const Expr *rangeCountedBy(const Stmt &Loop, Analyses &Unit) {
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return Range->getRangeInit();
  ASTContext &Context = Unit.getASTContext();
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const auto [Counter, Step] = counterOf(For, Unit);
  if (Step != 1 || Context.getIntWidth(Counter->getType()) < 32 ||
      constantValue(*Counter->getInit(), Context).value_or(-1) < 0)
    return nullptr;
  for (const Expr *Test : conjunctsOf(For->getCond())) {
    const auto *Less = dyn_cast<BinaryOperator>(Test);
    if (!Less || Less->getOpcode() != BO_LT ||
        variableOf(Less->getLHS()) != Counter)
      continue;
    const auto *Size =
        dyn_cast<CXXMemberCallExpr>(Less->getRHS()->IgnoreParenCasts());
    if (Size && Size->getMethodDecl() &&
        Size->getMethodDecl()->getNameAsString() == "size")
      return Size->getImplicitObjectArgument();
  }
  return nullptr;
}

std::optional<LoopBound> boundOf(const Stmt &Loop, Analyses &Unit) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  if (const auto [Counter, Step] = counterOf(For, Unit); Counter)
    for (const Expr *Test : conjunctsOf(For->getCond()))
      if (std::optional<LoopBound> Bound =
              boundOfCounter(*Counter, Step, *Test))
        return Bound;
  const Expr *Range = rangeCountedBy(Loop, Unit);
  return Range ? boundOfRange(*Range) : std::nullopt;
}

} // namespace clang::cutidy
