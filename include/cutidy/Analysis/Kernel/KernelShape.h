//===- KernelShape.h - How a kernel depends on the shape of its launch ----===//

#ifndef CUTIDY_ANALYSIS_KERNEL_KERNELSHAPE_H
#define CUTIDY_ANALYSIS_KERNEL_KERNELSHAPE_H

#include "cutidy/Analysis/Kernel/Polynomial.h"
#include "cutidy/Analysis/Launch/LaunchValues.h"

namespace clang::cutidy {

/// A bounds test that all the work of a kernel is under. A thread works only if
/// `Thread * threadIdx + (Block + BlockOfThreads * blockDim) * blockIdx` is
/// less than `Bound`. No coefficient is negative.
struct Guard {
  double Thread = 0;
  double Block = 0;
  double BlockOfThreads = 0;
  Polynomial Bound;

  bool testsBlock() const { return Block != 0 || BlockOfThreads != 0; }
};

/// The dependence along one axis.
struct AxisShape {
  /// Only a thread's index in the whole grid and the total number of threads
  /// matter, not how they are cut into blocks.
  bool IsGlobal = false;
  /// It would be global if these, which all have the value `Pitch`, were
  /// `blockDim`.
  SmallVector<const Expr *, 1> PitchSites;
  double Pitch = 0;
  /// A stride loop makes any number of blocks do the same work.
  bool StridesOverGrid = false;
  /// A stride loop makes any number of threads in a block do the same work.
  bool StridesOverBlock = false;
  /// Whether something depends on the block, and not on the thread in it.
  bool UsesBlockAlone = false;
  SmallVector<Guard, 1> Guards;
};

using KernelShape = std::array<AxisShape, 3>;

/// Classifies kernels. The answers cover `KernelBody::Uses` and so hold only as
/// far as the body has no `Obstacle`.
class KernelShapes {
public:
  explicit KernelShapes(Analyses &Unit) : Unit(Unit) {}

  const KernelShape &of(const FunctionDecl &Kernel);

private:
  Analyses &Unit;
  llvm::DenseMap<const FunctionDecl *, std::unique_ptr<KernelShape>> Cache;
};

/// The bound of \p G with the arguments of \p Instance, or null if it depends
/// on more than those.
const Term *boundOf(const Guard &G, const LaunchInstance &Instance,
                    Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_KERNEL_KERNELSHAPE_H
