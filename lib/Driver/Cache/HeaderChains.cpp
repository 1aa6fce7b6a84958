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
                         const HeaderRecipe &Recipe) {
  const std::string Key = cacheKey(ByteWriter()
                                       .string(Description)
                                       .string(Previous ? Previous->File : "")
                                       .strings(Recipe.Headers)
                                       .strings(Recipe.Definitions)
                                       .number(Recipe.SkipBodies)
                                       .bytes());
  const auto IsIntact = [&](const PrecompiledHeader *Link) {
    return Link && (Link->File.empty() ||
                    stampOf(Cache.pathOf(Link->File)) == Link->FileStamp);
  };
  if (!IsIntact(find(Key)))
    Cache.exclusively(Key, [&] {
      // Another worker may have built it in the meantime.
      const PrecompiledHeader *Stored = load(Key);
      if (IsIntact(Stored))
        return;
      if (Stored && Stored->presentHash(Cache) == Stored->FileHash)
        Links[Key]->FileStamp = stampOf(Cache.pathOf(Stored->File));
      else
        Links[Key] =
            PrecompiledHeader::build(Key, Arguments, Previous, Recipe, Cache);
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

/// Moves the macros that \p Link names to \p Seen, and counts them.
static size_t moveNamed(const PrecompiledHeader &Link,
                        std::vector<std::string> &Unseen,
                        std::vector<std::string> &Seen,
                        StringRef (*NameOf)(StringRef)) {
  return std::erase_if(Unseen, [&](const std::string &Macro) {
    const bool IsNamed = Link.Identifiers.mayContain(NameOf(Macro));
    if (IsNamed)
      Seen.push_back(Macro);
    return IsNamed;
  });
}

HeaderChain HeaderChains::obtain(const HeaderFlags &Flags,
                                 const FileContents &Overlay, bool SkipBodies) {
  if (!Cache.isUsable())
    return {};
  HeaderPlan Plan = planHeaders(Flags, Overlay);
  Plan.Groups.emplace(Plan.Groups.begin());

  std::vector<std::string> Arguments = Flags.Common;
  std::vector<std::string> UnseenMacros = Flags.Macros;
  HeaderChain Chain;
  for (HeaderGroup &Headers : Plan.Groups) {
    for (const PrecompiledHeader *Earlier : Chain)
      llvm::erase_if(Headers, [&](const std::string &Header) {
        return llvm::binary_search(Earlier->LookedUp, Header);
      });
    if (Headers.empty() && !Chain.empty())
      continue;

    HeaderRecipe Recipe = {Headers, {}, SkipBodies};
    std::vector<std::string> UnseenDefinitions =
        ArrayRef(Plan.Definitions)
            .take_front(Headers.empty()
                            ? 0
                            : Plan.DefinitionsBefore.lookup(Headers.front()));
    const PrecompiledHeader *Link = nullptr;
    // A link that names one of the file's own macros is built again with it.
    do {
      Link =
          obtainLink(ByteWriter()
                         .string(compilerIdentity(Flags))
                         .strings(Arguments)
                         .bytes(),
                     Arguments, Chain.empty() ? nullptr : Chain.back(), Recipe);
      if (!Link || isShadowed(*Link, Flags.QuoteDirs) ||
          isShadowed(*Link, Flags.IncludeDirs))
        return Chain;
    } while (moveNamed(*Link, UnseenMacros, Arguments, macroNameOf) +
             moveNamed(*Link, UnseenDefinitions, Recipe.Definitions,
                       macroDefinedBy));
    Chain.push_back(Link);
  }
  return Chain;
}

} // namespace clang::cutidy
