//===- HeaderChains.h - Precompiled headers that files share --------------===//
//
// Nearly all of a CUDA file's parse is system headers. They are precompiled as
// a tree: its root is what nvcc includes by itself, and each branch adds a
// group from a file's `planHeaders`.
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
  HeaderChain obtain(const HeaderFlags &Flags, const FileContents &Overlay,
                     bool SkipBodies);

  /// The link \p Key, if it was built from the headers that are there now.
  const PrecompiledHeader *find(StringRef Key);

  /// Whether one of \p Dirs has a header that \p Link took from elsewhere, or
  /// did not find.
  bool isShadowed(const PrecompiledHeader &Link, ArrayRef<std::string> Dirs);

private:
  const PrecompiledHeader *obtainLink(StringRef Description,
                                      ArrayRef<std::string> Arguments,
                                      const PrecompiledHeader *Previous,
                                      const HeaderRecipe &Recipe);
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
