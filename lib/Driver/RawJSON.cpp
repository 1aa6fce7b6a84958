//===- RawJSON.cpp - JSON in the driver's files ---------------------------===//

#include "RawJSON.h"

namespace clang::cutidy {

namespace json = llvm::json;
using llvm::createStringError;

static bool isNestedTooDeeply(StringRef Text) {
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxDepth;
}

Expected<json::Value> parseUntrusted(StringRef Text) {
  if (isNestedTooDeeply(Text))
    return createStringError("it is nested too deeply");
  Text.consume_front("\xEF\xBB\xBF");
  return json::parse(Text);
}

Expected<json::Object> parseVersioned(StringRef Text, StringRef Format,
                                      int Version) {
  Expected<json::Value> Value = parseUntrusted(Text);
  if (!Value)
    return Value.takeError();
  json::Object *Top = Value->getAsObject();
  if (!Top || Top->getString("format") != Format)
    return createStringError("its \"format\" is not \"" + Format + "\"");
  if (Top->getInteger("version") != Version)
    return createStringError("this cutidy reads only version " +
                             Twine(Version) + " of its format");
  return std::move(*Top);
}

} // namespace clang::cutidy
