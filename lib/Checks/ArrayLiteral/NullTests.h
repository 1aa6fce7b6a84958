//===- NullTests.h - Removing the tests of a pointer that cannot be null --===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_NULLTESTS_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_NULLTESTS_H

#include "cutidy/Edit/Fix.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy::array_literal {

/// An expression whose value is known once a pointer cannot be null.
struct NullTest {
  const Expr *Test;
  bool Value;
};

/// The largest such expression around \p Use, which names the pointer.
std::optional<NullTest>
nullTestAround(const Expr &Use, const ParentMap &Parents, ASTContext &Context);

/// Folds \p Known into the code around it. Returns the statement or expression
/// that is gone with it.
const Stmt *foldNullTest(Fix &F, NullTest Known, const ParentMap &Parents);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_NULLTESTS_H
