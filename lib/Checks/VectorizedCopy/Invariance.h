//===- Invariance.h - Arguments that a loop may repeat --------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_INVARIANCE_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_INVARIANCE_H

#include "AlgorithmCall.h"
#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy::vectorized_copy {

/// An algorithm evaluates each argument once. Its loop can do without a
/// variable for an argument that has no effects, and reads nothing that a store
/// through an iterator, a functor or another argument could change.
class Invariance {
public:
  Invariance(const AlgorithmCall &Call, const UserCode &User)
      : Call(Call), User(User) {}

  bool hasFixedValue(const Expr &E) const;

  /// Whether \p E always designates the same object.
  bool hasFixedAddress(const Expr &E) const;

private:
  bool hasFixedContents(const Expr &E) const;
  bool isFixed(const VarDecl &Variable) const;
  bool mayChangeInCall(const Reference &Ref, const VarDecl &Variable) const;

  const AlgorithmCall &Call;
  const UserCode &User;
};

/// Whether \p Type is a built-in array or an `array` class.
bool isArray(QualType Type);

/// `c` and "begin" for `c.begin()` and `std::begin(c)`, and so on.
struct ContainerQuery {
  const Expr *Container;
  StringRef Name;
};

/// Matches a query of an `isArray`. The answer depends only on where that is.
std::optional<ContainerQuery> matchArrayQuery(const Expr &E);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_INVARIANCE_H
