//===- Baseline.cpp - Findings that are known already ---------------------===//

#include "RawJSON.h"
#include "cutidy/Driver/Baseline.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace json = llvm::json;

FindingKey FindingKey::of(const FindingRecord &Finding,
                          const LineAndColumn &Where) {
  std::string Code = Where.Text.ltrim("\xEF\xBB\xBF").str();
  std::erase_if(Code, llvm::isSpace);
  return {Finding.Where.File, Finding.Check, std::move(Code), Finding.Message};
}

bool Baseline::take(const FindingKey &Key) {
  auto It = Counts.find(Key);
  if (It == Counts.end() || It->second == 0)
    return false;
  --It->second;
  return true;
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Dir) {
  Expected<json::Object> Top = parseVersioned(Text, "cutidy-baseline", Version);
  if (!Top)
    return Top.takeError();
  const json::Array *Entries = Top->getArray("findings");
  if (!Entries)
    return llvm::createStringError("it has no list of findings");

  Baseline Result;
  json::Path::Root Root("findings");
  for (auto [Index, Entry] : llvm::enumerate(*Entries)) {
    json::Path List(Root);
    json::ObjectMapper O(Entry, List.index(Index));
    FindingKey Key;
    uint64_t Count = 1;
    if (!O || !mapRaw(O, "file", Key.File) || !O.map("check", Key.Check) ||
        !mapRaw(O, "code", Key.Code) || !mapRaw(O, "message", Key.Message) ||
        !O.mapOptional("count", Count))
      return Root.getError();
    SmallString<256> Path(Dir);
    llvm::sys::path::append(Path, Key.File);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Key.File = Path.str();
    Result.Counts[Key] = llvm::SaturatingAdd(Result.Counts[Key], Count);
  }
  return Result;
}

std::string Baseline::print(StringRef Dir) const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("format", "cutidy-baseline");
    J.attribute("version", Version);
    J.attributeArray("findings", [&] {
      for (const auto &[Key, Count] : Counts)
        J.object([&] {
          J.attribute("file", rawToJSON(relativePath(Key.File, Dir)));
          J.attribute("check", Key.Check);
          J.attribute("code", rawToJSON(Key.Code));
          J.attribute("message", rawToJSON(Key.Message));
          J.attribute("count", Count);
        });
    });
  });
  return Text + "\n";
}

} // namespace clang::cutidy
