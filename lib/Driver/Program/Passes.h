//===- Passes.h - One result for all targets of a file --------------------===//

#ifndef CUTIDY_LIB_DRIVER_PROGRAM_PASSES_H
#define CUTIDY_LIB_DRIVER_PROGRAM_PASSES_H

#include "cutidy/Driver/Run/ParseResult.h"

namespace clang::cutidy {

struct PassResult {
  /// The value of `__CUDA_ARCH__`, or 0 for the host.
  unsigned Architecture;
  ParseResult Result;
};

/// Reports each fault once, and keeps a fix only if it is right for every pass.
/// The first of \p Passes is the newest architecture's, and the host's is last.
ParseResult combinePasses(std::vector<PassResult> Passes);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PROGRAM_PASSES_H
