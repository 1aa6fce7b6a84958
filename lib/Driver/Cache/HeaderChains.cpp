//===- HeaderChains.cpp - Precompiled headers that files share ------------===//

#include "../Run/Compiler.h"
#include "HeaderChains.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

StringRef HeaderChains::compilerIdentity(const HeaderFlags &Flags) {
  // Macros have no say in where Clang's driver finds the system's headers.
  std::vector<std::string> Command;
  llvm::copy_if(Flags.Common, std::back_inserter(Command),
                [](StringRef Flag) { return !Flag.starts_with("-D"); });
  const auto [It, IsNew] =
      Identities.try_emplace(ByteWriter().strings(Command).bytes());
  if (IsNew) {
    Command.push_back("input.cu");
    It->second = ByteWriter()
                     .string(getClangFullVersion())
                     .strings(headerSearchPath(Command))
                     .bytes();
  }
  return It->second;
}

const PrecompiledHeader *HeaderChains::load(StringRef Key) {
  std::optional<PrecompiledHeader> &Link = Links[Key];
  Link.reset();
  if (const std::optional<std::string> Bytes = Cache.read(Key + ".headers"))
    if (PrecompiledHeader Stored = PrecompiledHeader::decode(Key, *Bytes);
        Checker.stillHold(Stored.Inputs))
      Link = std::move(Stored);
  return Link ? &*Link : nullptr;
}

const PrecompiledHeader *HeaderChains::find(StringRef Key) {
  const auto Known = Links.find(Key);
  if (Known == Links.end())
    return load(Key);
  return Known->second ? &*Known->second : nullptr;
}

const PrecompiledHeader *
HeaderChains::obtainLink(StringRef Description, ArrayRef<std::string> Arguments,
                         const PrecompiledHeader *Previous,
                         const HeaderGroup &Headers) {
  const std::string Key = cacheKey(ByteWriter()
                                       .string(Description)
                                       .string(Previous ? Previous->File : "")
                                       .strings(Headers)
                                       .bytes());
  const auto IsIntact = [&](const PrecompiledHeader *Link) {
    return Link && (Link->File.empty() ||
                    stampOf(Cache.pathOf(Link->File)) == Link->FileStamp);
  };
  if (!IsIntact(find(Key)))
    Cache.exclusively(Key, [&] {
      // Another worker may have built it in the meantime.
      if (IsIntact(load(Key)))
        return;
      Links[Key] =
          PrecompiledHeader::build(Key, Arguments, Previous, Headers, Cache);
      Cache.write(Key + ".headers", Links[Key]->encode());
    });
  const PrecompiledHeader *Link = find(Key);
  return Link->File.empty() ? nullptr : Link;
}

const llvm::StringSet<> &HeaderChains::entriesOf(StringRef Dir) {
  const auto [It, IsNew] = Listings.try_emplace(Dir);
  std::error_code Error;
  if (IsNew)
    for (llvm::sys::fs::directory_iterator Entry(Dir, Error), End;
         !Error && Entry != End; Entry.increment(Error))
      It->second.insert(llvm::sys::path::filename(Entry->path()));
  return It->second;
}

bool HeaderChains::isShadowed(const PrecompiledHeader &Link,
                              ArrayRef<std::string> Dirs) {
  return llvm::any_of(Dirs, [&](StringRef Dir) {
    const llvm::StringSet<> &Entries = entriesOf(Dir);
    return llvm::any_of(Link.LookedUp, [&](StringRef Name) {
      return Entries.contains(Name.split('/').first) &&
             llvm::sys::fs::is_regular_file(Dir + "/" + Name);
    });
  });
}

HeaderChain HeaderChains::obtain(const HeaderFlags &Flags,
                                 const FileContents &Overlay) {
  if (!Cache.isUsable())
    return {};
  std::vector<HeaderGroup> Plan = planHeaders(Flags, Overlay);
  Plan.emplace(Plan.begin());
  std::vector<std::string> Arguments = Flags.Common;
  std::vector<std::string> UnseenMacros = Flags.Macros;

  HeaderChain Chain;
  for (size_t Next = 0; Next < Plan.size(); ++Next) {
    HeaderGroup Headers = Plan[Next];
    for (const PrecompiledHeader *Earlier : Chain)
      llvm::erase_if(Headers, [&](const std::string &Header) {
        return llvm::binary_search(Earlier->LookedUp, Header);
      });
    if (Headers.empty() && !Chain.empty())
      continue;

    const PrecompiledHeader *Link = obtainLink(
        ByteWriter().string(compilerIdentity(Flags)).strings(Arguments).bytes(),
        Arguments, Chain.empty() ? nullptr : Chain.back(), Headers);
    if (!Link || isShadowed(*Link, Flags.QuoteDirs) ||
        isShadowed(*Link, Flags.IncludeDirs))
      break;

    // A link that names one of the file's own macros is built again with it.
    const auto Seen = std::stable_partition(
        UnseenMacros.begin(), UnseenMacros.end(), [&](StringRef Flag) {
          return !Link->Identifiers.mayContain(macroNameOf(Flag));
        });
    if (Seen == UnseenMacros.end()) {
      Chain.push_back(Link);
      continue;
    }
    Arguments.insert(Arguments.end(), Seen, UnseenMacros.end());
    UnseenMacros.erase(Seen, UnseenMacros.end());
    --Next;
  }
  return Chain;
}

} // namespace clang::cutidy
