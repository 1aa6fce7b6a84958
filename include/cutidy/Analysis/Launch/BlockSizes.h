//===- BlockSizes.h - Choosing a valid block ------------------------------===//

#ifndef CUTIDY_ANALYSIS_LAUNCH_BLOCKSIZES_H
#define CUTIDY_ANALYSIS_LAUNCH_BLOCKSIZES_H

#include "cutidy/Platform/Limits.h"

namespace clang::cutidy {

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

/// A valid block that is nowhere larger than \p Block. It is made of whole
/// warps where possible, changes few axes, and is otherwise as large and as
/// square as it can be.
std::optional<Extents> clampBlock(const Extents &Block,
                                  const std::array<Resize, 3> &Allowed,
                                  uint64_t MaxThreads);

/// The fewest equal parts into which \p Count splits with none over \p Limit.
uint64_t fewestEqualParts(uint64_t Count, uint64_t Limit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_BLOCKSIZES_H
