//===- Summarize.h - Summarising a parse ----------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_PROGRAM_SUMMARIZE_H
#define CUTIDY_LIB_DRIVER_PROGRAM_SUMMARIZE_H

#include "cutidy/Driver/Run/ParseResult.h"

namespace clang::cutidy {

/// Fills in what \p Unit names, defines and calls, in any language. The inputs
/// of \p Result have to be complete.
void summarize(Analyses &Unit, ParseResult &Result);

/// Adds the facts of \p Unit to the inputs of \p Result.
void recordFacts(Analyses &Unit, ParseResult &Result);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PROGRAM_SUMMARIZE_H
