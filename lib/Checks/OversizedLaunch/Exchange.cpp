//===- Exchange.cpp - A grid and a block the wrong way round --------------===//

#include "ConfigEditor.h"
#include "Fixes.h"
#include "cutidy/Analysis/Kernel/KernelShape.h"
#include "cutidy/Analysis/Launch/BlockSizes.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/SetOperations.h"

namespace clang::cutidy::oversized_launch {

/// Whether \p Size is computed by dividing by \p Divisor.
static bool isQuotientBy(const Term *Size, const Term *Divisor,
                         const Scenario &When) {
  bool Found = false;
  When.forEachLiveTerm(Size, [&](const Term &T) {
    Found |= T.is(Operator::Div) && T.Operands[1]->Plain == Divisor->Plain;
  });
  return Found;
}

/// Whether a kernel that tells only blocks apart is given a single block, whose
/// threads would all do the same.
static bool indexesByBlockAlone(const WrittenLaunch &L, const Extents &Grid) {
  return Grid == Extents{1, 1, 1} && !L.blockObstacle() &&
         llvm::none_of(
             L.kernels(),
             [&](const FunctionDecl *Kernel) {
               return L.Unit.get<KernelBodies>().of(*Kernel).UsesAtomics;
             }) &&
         llvm::all_of(Axes, [&](Axis A) {
           return !L.uses(Builtin::ThreadIdx, A) &&
                  !L.uses(Builtin::BlockDim, A) &&
                  (L.uses(Builtin::BlockIdx, A) ||
                   L.range(&LaunchInstance::Block, A).is(1));
         });
}

using Origins = llvm::SmallDenseSet<SourceLocation>;

/// Adds the places where the numbers behind \p Value are written.
static void addOrigins(const Term *Value, const SourceManager &SM,
                       Origins &Places) {
  forEachTerm(Value, [&](const Term &T) {
    if (T.What == Term::Kind::Number && T.Site)
      Places.insert(SM.getSpellingLoc(T.Site->getExprLoc()));
    return true;
  });
}

static void addOrigins(const Stmt *S, const LaunchInstance &I,
                       Origins &Places) {
  const SourceManager &SM = I.Kernel->getASTContext().getSourceManager();
  forEach<Expr>(S, [&](const Expr &E) {
    const VarDecl *Variable = isa<DeclRefExpr>(E) ? variableOf(&E) : nullptr;
    const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(Variable);
    if (!isa<DeclRefExpr, IntegerLiteral>(E) ||
        !Places.insert(SM.getSpellingLoc(E.getExprLoc())).second)
      return;
    if (Parameter && Parameter->getFunctionScopeIndex() < I.Arguments.size())
      addOrigins(I.Arguments[Parameter->getFunctionScopeIndex()], SM, Places);
    else if (Variable)
      addOrigins(Variable->getAnyInitializer(), I, Places);
  });
}

/// Whether all rows of the kernel, as in `blockIdx.x * width + threadIdx.x`,
/// take their length from where the grid does. Two equal numbers are not
/// enough.
static bool hasRowsOfGridSize(const WrittenLaunch &L, const Extents &Grid) {
  if (L.blockObstacle() || Grid[0] == 1 || Grid[1] * Grid[2] != 1)
    return false;
  return llvm::all_of(L.instances(), [&](const LaunchInstance *I) {
    Origins OfGrid;
    addOrigins(I->Grid[0], L.Unit.getASTContext().getSourceManager(), OfGrid);
    PolynomialReader Reader(L.Unit);
    unsigned Rows = 0, Matching = 0;
    forEach<BinaryOperator>(*I->Kernel, [&](const BinaryOperator &Sum) {
      const Polynomial Index = Reader.read(Sum);
      if (Index.factorOf(Atom::of(Builtin::ThreadIdx, 0)) != Polynomial(1) ||
          !Index.mentions(Builtin::BlockIdx, 0))
        return;
      const Term *Width =
          boundOf({.Bound = Index.factorOf(Atom::of(Builtin::BlockIdx, 0))}, *I,
                  L.Unit);
      Origins OfWidth;
      addOrigins(&Sum, *I, OfWidth);
      ++Rows;
      Matching += Width &&
                  Scenario().range(Width).is(static_cast<double>(Grid[0])) &&
                  llvm::set_intersects(OfGrid, OfWidth);
    });
    return Rows && Matching == Rows;
  });
}

std::optional<Fix> exchangeOperands(const WrittenLaunch &L,
                                    const Violation &V) {
  Extents Block;
  for (Axis A : Axes) {
    const Interval Grid = L.range(&LaunchInstance::Grid, A);
    if (!Grid.isExact() || L.range(&LaunchInstance::Block, A).Min >
                               static_cast<double>(MaxGrid[A]))
      return std::nullopt;
    Block[A] = static_cast<uint64_t>(Grid.Min);
  }
  if (!isValidBlock(Block, L.maxThreads()))
    return std::nullopt;
  const ASTContext &Context = L.Unit.getASTContext();
  Fix F(Context, "exchange the grid and the block",
        {Precondition::Work, Precondition::Resources});
  ConfigEditor(L, F).exchangeGridAndBlock();
  const uint64_t Threads = Block[0] * Block[1] * Block[2];
  L.showRegisters(F, Threads);
  if (indexesByBlockAlone(L, Block) || hasRowsOfGridSize(L, Block)) {
    F.shown(Precondition::Work);
    return F;
  }
  if (Threads % WarpSize != 0 ||
      !isQuotientBy(V.Instance->Block[0], V.Instance->Grid[0], V.When))
    return std::nullopt;

  // The number of threads stays the same, which is all that a global index
  // sees.
  const auto IsGlobal = [&](Axis A) {
    return L.allShapes(A, [&](const AxisShape &S) {
      return S.IsGlobal || S.Pitch == static_cast<double>(Block[A]);
    });
  };
  if (L.blockObstacle() || !llvm::all_of(Axes, IsGlobal))
    F.assume("the kernel was written for blocks of " + Twine(Threads) +
             " threads");
  F.shown(Precondition::Work);
  return F;
}

} // namespace clang::cutidy::oversized_launch
