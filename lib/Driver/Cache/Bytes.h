//===- Bytes.h - The encoding of cache entries ----------------------------===//
//
// A run with nothing changed does little but read these, and JSON would be most
// of its time. Shards store formulas in it too, so it cannot change.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_BYTES_H
#define CUTIDY_LIB_DRIVER_CACHE_BYTES_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace clang::cutidy {

class ByteWriter {
public:
  ByteWriter &number(uint64_t Value) {
    llvm::encodeULEB128(Value, Stream);
    return *this;
  }

  ByteWriter &string(StringRef Text) {
    number(Text.size());
    Stream << Text;
    return *this;
  }

  template <typename RangeT> ByteWriter &strings(const RangeT &Texts) {
    number(llvm::range_size(Texts));
    for (const auto &Text : Texts)
      string(Text);
    return *this;
  }

  ByteWriter &numbers(ArrayRef<uint64_t> Values) {
    number(Values.size());
    for (const uint64_t Value : Values)
      number(Value);
    return *this;
  }

  const std::string &bytes() const { return Bytes; }

private:
  std::string Bytes;
  llvm::raw_string_ostream Stream{Bytes};
};

/// Past the end of its input it reads zeros and empty strings.
class ByteReader {
public:
  explicit ByteReader(StringRef Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0) {}

  uint64_t number() { return Data.getULEB128(&Offset); }

  StringRef string() {
    const uint64_t Size = number();
    return Data.getBytes(&Offset, Size);
  }

  /// The length of a list, which cannot exceed that of the input.
  size_t count() { return std::min<uint64_t>(number(), Data.size()); }

  std::vector<uint64_t> numbers() {
    std::vector<uint64_t> Values(count());
    for (uint64_t &Value : Values)
      Value = number();
    return Values;
  }

  std::vector<std::string> strings() {
    std::vector<std::string> Texts(count());
    for (std::string &Text : Texts)
      Text = string();
    return Texts;
  }

private:
  llvm::DataExtractor Data;
  uint64_t Offset = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_BYTES_H
