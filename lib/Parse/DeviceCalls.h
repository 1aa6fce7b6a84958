//===- DeviceCalls.h - Functions that lack their __device__ ---------------===//

#ifndef CUTIDY_LIB_PARSE_DEVICECALLS_H
#define CUTIDY_LIB_PARSE_DEVICECALLS_H

#include "clang/AST/Decl.h"
#include "clang/Sema/Sema.h"

namespace clang::cutidy {

/// In its own dialect, Clang drops a host function's calls to device functions.
/// If the unannotated
/// \p Function looks as if it has any, this gives it and its declarations the
/// implicit attributes of a constexpr function, with which Clang keeps the
/// calls.
///
/// The body, which starts at \p Body, is not parsed yet, so this goes by its
/// tokens. A miss leaves Clang's error; a false hit changes no verdict, since
/// the analyses heed only written annotations.
void admitDeviceCalls(FunctionDecl &Function, SourceLocation Body, Sema &S);

/// Whether `admitDeviceCalls` gave \p Function its attributes.
bool hasAdmittedDeviceCalls(const FunctionDecl &Function);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_PARSE_DEVICECALLS_H
