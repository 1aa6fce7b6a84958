//===- HeaderChains.cpp - Precompiled headers that files share ------------===//

#include "../Run/Compiler.h"
#include "HeaderChains.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

/// The least of the user's text that is worth precompiling if files share it,
/// and if one file has it and is edited often.
static constexpr size_t MinShared = 32 << 10, MinAlone = 256 << 10;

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

std::string HeaderChains::keyOf(const HeaderFlags &Flags,
                                ArrayRef<std::string> Arguments,
                                const HeaderChain &Chain,
                                const HeaderRecipe &Recipe) {
  return cacheKey(ByteWriter()
                      .string(compilerIdentity(Flags))
                      .strings(Arguments)
                      .string(Chain.empty() ? "" : Chain.back()->File)
                      .strings(Recipe.Headers)
                      .strings(Recipe.Definitions)
                      .number(Recipe.SkipBodies)
                      .bytes());
}

const PrecompiledHeader *
HeaderChains::obtainLink(StringRef Key, ArrayRef<std::string> Arguments,
                         const PrecompiledHeader *Previous,
                         const HeaderRecipe &Recipe) {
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

/// \p Headers without those that \p Chain has included.
static HeaderGroup missingFrom(const HeaderChain &Chain, HeaderGroup Headers) {
  for (const PrecompiledHeader *Link : Chain)
    llvm::erase_if(Headers, [&](const std::string &Header) {
      return llvm::binary_search(Link->LookedUp, Header);
    });
  return Headers;
}

/// Each link has a table of the names in a namespace. A parse that starts from
/// five of them first loads every name, to merge them. A link that is built on
/// five stores the merged table, so a filler takes the fifth place.
void HeaderChains::pad(HeaderChain &Chain, const HeaderFlags &Flags,
                       ArrayRef<std::string> Arguments) {
  const HeaderRecipe Recipe = {.What = HeaderRecipe::Filler};
  if (Chain.size() % 5 == 4)
    if (const PrecompiledHeader *Link =
            obtainLink(keyOf(Flags, Arguments, Chain, Recipe), Arguments,
                       Chain.back(), Recipe))
      Chain.push_back(Link);
}

HeaderChain HeaderChains::obtain(const HeaderFlags &Flags, HeaderPlan Plan,
                                 bool SkipBodies) {
  if (!Cache.isUsable())
    return {};
  Plan.Groups.emplace(Plan.Groups.begin());

  std::vector<std::string> Arguments = Flags.Common;
  std::vector<std::string> UnseenMacros = Flags.Macros;
  HeaderChain Chain;
  for (const HeaderGroup &Group : Plan.Groups) {
    const HeaderGroup Headers = missingFrom(Chain, Group);
    if (Headers.empty() && !Chain.empty())
      continue;

    pad(Chain, Flags, Arguments);
    HeaderRecipe Recipe = {Headers, {}, SkipBodies};
    ArrayRef<std::string> Before = Plan.Definitions;
    for (const std::string &Header : Headers)
      Before = Before.take_front(Plan.DefinitionsBefore.lookup(Header));
    std::vector<std::string> UnseenDefinitions =
        Before.take_front(Headers.empty() ? 0 : Before.size());
    // Such as `M_PI`, which is as a rule under an `#ifndef` that does not hold.
    std::erase_if(UnseenDefinitions, [&](StringRef Each) {
      return Chain.front()->Identifiers.mayContain(macroDefinedBy(Each));
    });
    const PrecompiledHeader *Link = nullptr;
    // A link that names one of the file's own macros is built again with it.
    do {
      Link = obtainLink(keyOf(Flags, Arguments, Chain, Recipe), Arguments,
                        Chain.empty() ? nullptr : Chain.back(), Recipe);
      if (!Link || isShadowed(*Link, Flags.QuoteDirs) ||
          isShadowed(*Link, Flags.IncludeDirs))
        return Chain;
    } while (moveNamed(*Link, UnseenMacros, Arguments, macroNameOf) +
             moveNamed(*Link, UnseenDefinitions, Recipe.Definitions,
                       macroDefinedBy));
    Chain.push_back(Link);
  }
  if (!Plan.Openings.empty() && Plan.Openings.back().Bytes >= MinShared)
    pad(Chain, Flags, Arguments);
  return Chain;
}

const PrecompiledHeader *HeaderChains::obtainOwn(const HeaderFlags &Flags,
                                                 ArrayRef<Opening> Openings,
                                                 const HeaderChain &Chain,
                                                 Dependencies &Inputs) {
  if (Chain.empty() || Openings.empty())
    return nullptr;

  struct Candidate {
    size_t Bytes;
    std::string Key;
    std::vector<std::string> Arguments;
    HeaderRecipe Recipe;
    /// The folders that it is built without, so that more files share it.
    std::vector<std::string> OtherDirs;
  };
  // A header pays from its second use on, so the first only leaves a mark.
  std::optional<Candidate> Best;
  for (const Opening &Each : llvm::reverse(Openings)) {
    if (Each.Bytes < std::max(MinShared, Openings.back().Bytes / 8))
      break;
    Candidate New = {
        Each.Bytes,
        "",
        Flags.Common,
        {missingFrom(Chain, Each.Headers), {}, false, HeaderRecipe::OfUser}};
    llvm::append_range(New.Arguments, Flags.Macros);
    for (const auto &[Flag, Dirs] : {std::pair("-iquote", &Flags.QuoteDirs),
                                     std::pair("-I", &Flags.IncludeDirs)})
      for (const std::string &Dir : *Dirs)
        if (Each.Dirs.contains(Dir))
          llvm::append_values(New.Arguments, Flag, Dir);
        else
          New.OtherDirs.push_back(Dir);
    New.Key = cacheKey(keyOf(Flags, New.Arguments, Chain, New.Recipe) +
                       std::to_string(Each.Hash));

    const std::optional<std::string> Mark = Cache.read(New.Key + ".seen");
    if (!Mark)
      Cache.write(New.Key + ".seen", Flags.Sources.back());
    if (find(New.Key) && (!Best || New.Bytes > Best->Bytes / 4 * 3)) {
      Best = std::move(New);
      break;
    }
    if (!Best && Mark &&
        (Mark != Flags.Sources.back() || New.Bytes >= MinAlone))
      Best = std::move(New);
  }

  const PrecompiledHeader *Link =
      Best ? obtainLink(Best->Key, Best->Arguments, Chain.back(), Best->Recipe)
           : nullptr;
  if (!Link || isShadowed(*Link, Best->OtherDirs))
    return nullptr;
  // A result outlives this link, which cannot move with the checkout.
  Inputs.add(Link->Inputs);
  for (const std::string &Dir : Best->OtherDirs)
    for (const std::string &Name : Link->LookedUp)
      if (const std::string Path = Dir + "/" + Name; stampOf(Path))
        Inputs.addPresent(Path);
      else
        Inputs.addMissing(Path);
  return Link;
}

} // namespace clang::cutidy
