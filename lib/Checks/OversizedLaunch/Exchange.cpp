//===- Exchange.cpp - A grid and a block the wrong way round --------------===//

#include "ConfigEditor.h"
#include "Fixes.h"
#include "cutidy/Analysis/Kernel/KernelShape.h"
#include "cutidy/Analysis/Launch/BlockSizes.h"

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

/// Whether a kernel that tells only blocks apart is given a single block.
static bool indexesByBlockAlone(const WrittenLaunch &L, const Extents &Grid) {
  return Grid == Extents{1, 1, 1} && !L.blockObstacle() &&
         llvm::all_of(Axes, [&](Axis A) {
           return !L.uses(Builtin::ThreadIdx, A) &&
                  !L.uses(Builtin::BlockDim, A) &&
                  (L.uses(Builtin::BlockIdx, A) ||
                   L.range(&LaunchInstance::Block, A).is(1));
         });
}

/// Whether the kernel's rows, as in `blockIdx.x * width + threadIdx.x`, are as
/// long as the grid. They overlap unless that is the size of the block.
static bool hasRowsOfGridSize(const WrittenLaunch &L, const Extents &Grid) {
  if (L.blockObstacle() || Grid[0] == 1 || Grid[1] * Grid[2] != 1)
    return false;
  return llvm::all_of(L.instances(), [&](const LaunchInstance *I) {
    PolynomialReader Reader(L.Unit);
    bool Found = false;
    forEach<BinaryOperator>(*I->Kernel, [&](const BinaryOperator &Sum) {
      const Polynomial Index = Reader.read(Sum);
      if (Index.factorOf(Atom::of(Builtin::ThreadIdx, 0)) != Polynomial(1))
        return;
      const Term *Width =
          boundOf({.Bound = Index.factorOf(Atom::of(Builtin::BlockIdx, 0))}, *I,
                  L.Unit);
      Found |=
          Width && Scenario().range(Width).is(static_cast<double>(Grid[0]));
    });
    return Found;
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
  Fix F(Context, "exchange the grid and the block");
  ConfigEditor(L, F).exchangeGridAndBlock();
  if (indexesByBlockAlone(L, Block) || hasRowsOfGridSize(L, Block))
    return F;

  const uint64_t Threads = Block[0] * Block[1] * Block[2];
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
  return F;
}

} // namespace clang::cutidy::oversized_launch
