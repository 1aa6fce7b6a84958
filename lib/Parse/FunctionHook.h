//===- FunctionHook.h - Seeing each function as it is declared ------------===//

#ifndef CUTIDY_LIB_PARSE_FUNCTIONHOOK_H
#define CUTIDY_LIB_PARSE_FUNCTIONHOOK_H

#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

/// Steps into the parse that \p PP is about to feed. In nvcc's dialect, that is
/// for `answerLambdaTraits`, and for kernels that are declared again without
/// their `__global__`. In Clang's, `admitDeviceCalls` sees each of the user's
/// functions before Clang compares it with earlier declarations.
void hookSema(Preprocessor &PP);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_PARSE_FUNCTIONHOOK_H
