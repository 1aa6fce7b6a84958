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

/// Exchanges two runs of statements, of which \p Second follows \p First in a
/// block. The comments directly above and behind each go along.
void swapStatements(Fix &F, ArrayRef<Stmt *> First, ArrayRef<Stmt *> Second);

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_STATEMENTS_H
