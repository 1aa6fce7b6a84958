//===- Enclosures.h - The tests and loops around all of a kernel's work ---===//

#ifndef CUTIDY_LIB_ANALYSIS_KERNEL_ENCLOSURES_H
#define CUTIDY_LIB_ANALYSIS_KERNEL_ENCLOSURES_H

#include "cutidy/Analysis/Kernel/Polynomial.h"

namespace clang::cutidy {

/// `for (i = Start; i < bound; i += Step)`
struct StrideLoop {
  const Expr *StartSite;
  const Expr *StepSite;
  Polynomial Start;
  Polynomial Step;

  /// Whether the blocks of the grid share out its turns along \p A.
  bool isOverGrid(Axis A) const;
  /// Whether the threads of a block share out its turns along \p A.
  bool isOverBlock(Axis A) const;
};

/// What holds wherever a kernel touches memory or calls a function.
struct Enclosures {
  /// Each of these is negative.
  std::vector<Polynomial> Negative;
  /// Whether a loop of that kind is running.
  std::array<bool, 3> InGridLoop = {};
  std::array<bool, 3> InBlockLoop = {};
  /// Every stride loop that was seen.
  std::vector<StrideLoop> Loops;
};

Enclosures findEnclosures(const FunctionDecl &Kernel, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_KERNEL_ENCLOSURES_H
