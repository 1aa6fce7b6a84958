//===- Valarray.h - Arithmetic on whole valarrays -------------------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_VALARRAY_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_VALARRAY_H

#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy::array_literal {

/// Whether \p E is an operator or a math function that is applied to each
/// element of a `valarray`.
bool isElementwise(const Expr &E);

/// The operand of \p E if that is `x.sum()`, `x.min()` or `x.max()`.
const Expr *reducedBy(const Expr &E);

/// Whether \p E assigns to each element, as `v *= 2` and `v = a + b` do.
bool isElementwiseAssignment(const Expr &E);

/// What uses the arithmetic that \p Array takes part in: a reduction, an
/// assignment, a constructor, or anything else. Null if it takes part in none.
const Expr *arithmeticAround(const Expr &Array, const ParentMap &Parents);

/// The arrays that \p Arithmetic works on.
SmallVector<const Expr *> arraysIn(const Expr &Arithmetic);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_VALARRAY_H
