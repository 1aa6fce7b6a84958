//===- Limits.h - What a GPU lets a launch ask for ------------------------===//
//
// The figures are those of the table "Technical Specifications per Compute
// Capability" in NVIDIA's CUDA C++ Programming Guide.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_PLATFORM_LIMITS_H
#define CUTIDY_PLATFORM_LIMITS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <optional>

namespace clang::cutidy {

/// 0, 1 and 2 stand for x, y and z.
using Axis = unsigned;
inline constexpr std::array<Axis, 3> Axes = {0, 1, 2};
inline StringRef axisName(Axis A) { return StringRef("xyz").substr(A, 1); }

/// The size of a grid or a block.
using Extents = std::array<uint64_t, 3>;

// These hold for every compute capability from 3.0 on.
inline constexpr uint64_t WarpSize = 32;
inline constexpr uint64_t MaxThreadsPerBlock = 1024;
inline constexpr Extents MaxBlock = {1024, 1024, 64};
inline constexpr Extents MaxGrid = {2147483647, 65535, 65535};
inline constexpr uint64_t MaxSharedWithoutOptIn = 48 * 1024;

struct SharedMemoryLimit {
  /// A compute capability, such as 90.
  unsigned Architecture;
  uint64_t BytesPerBlock;
};

/// The most shared memory that a block can have on any of \p Architectures, or
/// on any known GPU if there are none. Nothing if one of them is not known.
std::optional<SharedMemoryLimit>
sharedMemoryLimit(ArrayRef<unsigned> Architectures);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_LIMITS_H
