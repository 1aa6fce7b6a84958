//===- LoopBounds.cpp - How often a loop can run at most ------------------===//

#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"

namespace clang::cutidy {

std::optional<int64_t> constantValue(const Expr &E, const ASTContext &Context) {
  if (E.isValueDependent() || !E.getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  const std::optional<llvm::APSInt> Value = E.getIntegerConstantExpr(Context);
  return Value ? Value->tryExtValue() : std::nullopt;
}

SmallVector<const Expr *> conjunctsOf(const Expr *Condition) {
  SmallVector<const Expr *> Conjuncts;
  while (Condition) {
    Condition = Condition->IgnoreImplicit()->IgnoreParens();
    const auto *And = dyn_cast<BinaryOperator>(Condition);
    const bool Splits = And && And->getOpcode() == BO_LAnd;
    Conjuncts.push_back(Splits ? And->getRHS()->IgnoreParens() : Condition);
    Condition = Splits ? And->getLHS() : nullptr;
  }
  return Conjuncts;
}

const VarDecl *namedVariable(const Expr *E) {
  const auto *Name =
      dyn_cast_if_present<DeclRefExpr>(E ? E->IgnoreParenImpCasts() : nullptr);
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

static std::optional<LoopBound> boundOfRange(const Expr &Range,
                                             const ASTContext &Context) {
  const Expr *Source = Range.IgnoreImplicit();
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(Source))
    Source = List->getSubExpr();
  if (const auto *Array = Context.getAsConstantArrayType(Source->getType()))
    return LoopBound{Array->getZExtSize(), nullptr, {&Range}};
  const auto *Class = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      Source->getType()->getAsCXXRecordDecl());
  if (!isNamed(Class, "std::array") && !isNamed(Class, "cuda::std::array") &&
      !isNamed(Class, "cuda::std::inplace_vector"))
    return std::nullopt;
  return LoopBound{Class->getTemplateArgs()[1].getAsIntegral().getZExtValue(),
                   nullptr,
                   {&Range}};
}

/// What \p Increment adds to \p Counter, or 0 if that is not a constant.
static int64_t stepOf(const Expr *Increment, const VarDecl &Counter) {
  if (const auto *Unary = dyn_cast_if_present<UnaryOperator>(Increment);
      Unary && namedVariable(Unary->getSubExpr()) == &Counter)
    return Unary->isIncrementOp() - Unary->isDecrementOp();
  const auto *Update = dyn_cast_if_present<CompoundAssignOperator>(Increment);
  if (!Update || namedVariable(Update->getLHS()) != &Counter)
    return 0;
  const int Sign = (Update->getOpcode() == BO_AddAssign) -
                   (Update->getOpcode() == BO_SubAssign);
  return Sign *
         constantValue(*Update->getRHS(), Counter.getASTContext()).value_or(0);
}

static std::optional<LoopBound> boundOfCounter(const VarDecl &Counter,
                                               int64_t Step, const Expr &Test) {
  const ASTContext &Context = Counter.getASTContext();
  const auto *Comparison = dyn_cast<BinaryOperator>(&Test);
  if (!Comparison || namedVariable(Comparison->getLHS()) != &Counter)
    return std::nullopt;
  const Expr &Limit = *Comparison->getRHS();
  const std::optional<int64_t> First =
      constantValue(*Counter.getInit(), Context);
  const std::optional<int64_t> Last = constantValue(Limit, Context);
  if (!First || !Last || !llvm::isInt<32>(*First) || !llvm::isInt<32>(*Last) ||
      !llvm::isInt<32>(Step))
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
  const bool CountsToLimit = *First == 0 && Step == 1 && !IsInclusive;
  return LoopBound{static_cast<uint64_t>(Count),
                   CountsToLimit && Count > 0 ? &Limit : nullptr,
                   {Counter.getInit(), &Limit}};
}

/// The variable that only the increment of \p For changes, and its step.
static std::pair<const VarDecl *, int64_t> counterOf(const ForStmt *For,
                                                     ASTContext &Context) {
  const auto *Start =
      For ? dyn_cast_if_present<DeclStmt>(For->getInit()) : nullptr;
  if (!Start || !For->getCond())
    return {};
  for (const Decl *D : Start->decls()) {
    const auto *Counter = dyn_cast<VarDecl>(D);
    if (!Counter || !Counter->hasInit() || !Counter->getType()->isIntegerType())
      continue;
    const int64_t Step = stepOf(For->getInc(), *Counter);
    if (Step != 0 &&
        !ExprMutationAnalyzer(*For->getBody(), Context).isMutated(Counter) &&
        !ExprMutationAnalyzer(*For->getCond(), Context).isMutated(Counter))
      return {Counter, Step};
  }
  return {};
}

const Expr *rangeCountedBy(const Stmt &Loop, Analyses &Unit) {
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return Range->getRangeInit();
  ASTContext &Context = Unit.getASTContext();
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const auto [Counter, Step] = counterOf(For, Context);
  if (Step != 1 || Context.getIntWidth(Counter->getType()) < 32 ||
      constantValue(*Counter->getInit(), Context).value_or(-1) < 0)
    return nullptr;
  for (const Expr *Test : conjunctsOf(For->getCond())) {
    const auto *Less = dyn_cast<BinaryOperator>(Test);
    if (!Less || Less->getOpcode() != BO_LT ||
        namedVariable(Less->getLHS()) != Counter)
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
  ASTContext &Context = Unit.getASTContext();
  const auto *For = dyn_cast<ForStmt>(&Loop);
  if (const auto [Counter, Step] = counterOf(For, Context); Counter)
    for (const Expr *Test : conjunctsOf(For->getCond()))
      if (std::optional<LoopBound> Bound =
              boundOfCounter(*Counter, Step, *Test))
        return Bound;
  const Expr *Range = rangeCountedBy(Loop, Unit);
  return Range ? boundOfRange(*Range, Context) : std::nullopt;
}

} // namespace clang::cutidy
