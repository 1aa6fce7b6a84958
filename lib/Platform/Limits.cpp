//===- Limits.cpp - What a GPU lets a launch ask for ----------------------===//

#include "cutidy/Platform/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include <tuple>

namespace clang::cutidy {

static constexpr uint64_t KiB = 1024;

static constexpr SharedMemoryLimit SharedMemoryLimits[] = {
    {30, 48 * KiB},   {32, 48 * KiB},   {35, 48 * KiB},   {37, 48 * KiB},
    {50, 48 * KiB},   {52, 48 * KiB},   {53, 48 * KiB},   {60, 48 * KiB},
    {61, 48 * KiB},   {62, 48 * KiB},   {70, 96 * KiB},   {72, 96 * KiB},
    {75, 64 * KiB},   {80, 163 * KiB},  {86, 99 * KiB},   {87, 163 * KiB},
    {89, 99 * KiB},   {90, 227 * KiB},  {100, 227 * KiB}, {101, 227 * KiB},
    {103, 227 * KiB}, {110, 227 * KiB}, {120, 99 * KiB},  {121, 99 * KiB},
};

std::optional<SharedMemoryLimit>
sharedMemoryLimit(ArrayRef<unsigned> Architectures) {
  for (unsigned Architecture : Architectures)
    if (llvm::none_of(SharedMemoryLimits, [&](const SharedMemoryLimit &Row) {
          return Row.Architecture == Architecture;
        }))
      return std::nullopt;

  SharedMemoryLimit Largest = {0, 0};
  for (const SharedMemoryLimit &Row : SharedMemoryLimits)
    if (Row.BytesPerBlock > Largest.BytesPerBlock &&
        (Architectures.empty() ||
         llvm::is_contained(Architectures, Row.Architecture)))
      Largest = Row;
  return Largest;
}

} // namespace clang::cutidy
