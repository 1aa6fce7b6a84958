//===- RuntimeApi.h - What the calls of the CUDA runtime do ---------------===//

#ifndef CUTIDY_PLATFORM_RUNTIMEAPI_H
#define CUTIDY_PLATFORM_RUNTIMEAPI_H

#include "clang/AST/Decl.h"

namespace clang::cutidy {

enum class RuntimeCall {
  None,
  Launch,
  LaunchCooperative,
  LaunchExtended,
  /// The driver's, with a number for each axis.
  LaunchByDriver,
  /// Takes the kernel and its sizes in one struct, or makes a node of a graph.
  LaunchDescribed,
  /// Gives the driver's handle for a kernel.
  KernelHandle,
  DeviceAttribute,
  SetAttribute,
  /// Loads a kernel, as a side effect of asking about it.
  Preload,
  /// How many blocks of a kernel fit on a multiprocessor.
  CountResident,
  /// Any other call that takes a kernel and does not launch it.
  DescribeKernel,
  Allocate,
  DeviceAddress,
  /// Waits for the device, which `Release` does not.
  Free,
  Release,
  Register,
  Attach,
  Copy,
  CopyToSymbol,
  CopyFromSymbol,
  Fill,
  CreateStream,
  CreateEvent,
  BeginCapture,
  EndCapture,
  RecordEvent,
  WaitForEvent,
  SyncDevice,
  SyncStream,
  SyncEvent,
  SetDevice,
  LastError,
  /// Changes no memory, and no order.
  Harmless,
};

/// `None` for null, and for a function that the table does not know.
RuntimeCall runtimeCallOf(const FunctionDecl *Function);

/// Whether \p Function, which may be null, gives ordinary memory of the host:
/// it is `malloc` or its like, or an `operator new` that this file leaves
/// alone.
bool allocatesOnHost(const FunctionDecl *Function);

/// Whether this file replaces a global `operator new`. The library's other
/// forms call it.
bool replacesNew(const ASTContext &Context);

/// Whether \p Call, of a library's function, may call back into the user's code
/// or let another thread go on.
bool mayRunUserCode(const Expr &Call);

/// The names by which a program asks whether the device can use pageable
/// memory, for `isListed`.
inline constexpr llvm::StringLiteral PageableQueries =
    "pageableMemoryAccess pageableMemoryAccessUsesHostPageTables "
    "cudaDevAttrPageableMemoryAccess "
    "cudaDevAttrPageableMemoryAccessUsesHostPageTables "
    "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS "
    "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES";

/// These tell a program which kind of memory a pointer has.
inline constexpr llvm::StringLiteral PointerQueries =
    "cudaPointerGetAttributes cuPointerGetAttribute*";

/// With these, a launch may be recorded now and run later.
inline constexpr llvm::StringLiteral GraphCalls =
    "cudaStreamBeginCapture* cudaGraphAddKernelNode cudaGraphLaunch* "
    "cuGraphLaunch*";

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_RUNTIMEAPI_H
