//===- HeapRewriter.h - Replacing a heap block with an array --------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPREWRITER_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPREWRITER_H

#include "ContainerRewriter.h"
#include "HeapBlock.h"

namespace clang::cutidy::array_literal {

/// The fix that points the variable of \p Block at a new local array.
Fix rewriteHeapBlock(const HeapBlock &Block, Analyses &Unit,
                     const RewriteOptions &Options);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPREWRITER_H
