//===- PrecompiledHeader.h - One link in a chain of headers ---------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_PRECOMPILEDHEADER_H
#define CUTIDY_LIB_DRIVER_CACHE_PRECOMPILEDHEADER_H

#include "CacheFolder.h"
#include "Dependencies.h"
#include "HeaderPlan.h"
#include "cutidy/Parse/Transcript.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace clang::cutidy {

/// A set of names that may answer yes for one that it does not hold.
class NameFilter {
public:
  NameFilter() = default;
  explicit NameFilter(ArrayRef<StringRef> Names);
  static NameFilter decode(StringRef Bytes);
  StringRef encode() const { return Hashes; }

  bool mayContain(StringRef Name) const;

private:
  /// Sorted 32-bit hashes.
  std::string Hashes;
};

/// What to precompile.
struct HeaderRecipe {
  HeaderGroup Headers;
  /// The user's macros that the headers are read under, and that are gone after
  /// them.
  std::vector<std::string> Definitions;
  /// Whether to leave out the bodies for which `maySkipBody` holds.
  bool SkipBodies = false;
  enum Role : uint8_t {
    OfSystem,
    /// The headers are an `Opening`. Such a link comes last.
    OfUser,
    /// It has no header, and serves only the link after it.
    Filler,
  } What = OfSystem;
};

/// Some headers, precompiled on top of those in the link before.
struct PrecompiledHeader {
  std::string Key;
  /// The name of the file in the cache, which no other build has, and its
  /// stamp. Empty if the headers do not compile by themselves.
  std::string File;
  uint64_t FileStamp = 0;
  /// Tells whether a file with another stamp, as from an archive, is the same.
  uint64_t FileHash = 0;
  HeaderRecipe Recipe;
  /// Encoded `Dependencies`.
  std::string Inputs;
  /// Each identifier in the headers: a macro of that name could change them.
  NameFilter Identifiers;
  /// Those that a function-like macro could change too: they stand before a
  /// parenthesis, or a directive is about them.
  NameFilter Callables;
  /// The headers that were looked for along the include path, sorted: a file of
  /// that name in one of the user's folders would take their place.
  std::vector<std::string> LookedUp;
  /// The rest stands for what a parse would have seen of the headers.
  Transcript Notes;
  /// From `recordMacroUse`.
  std::string MacroUse;
  /// `TargetTests::asksLibrary`.
  bool AsksLibrary = false;

  std::string encode() const;
  static PrecompiledHeader decode(StringRef Key, StringRef Bytes);

  /// Precompiles \p Recipe with \p Flags, after \p Previous if there is one.
  static PrecompiledHeader build(StringRef Key, ArrayRef<std::string> Flags,
                                 const PrecompiledHeader *Previous,
                                 const HeaderRecipe &Recipe,
                                 const CacheFolder &Cache);

  /// The present value of `FileHash`, or 0.
  uint64_t presentHash(const CacheFolder &Cache) const;

  /// Makes \p Invocation start from this link and all before it.
  void useIn(CompilerInvocation &Invocation, const CacheFolder &Cache) const;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_PRECOMPILEDHEADER_H
