//===- ExecutionSpace.h - Where nvcc lets code run ------------------------===//
//
// Clang's own answer differs from nvcc's: it makes constexpr functions and
// lambdas host-device, and its wrapper headers add device overloads.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_DEVICE_EXECUTIONSPACE_H
#define CUTIDY_ANALYSIS_DEVICE_EXECUTIONSPACE_H

#include "cutidy/Analysis/BuildFlags.h"
#include "clang/AST/Decl.h"

namespace clang::cutidy {

/// Whether the file is read as nvcc would, or else is one that Clang builds.
inline bool isNvccDialect(const LangOptions &Language) {
  return !Language.CUDAHostDeviceConstexpr;
}

/// `__host__` and its like. A kernel is `Clustered` by `__cluster_dims__` or
/// `__block_size__`.
enum class Specifier { Host, Device, Constant, Shared, Managed, Clustered };

/// Whether \p A stands for \p Which, in either dialect, and is written out.
bool spells(const Attr &A, Specifier Which);

/// Whether a declaration of \p D, or of its template, is written with \p Which.
bool isDeclared(const Decl &D, Specifier Which);

enum class ExecutionSpace {
  /// Unannotated or `__host__`, constexpr or not.
  Host,
  Device,
  HostDevice,
  Kernel,
  /// Runs wherever it is needed: a special member that the compiler defines,
  /// an unannotated lambda, or a function that nvcc has built in.
  Inferred,
};

ExecutionSpace executionSpaceOf(const FunctionDecl &Function);

inline bool isKernel(const FunctionDecl &Function) {
  return executionSpaceOf(Function) == ExecutionSpace::Kernel;
}

/// Whether \p Function is a kernel or `__device__` alone, or a plain lambda in
/// one.
bool runsOnlyOnDevice(const FunctionDecl &Function);

/// Unlike Clang, nvcc takes `constexpr` from an instantiation that handles a
/// type which is not literal.
bool isConstexprForNvcc(const FunctionDecl &Function);

/// Whether nvcc accepts a call to \p Function from device code. It says
/// nothing about what the function goes on to do.
bool isDeviceCallable(const FunctionDecl &Function, const BuildFlags &Flags);

/// Whether the storage of \p Variable, which is not local, is on the host.
bool livesOnHost(const VarDecl &Variable);

/// Whether a lambda at \p Loc in \p In cannot have a result. nvcc hands the
/// initialisers of a device constructor to the host compiler, with the bodies
/// of their lambdas left out.
bool hidesLambdaResult(SourceLocation Loc, const FunctionDecl &In);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_DEVICE_EXECUTIONSPACE_H
