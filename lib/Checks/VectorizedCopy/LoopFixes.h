//===- LoopFixes.h - Chooses one fix for all the calls that share a text --===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPFIXES_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPFIXES_H

#include "Operands.h"
#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::cutidy::vectorized_copy {

/// A call in a template or a macro is many calls, on the host and the device.
/// Their fix is the plainest form that comes out the same for all of them.
class LoopFixes {
public:
  explicit LoopFixes(Analyses &Unit);

  /// The fix for \p Call in \p In, of an algorithm or of the runtime.
  Fix fixFor(const CallExpr &Call, const FunctionDecl &In);

private:
  struct Site {
    const CallExpr *Call;
    const FunctionDecl *In;
  };

  SourceLocation textOf(const CallExpr &Call) const;
  Fix newFix() const;
  Fix fixAlgorithm(ArrayRef<Site> Sites);
  Fix fixRuntimeCall(ArrayRef<Site> Sites);
  std::optional<Fix> tryStatements(ArrayRef<AlgorithmCall> Calls,
                                   Generality Level);
  Fix tryLambda(ArrayRef<AlgorithmCall> Calls, Generality Level);

  Analyses &Unit;
  /// Calls and fixes, by where the callee's name is written.
  llvm::DenseMap<SourceLocation, SmallVector<Site, 1>> SitesByText;
  llvm::DenseMap<SourceLocation, Fix> Fixes;
  /// The names that earlier fixes have taken, by the function's location.
  llvm::DenseMap<SourceLocation, FreshNames> Names;
};

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPFIXES_H
