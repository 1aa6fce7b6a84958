//===- Statements.h - Adding, replacing and removing statements -----------===//
//
// These keep the statement structure around the edit: an unbraced body gains
// braces when it needs them, and never loses its only statement.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_EDIT_STATEMENTS_H
#define CUTIDY_EDIT_STATEMENTS_H

#include "cutidy/Edit/Fix.h"
#include "cutidy/Edit/Snippet.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy {

/// Whether \p S stands where any statement may: in a block, after a label, or
/// as the body of a loop or a branch. Implicit nodes and parentheses around an
/// expression are ignored.
bool isStatement(const Stmt &S, const ParentMap &Parents);

/// The innermost `isStatement` node that is or holds \p S. Null if there is
/// none, as in a member initialiser.
const Stmt *enclosingStatement(const Stmt &S, const ParentMap &Parents);

/// Replaces the statement \p S and its semicolon. What \p Code declares stays
/// in scope afterwards only if \p S is directly in a block.
void replaceStatement(Fix &F, const Stmt &S, const ParentMap &Parents,
                      const Snippet &Code);

/// Runs \p Code just before the statement \p S, whenever that runs. What it
/// declares is in scope in \p S. The text of \p S is free for other edits.
void insertBeforeStatement(Fix &F, const Stmt &S, const ParentMap &Parents,
                           const Snippet &Code);

/// Removes the statement \p S, and its line if nothing else is on it.
void removeStatement(Fix &F, const Stmt &S, const ParentMap &Parents);

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_STATEMENTS_H
