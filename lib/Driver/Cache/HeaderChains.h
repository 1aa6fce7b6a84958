//===- HeaderChains.h - Precompiled headers that files share --------------===//
//
// Nearly all of a CUDA file's parse is system headers. They are precompiled as
// a tree: its root is what nvcc includes by itself, and each branch adds a
// group from a file's `planHeaders`. A leaf may hold the user's own headers.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_HEADERCHAINS_H
#define CUTIDY_LIB_DRIVER_CACHE_HEADERCHAINS_H

#include "PrecompiledHeader.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

using HeaderChain = SmallVector<const PrecompiledHeader *, 4>;

class HeaderChains {
public:
  HeaderChains(const CacheFolder &Cache, DependencyChecker &Checker)
      : Cache(Cache), Checker(Checker) {}

  /// What stands for the compiler and its C++ library under \p Flags.
  StringRef compilerIdentity(const HeaderFlags &Flags);

  /// The links for a file, the root first. Those that are missing are built.
  /// With \p SkipBodies, they lack those for which `maySkipBody` holds.
  HeaderChain obtain(const HeaderFlags &Flags, HeaderPlan Plan,
                     bool SkipBodies);

  /// A link for one of \p Openings to follow \p Chain, or null if none pays.
  /// What it depends on is added to \p Inputs.
  const PrecompiledHeader *obtainOwn(const HeaderFlags &Flags,
                                     ArrayRef<Opening> Openings,
                                     const HeaderChain &Chain,
                                     Dependencies &Inputs);

  /// The link \p Key, if it was built from the headers that are there now.
  const PrecompiledHeader *find(StringRef Key);

  /// Whether one of \p Dirs has a header that \p Link took from elsewhere, or
  /// did not find.
  bool isShadowed(const PrecompiledHeader &Link, ArrayRef<std::string> Dirs);

private:
  std::string keyOf(const HeaderFlags &Flags, ArrayRef<std::string> Arguments,
                    const HeaderChain &Chain, const HeaderRecipe &Recipe);
  const PrecompiledHeader *obtainLink(StringRef Key,
                                      ArrayRef<std::string> Arguments,
                                      const PrecompiledHeader *Previous,
                                      const HeaderRecipe &Recipe);
  void pad(HeaderChain &Chain, const HeaderFlags &Flags,
           ArrayRef<std::string> Arguments);
  const PrecompiledHeader *load(StringRef Key);
  const llvm::StringSet<> &entriesOf(StringRef Dir);

  const CacheFolder &Cache;
  DependencyChecker &Checker;
  llvm::StringMap<std::optional<PrecompiledHeader>> Links;
  llvm::StringMap<std::string> Identities;
  llvm::StringMap<llvm::StringSet<>> Listings;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_HEADERCHAINS_H
