//===- CacheFolder.cpp - Files that outlive a run -------------------------===//

#include "Bytes.h"
#include "CacheFolder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;

/// Change this with the layout of any entry.
static constexpr llvm::StringLiteral FormatVersion = "2";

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
  if (Persistent && !Path.empty() && !fs::make_absolute(Path) &&
      !fs::create_directories(Path) && fs::is_directory(Path) &&
      fs::can_write(Path)) {
    Dir = Path.str();
  } else if (!fs::createUniqueDirectory("cutidy", Path)) {
    Dir = Path.str();
    IsTemporary = true;
  }
}

CacheFolder::~CacheFolder() {
  if (IsTemporary)
    (void)fs::remove_directories(Dir);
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
  llvm::consumeError(llvm::writeToOutput(pathOf(Name), [&](raw_ostream &Out) {
    Out << ByteWriter().number(llvm::xxh3_64bits(Bytes)).string(Bytes).bytes();
    Out.flush();
    // The stream would abort the program over a full disk.
    auto &File = static_cast<llvm::raw_fd_ostream &>(Out);
    const std::error_code Failure = File.error();
    File.clear_error();
    return llvm::errorCodeToError(Failure);
  }));
}

void CacheFolder::exclusively(const Twine &Name,
                              llvm::function_ref<void()> Work) const {
  // The lock only saves work, and the system drops it if the process dies.
  int Lock;
  if (fs::openFileForWrite(pathOf(Name + ".lock"), Lock, fs::CD_OpenAlways))
    return Work();
  (void)fs::lockFile(Lock);
  Work();
  (void)fs::closeFile(Lock);
}

void CacheFolder::trim(uint64_t MaxBytes) const {
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = std::max<uint64_t>(MaxBytes, 1);
  if (isPersistent())
    llvm::pruneCache(Dir, Policy);
}

} // namespace clang::cutidy
