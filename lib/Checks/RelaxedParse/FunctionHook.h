//===- FunctionHook.h - Seeing each function as it is declared ------------===//

#ifndef CUTIDY_LIB_CHECKS_RELAXEDPARSE_FUNCTIONHOOK_H
#define CUTIDY_LIB_CHECKS_RELAXEDPARSE_FUNCTIONHOOK_H

#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

/// Has `inheritExecutionSpace` and `admitDeviceCalls` adjust each of the user's
/// functions in the parse that \p PP is about to feed. That happens before
/// Clang compares it with earlier declarations or reads its body.
void hookFunctionDeclarations(Preprocessor &PP);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_RELAXEDPARSE_FUNCTIONHOOK_H
