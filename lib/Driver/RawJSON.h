//===- RawJSON.h - JSON in the driver's files -----------------------------===//
//
// Paths and source text need not be UTF-8, as JSON strings must be. Those that
// are not are written as {"hex": "..."}.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_RAWJSON_H
#define CUTIDY_LIB_DRIVER_RAWJSON_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace clang::cutidy {

inline llvm::json::Value rawToJSON(StringRef Bytes) {
  if (llvm::json::isUTF8(Bytes))
    return Bytes.str();
  return llvm::json::Object{{"hex", llvm::toHex(Bytes)}};
}

/// A target for `json::ObjectMapper` that reads what `rawToJSON` wrote.
struct RawString {
  std::string Bytes;
};

inline bool fromJSON(const llvm::json::Value &Value, RawString &Out,
                     llvm::json::Path Path) {
  if (const llvm::json::Object *Object = Value.getAsObject())
    if (std::optional<StringRef> Hex = Object->getString("hex");
        Hex && llvm::tryGetFromHex(*Hex, Out.Bytes))
      return true;
  return fromJSON(Value, Out.Bytes, Path);
}

inline bool mapRaw(llvm::json::ObjectMapper &Mapper, llvm::StringLiteral Key,
                   std::string &Out) {
  RawString Raw;
  bool Mapped = Mapper.map(Key, Raw);
  Out = std::move(Raw.Bytes);
  return Mapped;
}

inline llvm::json::Array rawList(const std::vector<std::string> &List) {
  return llvm::json::Array(llvm::map_range(List, rawToJSON));
}

inline bool mapRawList(llvm::json::ObjectMapper &Mapper,
                       llvm::StringLiteral Key, std::vector<std::string> &Out) {
  std::vector<RawString> List;
  if (!Mapper.map(Key, List))
    return false;
  for (RawString &Item : List)
    Out.push_back(std::move(Item.Bytes));
  return true;
}

/// `json::parse` for text from outside, which may start with a byte order mark
/// or be nested deeply enough to overflow the parser's stack.
Expected<llvm::json::Value> parseUntrusted(StringRef Text);

/// Parses an object whose "format" and "version" have to be the given ones.
Expected<llvm::json::Object> parseVersioned(StringRef Text, StringRef Format,
                                            int Version);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_RAWJSON_H
