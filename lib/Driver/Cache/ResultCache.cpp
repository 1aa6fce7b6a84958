//===- ResultCache.cpp - What earlier runs found --------------------------===//

#include "../Paths.h"
#include "ResultCache.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace clang::cutidy {

ResultCache::ResultCache(const CacheFolder &Cache, DependencyChecker &Checker,
                         HeaderChains &Headers)
    : Cache(Cache), Checker(Checker), Headers(Headers),
      ToolStamp(stampOf(llvm::sys::fs::getMainExecutable("", nullptr))) {}

std::string ResultCache::nameOf(const ParseRequest &Request,
                                const HeaderFlags &Flags) {
  const auto [Options, IsNew] = OptionTexts.try_emplace(Request.Checks);
  if (IsNew && Request.Checks)
    Options->second = tidy::configurationAsText(*Request.Checks);
  return cacheKey(ByteWriter()
                      .number(ToolStamp)
                      .string(Headers.compilerIdentity(Flags))
                      .string(Request.Command.Directory)
                      .strings(Request.Command.CommandLine)
                      .string(Options->second)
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
  const std::optional<std::string> Bytes = Cache.read(nameOf(Request, Flags));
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
  if (!Checker.stillHold(Reader.string()))
    return std::nullopt;
  std::optional<ParseResult> Result =
      llvm::expectedToOptional(deserializeParseResult(Reader.string()));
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
  Writer.string(Inputs.encode()).string(serialize(Result));
  Cache.write(nameOf(Request, HeaderFlags(Request.Command)), Writer.bytes());
}

} // namespace clang::cutidy
