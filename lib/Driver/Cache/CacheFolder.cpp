//===- CacheFolder.cpp - Files that outlive a run -------------------------===//

#include "../Scratch.h"
#include "Bytes.h"
#include "CacheFolder.h"
#include "cutidy/Driver/Run/Workers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;

/// Change this with the layout of any entry.
static constexpr llvm::StringLiteral FormatVersion = "4";

std::string cacheKey(StringRef Description) {
  const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(
      llvm::arrayRefFromStringRef((FormatVersion + Description).str()));
  return llvm::utohexstr(Hash.high64, /*LowerCase=*/true, 16) +
         llvm::utohexstr(Hash.low64, /*LowerCase=*/true, 16);
}

CacheFolder::CacheFolder(StringRef Wanted, bool Persistent) {
  SmallString<256> Path = Wanted;
  if (Path.empty() && llvm::sys::path::cache_directory(Path))
    llvm::sys::path::append(Path, "cutidy");
  IsTemporary =
      !Persistent || Path.empty() || fs::make_absolute(Path) ||
      fs::create_directories(Path, /*IgnoreExisting=*/true, fs::owner_all) ||
      !fs::is_directory(Path) || !fs::can_write(Path) ||
      // A folder that the user chose may hold more, and keeps its mode.
      (Wanted.empty() && fs::setPermissions(Path, fs::owner_all));
  Dir = IsTemporary ? llvm::expectedToOptional(makeScratchFolder()).value_or("")
                    : Path.str().str();
}

std::string CacheFolder::pathOf(const Twine &Name) const {
  // LLVM's pruning touches only files with this prefix.
  return (Dir + "/llvmcache-" + Name).str();
}

std::optional<std::string> CacheFolder::read(const Twine &Name) const {
  const auto Buffer = llvm::MemoryBuffer::getFile(
      pathOf(Name), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return std::nullopt;
  ByteReader Reader((*Buffer)->getBuffer());
  const uint64_t Checksum = Reader.number();
  const StringRef Bytes = Reader.string();
  if (llvm::xxh3_64bits(Bytes) != Checksum)
    return std::nullopt;
  return Bytes.str();
}

void CacheFolder::write(const Twine &Name, StringRef Bytes) const {
  const InterruptsHeld UntilItHasItsName;
  std::string Staged = pathOf("XXXXXX");
  const int File = isUsable() ? mkstemp(Staged.data()) : -1;
  if (File < 0)
    return;
  llvm::raw_fd_ostream Out(File, /*shouldClose=*/true);
  Out << ByteWriter().number(llvm::xxh3_64bits(Bytes)).string(Bytes).bytes();
  Out.close();
  if (Out.has_error() || fs::rename(Staged, pathOf(Name)))
    std::ignore = fs::remove(Staged);
  Out.clear_error();
}

void CacheFolder::exclusively(const Twine &Name,
                              llvm::function_ref<void()> Work) const {
  // The lock only saves work, and the system drops it if the process dies.
  int Lock;
  if (fs::openFileForWrite(pathOf(Name + ".lock"), Lock, fs::CD_OpenAlways))
    return Work();
  if (fs::tryLockFile(Lock)) {
    giveWay();
    (void)fs::lockFile(Lock);
  }
  Work();
  (void)fs::closeFile(Lock);
}

void CacheFolder::trim(uint64_t MaxBytes) const {
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxBytes;
  if (!MaxBytes)
    Policy.MaxSizePercentageOfAvailableSpace = 0;
  if (isPersistent())
    llvm::pruneCache(Dir, Policy);
}

} // namespace clang::cutidy
