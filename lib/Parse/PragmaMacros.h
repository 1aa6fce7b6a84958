//===- PragmaMacros.h - Macros that expand to a #pragma -------------------===//

#ifndef CUTIDY_LIB_PARSE_PRAGMAMACROS_H
#define CUTIDY_LIB_PARSE_PRAGMAMACROS_H

#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

/// Makes `#define UNROLL #pragma unroll` an empty macro. nvcc obeys such a
/// pragma, as it reads the preprocessor's output anew; Clang gives an error.
void dropPragmaMacros(Preprocessor &PP);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_PARSE_PRAGMAMACROS_H
