//===- Reorder.h - Changing the order of statements -----------------------===//

#ifndef CUTIDY_EDIT_REORDER_H
#define CUTIDY_EDIT_REORDER_H

#include "cutidy/Edit/Fix.h"
#include "clang/AST/Stmt.h"

namespace clang::cutidy {

/// Rearranges the statements of \p Block from position \p First on. \p Order
/// lists them in their new order, counted from \p First. Each takes along the
/// comments directly above and behind it; blank lines stay where they are.
///
/// This is a single edit, so two fixes that move the same statement overlap
/// instead of each making a copy of it.
void reorderStatements(Fix &F, const CompoundStmt &Block, unsigned First,
                       ArrayRef<unsigned> Order);

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_REORDER_H
