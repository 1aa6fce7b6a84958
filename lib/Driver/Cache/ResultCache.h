//===- ResultCache.h - What earlier runs found ----------------------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_RESULTCACHE_H
#define CUTIDY_LIB_DRIVER_CACHE_RESULTCACHE_H

#include "HeaderChains.h"
#include "cutidy/Driver/Run/Parse.h"

namespace clang::cutidy {

/// Keeps the last result of each command, with everything that it depends on.
class ResultCache {
public:
  ResultCache(const CacheFolder &Cache, DependencyChecker &Checker,
              HeaderChains &Headers);

  std::optional<ParseResult> lookUp(const ParseRequest &Request);

  /// \p Result came from a parse that started from \p Chain and read \p Inputs.
  void store(const ParseRequest &Request, const ParseResult &Result,
             const HeaderChain &Chain, const Dependencies &Inputs);

private:
  std::string nameOf(const ParseRequest &Request, const HeaderFlags &Flags,
                     StringRef Root);

  const CacheFolder &Cache;
  DependencyChecker &Checker;
  HeaderChains &Headers;
  /// Changes with each build of cutidy, released or not.
  uint64_t ToolHash = 0;
  llvm::DenseMap<const tidy::ClangTidyOptions *, std::string> OptionTexts;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_RESULTCACHE_H
