//===- Dependencies.h - What a parse learnt from the disk -----------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_DEPENDENCIES_H
#define CUTIDY_LIB_DRIVER_CACHE_DEPENDENCIES_H

#include "Bytes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace clang::cutidy {

/// Every answer that the file system gave. A result holds for as long as they
/// all stay the same, and that includes the places where a header was not.
class Dependencies {
public:
  void addMissing(StringRef Path) { Files.try_emplace(Path.str()); }
  void addPresent(StringRef Path);
  void addContents(StringRef Path, const llvm::vfs::Status &Status,
                   StringRef Contents);

  /// Adds all that `encode` gave.
  void add(StringRef Encoded);

  /// The form that `DependencyChecker` reads.
  std::string encode() const;

private:
  friend class DependencyChecker;

  enum class State { Missing, Present, Read };
  struct File {
    State Found = State::Missing;
    uint64_t Hash = 0;
    /// Stands for the contents while it is unchanged. Zero if it cannot.
    uint64_t Stamp = 0;
  };

  std::map<std::string, File> Files;
};

/// A view of the disk that notes in \p Record what it is asked.
IntrusiveRefCntPtr<llvm::vfs::FileSystem>
recordingFileSystem(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                    Dependencies &Record);

/// A number that changes when the file at \p Path is written or replaced. It is
/// zero if there is no such file.
uint64_t stampOf(const Twine &Path);

/// `hashContents` of the file at \p Path, if it can be read.
std::optional<uint64_t> hashFile(const Twine &Path);

/// Compares recorded dependencies with the disk, asking about each file once.
class DependencyChecker {
public:
  /// Paths in the folder \p From stand for the same in \p To.
  bool stillHold(StringRef Encoded, StringRef From = "", StringRef To = "");

private:
  struct File {
    uint64_t Stamp;
    std::optional<uint64_t> Hash;
  };

  llvm::StringMap<File> Files;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_DEPENDENCIES_H
