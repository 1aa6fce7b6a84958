//===- HeapBlock.h - Heap blocks that could be local arrays ---------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPBLOCK_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPBLOCK_H

#include "Extent.h"

namespace clang::cutidy::array_literal {

/// A block from `new T[N]` or `malloc` whose size is a constant, and whose
/// address never leaves the scope of the variable that it is put in.
struct HeapBlock {
  const FunctionDecl *In;
  const VarDecl *Pointer;
  /// The declaration of `Pointer`, or the assignment that follows it.
  const Stmt *Definition;
  /// The allocation, with the casts around it.
  const Expr *Allocation;
  /// Null for `malloc`.
  const CXXNewExpr *New;
  /// The element type as it is written.
  TypeLoc Element;
  Extent Count;
  /// The `delete[]` expressions and calls of `free`.
  SmallVector<Occurrence> Releases = {};
  /// The variables and parameters that point into it.
  SmallVector<const VarDecl *> Holders = {};
};

SmallVector<HeapBlock, 0> findHeapBlocks(const FunctionDecl &Function,
                                         Analyses &Unit);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPBLOCK_H
