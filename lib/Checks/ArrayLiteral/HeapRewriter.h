//===- HeapRewriter.h - Replacing a heap block with an array --------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPREWRITER_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPREWRITER_H

#include "ContainerRewriter.h"
#include "HeapBlock.h"

namespace clang::cutidy::array_literal {

/// The fix that turns the pointer of \p Block into an array. Where the code
/// needs it to be a pointer, it is pointed at a new array instead.
Fix rewriteHeapBlock(const HeapBlock &Block, Analyses &Unit,
                     const RewriteOptions &Options);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_HEAPREWRITER_H
