//===- Helpers.h - Small functions that a fix adds to a file --------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_HELPERS_H
#define CUTIDY_LIB_CHECKS_SHARED_HELPERS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy {

enum class TrapHelper {
  /// `trapUnless(condition)`, which does nothing on the host.
  TrapUnless,
  /// `checkedAt(container, index)` for `container.at(index)`.
  CheckedAt,
  /// `checkedTest(bits, index)` for `bits.test(index)`.
  CheckedTest,
  /// `checkedValue(optional)` for `optional.value()`.
  CheckedValue,
  /// `checkedGet<T>(variant)` for `std::get<T>(variant)`.
  CheckedGetByType,
  /// `checkedGetAt<I>(variant)` for `std::get<I>(variant)`.
  CheckedGetByIndex,
};

/// Makes sure that \p Which can be called at \p User, and returns its name.
std::string provideHelper(Fix &F, TrapHelper Which, SourceLocation User,
                          Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_HELPERS_H
