//===- Parents.h - What stands around a node ------------------------------===//

#ifndef CUTIDY_SYNTAX_PARENTS_H
#define CUTIDY_SYNTAX_PARENTS_H

#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy {

/// \p S with all around it that only hands it on: parentheses, implicit nodes
/// and attributes.
const Stmt &outermostForm(const Stmt &S, const ParentMap &Parents);

/// The parent of that form. Null for a whole member initialiser.
const Stmt *consumerOf(const Stmt &S, const ParentMap &Parents);

/// The variable of \p Parent, a declaration or a lambda, whose initialiser is
/// \p Init. Null if there is none.
const VarDecl *variableInitializedBy(const Stmt *Parent, const Expr &Init);

/// Whether \p S stands where any statement may: in a block, after a label, or
/// as the body of a loop or a branch. Implicit nodes and parentheses around an
/// expression are ignored.
bool isStatement(const Stmt &S, const ParentMap &Parents);

/// The innermost `isStatement` node that is or holds \p S. Null if there is
/// none, as in a member initialiser.
const Stmt *enclosingStatement(const Stmt &S, const ParentMap &Parents);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_PARENTS_H
