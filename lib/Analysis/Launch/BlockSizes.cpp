//===- BlockSizes.cpp - Choosing a valid block ----------------------------===//

#include "cutidy/Analysis/Launch/BlockSizes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace clang::cutidy {

bool isValidBlock(const Extents &Block, uint64_t MaxThreads) {
  return llvm::all_of(Axes,
                      [&](Axis A) {
                        return Block[A] >= 1 && Block[A] <= MaxBlock[A];
                      }) &&
         Block[0] * Block[1] * Block[2] <=
             std::min(MaxThreads, MaxThreadsPerBlock);
}

/// The sizes up to \p Limit that are worth trying in place of \p Size.
static SmallVector<uint64_t> smallerSizes(uint64_t Size, Resize Allowed,
                                          uint64_t Limit) {
  if (Allowed == Resize::Never)
    return {Size};
  SmallVector<uint64_t> Sizes;
  for (uint64_t Part = 1; Part <= std::min(Size, Limit); ++Part) {
    const bool IsRound =
        llvm::isPowerOf2_64(Part) || (Part == Limit && Part % WarpSize == 0);
    if (Size % Part == 0 || (Allowed == Resize::Freely && IsRound))
      Sizes.push_back(Part);
  }
  return Sizes;
}

/// Better blocks compare greater.
static auto merit(const Extents &New, const Extents &Old, uint64_t MaxThreads) {
  const uint64_t Threads = New[0] * New[1] * New[2];
  // Neither whole warps nor a small edit is worth a block that is nearly empty.
  const bool IsFull = Threads * 8 >= std::min(MaxThreads, MaxThreadsPerBlock);
  // Threads that are neighbours along x usually touch neighbouring memory.
  const bool KeepsRows = New[0] >= std::min<uint64_t>(Old[0], WarpSize / 2);
  const auto Unchanged =
      llvm::count_if(Axes, [&](Axis A) { return New[A] == Old[A]; });
  const auto Flattened = llvm::count_if(
      Axes, [&](Axis A) { return New[A] < 4 && Old[A] > New[A]; });
  const auto Longest = static_cast<int64_t>(*llvm::max_element(New));
  return std::tuple(IsFull, Threads % WarpSize == 0, KeepsRows, -Flattened,
                    Unchanged, Threads, -Longest, New[0], New[1]);
}

std::optional<Extents> clampBlock(const Extents &Block,
                                  const std::array<Resize, 3> &Allowed,
                                  uint64_t MaxThreads) {
  std::array<SmallVector<uint64_t>, 3> Sizes;
  for (Axis A : Axes)
    Sizes[A] =
        smallerSizes(Block[A], Allowed[A], std::min(MaxBlock[A], MaxThreads));

  std::optional<Extents> Best;
  for (uint64_t X : Sizes[0])
    for (uint64_t Y : Sizes[1])
      for (uint64_t Z : Sizes[2]) {
        const Extents New = {X, Y, Z};
        if (isValidBlock(New, MaxThreads) &&
            (!Best ||
             merit(New, Block, MaxThreads) > merit(*Best, Block, MaxThreads)))
          Best = New;
      }
  return Best;
}

uint64_t fewestEqualParts(uint64_t Count, uint64_t Limit) {
  uint64_t Size = std::min(Count, Limit);
  while (Size > 1 && Count % Size != 0)
    --Size;
  return Size ? Count / Size : 1;
}

} // namespace clang::cutidy
