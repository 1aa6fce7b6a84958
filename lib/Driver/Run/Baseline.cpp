//===- Baseline.cpp - Findings that are known already ---------------------===//

#include "../RawJSON.h"
#include "cutidy/Driver/Run/Baseline.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace json = llvm::json;

std::string FindingKey::codeOf(StringRef Line) {
  std::string Code = Line.ltrim("\xEF\xBB\xBF").str();
  std::erase_if(Code, llvm::isSpace);
  return Code;
}

FindingKey FindingKey::of(const FindingRecord &Finding,
                          const LineAndColumn &Where) {
  return {Finding.Where.File, Finding.Check, codeOf(Where.Text),
          Finding.Message};
}

/// Uses up a count for each key that finds one, the closest matches first.
llvm::BitVector
Baseline::take(ArrayRef<FindingKey> Keys,
               llvm::function_ref<bool(const FindingKey &)> IsEdited) {
  llvm::BitVector Taken(Keys.size());
  auto Pass = [&](bool ByCode, bool ByMessage) {
    for (auto [Index, Key] : llvm::enumerate(Keys)) {
      if (Taken[Index] || (!ByCode && !(IsEdited && IsEdited(Key))))
        continue;
      for (auto It = Counts.lower_bound(
               {Key.File, Key.Check, ByCode ? Key.Code : ""});
           It != Counts.end() && !Taken[Index]; ++It) {
        auto &[Entry, Count] = *It;
        if (Entry.File != Key.File || Entry.Check != Key.Check ||
            (ByCode && Entry.Code != Key.Code))
          break;
        if (Count && (!ByMessage || Entry.Message == Key.Message))
          --Count, Taken.set(Index);
      }
    }
  };
  for (bool ByCode : {true, false})
    for (bool ByMessage : {true, false})
      Pass(ByCode, ByMessage);
  return Taken;
}

llvm::BitVector
Baseline::match(ArrayRef<FindingKey> Keys,
                llvm::function_ref<bool(const FindingKey &)> IsEdited) const {
  return Baseline(*this).take(Keys, IsEdited);
}

void Baseline::addMissing(const Baseline &Old,
                          llvm::function_ref<bool(const FindingKey &)> Keep) {
  std::vector<FindingKey> Keys;
  for (const auto &[Key, Count] : Counts)
    Keys.insert(Keys.end(), Count, Key);
  Baseline Left = Old;
  Left.take(Keys, nullptr);
  for (const auto &[Key, Count] : Left.Counts)
    if (Count && Keep(Key))
      Counts[Key] = llvm::SaturatingAdd(Counts[Key], Count);
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Dir) {
  Expected<json::Object> Top = parseVersioned(Text, Format, Version);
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
    J.attribute("format", Format);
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
