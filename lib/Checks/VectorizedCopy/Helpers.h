//===- Helpers.h - The standard library inside an algorithm's arguments ---===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_HELPERS_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_HELPERS_H

#include "AlgorithmCall.h"
#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::vectorized_copy {

/// A function or type that goes with the algorithms, such as `std::begin` or
/// `std::plus`, and that libcu++ has too.
struct Helper {
  StringRef Name;
  /// Its name within `cuda::std`.
  StringRef Twin;
  StringRef Header;
  /// Whether an expression that uses the twin instead has the same type.
  bool KeepsType = false;
  /// The operator that it applies.
  StringRef Symbol = "";
};

/// Null if \p D is not a helper.
const Helper *helperFor(const Decl *D);

/// A place that names a helper which device code cannot use.
struct HelperUse {
  const Helper *What;
  /// The name with its qualifier.
  SourceRange Name;
};

/// The uses in \p Root, and in the declarations of the functors that it names.
SmallVector<HelperUse> findHelperUses(const Stmt &Root, Analyses &Unit);

/// Refuses \p F if a loop would be as host-only as \p Call is, even with its
/// helpers replaced.
void refuseHostOnlyOperands(Fix &F, const AlgorithmCall &Call, Analyses &Unit);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_HELPERS_H
