//===- ResultCache.cpp - What earlier runs found --------------------------===//

#include "../Git.h"
#include "../Paths.h"
#include "../RawJSON.h"
#include "ResultCache.h"
#include "cutidy/Syntax/Names.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cutidy {

ResultCache::ResultCache(const CacheFolder &Cache, DependencyChecker &Checker,
                         HeaderChains &Headers)
    : Cache(Cache), Checker(Checker), Headers(Headers) {
  if (!Cache.isPersistent())
    return;
  // The program is larger than all else that a run with no changes reads.
  const std::string Tool = llvm::sys::fs::getMainExecutable("", nullptr);
  const std::string Name = std::to_string(stampOf(Tool)) + ".tool";
  if (const std::optional<std::string> Known = Cache.read(Name)) {
    ToolHash = ByteReader(*Known).number();
  } else {
    ToolHash = hashFile(Tool).value_or(0);
    Cache.write(Name, ByteWriter().number(ToolHash).bytes());
  }
}

/// The folder that may move, with all that is in it, and keep its results.
/// Empty if there is none.
static std::string movableRoot(const ParseRequest &Request,
                               const HeaderFlags &Flags) {
  std::string Root = findCheckout(Request.Command.Directory);
  if (Root.empty())
    Root = Request.Command.Directory;
  // Precompiled headers stay where they were built.
  return llvm::any_of(Flags.Common,
                      [&](StringRef Flag) { return Flag.contains(Root); })
             ? ""
             : Root;
}

std::string ResultCache::nameOf(const ParseRequest &Request,
                                const HeaderFlags &Flags, StringRef Root) {
  const auto [Options, IsNew] = OptionTexts.try_emplace(Request.Checks);
  if (IsNew && Request.Checks)
    Options->second = tidy::configurationAsText(*Request.Checks);
  llvm::json::Value Command =
      llvm::json::Array{rawToJSON(Request.Command.Directory),
                        rawList(Request.Command.CommandLine)};
  if (!Root.empty())
    relocate(Command, Root, "<root>");
  return cacheKey(ByteWriter()
                      .number(ToolHash)
                      .string(Headers.compilerIdentity(Flags))
                      .string(llvm::formatv("{0}", Command).str())
                      .string(Options->second)
                      .string(Request.NvccOptions)
                      .bytes()) +
         ".result";
}

/// Only what is on disk is cached.
static bool readsEditedFile(const ParseRequest &Request,
                            const ParseResult &Result) {
  return llvm::any_of(Result.Inputs, [&](const InputFile &Input) {
    return Request.Overlay->contains(Input.Path);
  });
}

/// A result holds real paths, which go astray if a link now leads to a copy.
static bool hasMovedLink(const ParseResult &Result) {
  return llvm::any_of(Result.Inputs, [](const InputFile &Input) {
    return llvm::any_of(Input.Names, [&](StringRef Name) {
      return resolvedPath(Name) != Input.Path;
    });
  });
}

/// Tells a link from a later one that has the same key and other headers.
static uint64_t versionOf(const PrecompiledHeader &Link) {
  return hashContents(Link.Inputs);
}

std::optional<ParseResult> ResultCache::lookUp(const ParseRequest &Request) {
  if (!Cache.isPersistent())
    return std::nullopt;
  const HeaderFlags Flags(Request.Command);
  const std::string Root = movableRoot(Request, Flags);
  const std::optional<std::string> Bytes =
      Cache.read(nameOf(Request, Flags, Root));
  if (!Bytes)
    return std::nullopt;

  ByteReader Reader(*Bytes);
  for (size_t Left = Reader.count(); Left > 0; --Left) {
    const PrecompiledHeader *Link = Headers.find(Reader.string());
    if (!Link || versionOf(*Link) != Reader.number() ||
        Headers.isShadowed(*Link, Flags.QuoteDirs) ||
        Headers.isShadowed(*Link, Flags.IncludeDirs))
      return std::nullopt;
  }
  const StringRef OldRoot = Reader.string();
  if (!Checker.stillHold(Reader.string(), OldRoot, Root))
    return std::nullopt;
  std::optional<ParseResult> Result = llvm::expectedToOptional(
      deserializeParseResult(Reader.string(), OldRoot, Root));
  if (Result && (readsEditedFile(Request, *Result) || hasMovedLink(*Result)))
    return std::nullopt;
  return Result;
}

void ResultCache::store(const ParseRequest &Request, const ParseResult &Result,
                        const HeaderChain &Chain, const Dependencies &Inputs) {
  if (!Cache.isPersistent() || Result.Inputs.empty() ||
      readsEditedFile(Request, Result))
    return;
  ByteWriter Writer;
  Writer.number(Chain.size());
  for (const PrecompiledHeader *Link : Chain)
    Writer.string(Link->Key).number(versionOf(*Link));
  const HeaderFlags Flags(Request.Command);
  const std::string Root = movableRoot(Request, Flags);
  Writer.string(Root).string(Inputs.encode()).string(serialize(Result));
  Cache.write(nameOf(Request, Flags, Root), Writer.bytes());
}

} // namespace clang::cutidy
