//===- Value.cpp - Places in memory, and what they hold -------------------===//

#include "cutidy/Analysis/Trace/Value.h"
#include <algorithm>
#include <numeric>

namespace clang::cutidy::trace {

Region Region::shifted(int64_t Bytes) const {
  Region Result = *this;
  Result.Offset = std::clamp(Offset + std::clamp(Bytes, -Unbounded, Unbounded),
                             -Unbounded, Unbounded);
  return Result;
}

Region Region::sized(int64_t Bytes) const {
  Region Result = *this;
  Result.Size = std::clamp<int64_t>(Bytes, 0, Unbounded);
  return Result;
}

Region Region::strided(int64_t Step) const {
  Region Result = *this;
  Result.Stride = std::gcd(Stride, Step);
  return Result;
}

bool Region::mayOverlap(const Region &Other) const {
  if (!isKnown() || Object != Other.Object || end() <= Other.Offset ||
      Other.end() <= Offset)
    return false;
  const int64_t Step = std::gcd(Stride, Other.Stride);
  if (Step == 0)
    return true;
  // Two fields of an array's elements never meet, whatever the indices are.
  const int64_t Gap = ((Other.Offset - Offset) % Step + Step) % Step;
  return Gap < Size || Step - Gap < Other.Size;
}

bool Region::covers(const Region &Other) const {
  return isExact() && Object == Other.Object && Offset <= Other.Offset &&
         Other.end() <= end();
}

} // namespace clang::cutidy::trace
