//===- Intrinsics.h - What the toolkit gives device code ------------------===//

#ifndef CUTIDY_PLATFORM_INTRINSICS_H
#define CUTIDY_PLATFORM_INTRINSICS_H

#include "cutidy/Platform/Limits.h"
#include "clang/AST/Expr.h"

namespace clang::cutidy {

enum class Builtin : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };

/// Such as "blockIdx", and "blockIdx.y".
StringRef builtinName(Builtin What);
std::string builtinName(Builtin What, Axis A);

/// One mention of a coordinate, such as `threadIdx.x`.
struct BuiltinUse {
  Builtin What;
  Axis Along;
  const Expr *Site;
  /// The name of the variable in it.
  const Expr *Object;
  const FunctionDecl *In = nullptr;
};

/// The coordinate that \p S reads, if it is one.
std::optional<BuiltinUse> asBuiltinUse(const Stmt &S);

/// The built-in variable that \p S names, if it is one.
std::optional<Builtin> asBuiltinVariable(const Stmt *S);

/// Whether \p Type is dim3, ignoring qualifiers and references.
bool isDim3(QualType Type);

enum class Intrinsic {
  None,
  Barrier,
  Shuffle,
  Vote,
  /// Anything of cooperative groups.
  Group,
  /// A warp's matrix operation.
  Matrix,
  Atomic,
  BlockAtomic,
  Fence,
  /// These say how to cache the access.
  Load,
  Store,
  Clock,
  Sleep,
  /// Ends the kernel, as a failed assertion does.
  Trap,
  /// How Clang's own headers read `threadIdx.x`.
  Coordinate,
};

/// `None` for null, and for a function of the user's.
Intrinsic intrinsicOf(const FunctionDecl *Function);

/// Whether nvcc has the compiler's builtin \p Function on the device.
bool isDeviceBuiltin(const FunctionDecl &Function);

/// Whether nvcc evaluates a call of the builtin \p Function on constants.
bool isFoldedBuiltin(const FunctionDecl &Function);

/// No library has such a function for the device.
bool takesLongDouble(const FunctionDecl &Function);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_INTRINSICS_H
