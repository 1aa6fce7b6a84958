//===- Retune.cpp - Lowering the constant behind a block ------------------===//
//
//   const int threads = 2048;
//   scale<<<(n + threads - 1) / threads, threads>>>(data, n);
//
// Splitting the block mends this too, but leaves the wrong number standing.
//
//===----------------------------------------------------------------------===//

#include "Fixes.h"
#include "cutidy/Analysis/Kernel/KernelShape.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Matchers.h"

namespace clang::cutidy::oversized_launch {

/// (n + threads - 1) / threads
static matchers::StatementMatcher ceilingDivisionBy(const VarDecl &Threads) {
  using namespace matchers;
  const auto Divisor =
      ignoringParenImpCasts(declRefExpr(to(equalsNode(&Threads))));
  const auto Sum = binaryOperator(hasOperatorName("+"), hasRHS(Divisor));
  const auto Dividend =
      binaryOperator(hasOperatorName("-"), hasLHS(ignoringImpCasts(Sum)),
                     hasRHS(ignoringImpCasts(integerLiteral(equals(1)))));
  return binaryOperator(hasOperatorName("/"),
                        hasLHS(ignoringParenImpCasts(Dividend)),
                        hasRHS(Divisor));
}

/// The `n` of such a division.
static const Term &countIn(const Term *Blocks) {
  for (Operator Op : {Operator::Div, Operator::Sub, Operator::Add}) {
    while (Blocks->Operands[0] && !Blocks->is(Op))
      Blocks = Blocks->Operands[0];
    if (Blocks->is(Op))
      Blocks = Blocks->Operands[0];
  }
  return *Blocks->Plain;
}

/// Whether the kernel of \p I does the same with any number of threads that is
/// at least the `n` from which the grid is computed.
static bool needsOnlyEnoughThreads(const LaunchInstance &I, Analyses &Unit) {
  const AxisShape &Shape = Unit.get<KernelShapes>().of(*I.Kernel)[0];
  const auto StopsAtCount = [&](const Guard &G) {
    const Term *Bound = boundOf(G, I, Unit);
    return G.Thread == 1 && G.BlockOfThreads == 1 && G.Block == 0 && Bound &&
           Bound->Plain == &countIn(I.Grid[0]);
  };
  return Shape.IsGlobal &&
         (Shape.StridesOverGrid ||
          (!Unit.get<KernelBodies>().of(*I.Kernel).uses(Builtin::GridDim, 0) &&
           llvm::any_of(Shape.Guards, StopsAtCount)));
}

std::optional<Fix> retuneConstant(const WrittenLaunch &L) {
  ASTContext &Context = L.Unit.getASTContext();
  const auto &Code = L.Unit.get<UserCode>();
  const auto InitializerOf = [&](const VarDecl *Local, size_t Mentions) {
    return Local && Local->isLocalVarDecl() && Local->hasInit() &&
                   !Local->getType()->isReferenceType() &&
                   Code.referencesTo(*Local).size() == Mentions
               ? Local->getInit()->IgnoreUnlessSpelledInSource()
               : nullptr;
  };
  // The block and the division are all that may mention it.
  const VarDecl *Threads = variableOf(L.Site.Block);
  const auto *Literal =
      dyn_cast_if_present<IntegerLiteral>(InitializerOf(Threads, 3));
  if (!Literal || Literal->getLocation().isMacroID() ||
      !Threads->getType()->isIntegerType() || L.blockObstacle())
    return std::nullopt;
  const Expr *Blocks = InitializerOf(variableOf(L.Site.Grid), 1);
  if (!matchers::matchNode(ceilingDivisionBy(*Threads),
                           Blocks ? Blocks
                                  : L.Site.Grid->IgnoreUnlessSpelledInSource(),
                           Context) ||
      !llvm::all_of(L.instances(), [&](const LaunchInstance *I) {
        return needsOnlyEnoughThreads(*I, L.Unit);
      }))
    return std::nullopt;
  const std::string Size = std::to_string(L.blockBudgets().front());
  Fix F(Context, "use a block of " + Size + " threads, and let the grid follow",
        {Precondition::Uses, Precondition::Work, Precondition::Resources});
  F.shown(Precondition::Work);
  L.showRegisters(F, L.blockBudgets().front());
  // The suffix of a literal decides the type of the arithmetic around it.
  const std::string Old = F.text(*Literal);
  F.replace(Literal->getSourceRange(),
            Size + Old.substr(StringRef(Old).rtrim("uUlL").size()));
  needAllUses(F, *Threads, L.Unit);
  if (Blocks)
    needAllUses(F, *variableOf(L.Site.Grid), L.Unit);
  F.shown(Precondition::Uses);
  return F;
}

} // namespace clang::cutidy::oversized_launch
