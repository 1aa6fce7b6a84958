//===- CacheFolder.h - Files that outlive a run ---------------------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_CACHEFOLDER_H
#define CUTIDY_LIB_DRIVER_CACHE_CACHEFOLDER_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace clang::cutidy {

/// The name of the cache entry for \p Description.
std::string cacheKey(StringRef Description);

/// A folder of entries that any number of runs may use at once. Nothing here
/// fails: an entry that cannot be read or written is only missing.
class CacheFolder {
public:
  /// Opens \p Dir, or the user's cache folder if that is empty. Without
  /// \p Persistent, or if the folder cannot be written, a temporary one serves
  /// until the run ends. Entries quote sources, so only their owner reads them.
  CacheFolder(StringRef Dir, bool Persistent);

  bool isUsable() const { return !Dir.empty(); }
  bool isPersistent() const { return isUsable() && !IsTemporary; }

  std::string pathOf(const Twine &Name) const;

  /// What `write` stored, unless it has been damaged since.
  std::optional<std::string> read(const Twine &Name) const;
  void write(const Twine &Name, StringRef Bytes) const;

  /// Runs \p Work while no other process does so for \p Name.
  void exclusively(const Twine &Name, llvm::function_ref<void()> Work) const;

  /// Removes the entries that were used longest ago, down to \p MaxBytes.
  /// Zero lifts the limit.
  void trim(uint64_t MaxBytes) const;

private:
  std::string Dir;
  bool IsTemporary = false;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_CACHEFOLDER_H
