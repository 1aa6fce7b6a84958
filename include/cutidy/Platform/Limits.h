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

/// Whether \p Block can run a kernel that takes at most \p MaxThreads threads.
bool isValidBlock(const Extents &Block, uint64_t MaxThreads);

/// How the size of a block may change along one axis.
enum class Resize {
  Never,
  /// To a divisor, so that the number of threads can stay exact.
  ToDivisor,
  /// To anything: the kernel copes with surplus threads.
  Freely,
};

/// The sizes up to \p Limit that are worth trying in place of \p Size.
SmallVector<uint64_t> smallerSizes(uint64_t Size, Resize Allowed,
                                   uint64_t Limit);

/// Whether \p A is a better replacement for the block \p Old than \p B is.
bool isBetterBlock(const Extents &A, const Extents &B, const Extents &Old,
                   uint64_t MaxThreads);

/// A valid block that is nowhere larger than \p Block. It is made of whole
/// warps where possible, changes few axes, and is otherwise as large and as
/// square as it can be.
std::optional<Extents> clampBlock(const Extents &Block,
                                  const std::array<Resize, 3> &Allowed,
                                  uint64_t MaxThreads);

/// The fewest equal parts into which \p Count splits with none over \p Limit.
uint64_t fewestEqualParts(uint64_t Count, uint64_t Limit);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_LIMITS_H
