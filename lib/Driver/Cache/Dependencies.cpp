//===- Dependencies.cpp - What a parse learnt from the disk ---------------===//

#include "Dependencies.h"
#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/Support/MemoryBuffer.h"
#include <sys/stat.h>

namespace clang::cutidy {

namespace vfs = llvm::vfs;

uint64_t stampOf(const Twine &Path) {
  // LLVM's status lacks the change time, which no tool can set back.
  struct stat Status;
  SmallString<256> Storage;
  if (::stat(Path.toNullTerminatedStringRef(Storage).data(), &Status))
    return 0;
  return hashContents(ByteWriter()
                          .number(Status.st_ino)
                          .number(Status.st_size)
                          .number(Status.st_ctim.tv_sec)
                          .number(Status.st_ctim.tv_nsec)
                          .bytes()) |
         1;
}

std::optional<uint64_t> hashFile(const Twine &Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return Buffer ? std::optional(hashContents((*Buffer)->getBuffer()))
                : std::nullopt;
}

void Dependencies::addPresent(StringRef Path) {
  File &Entry = Files[Path.str()];
  Entry.Found = std::max(Entry.Found, State::Present);
}

void Dependencies::addContents(StringRef Path, const vfs::Status &Status,
                               StringRef Contents) {
  // A file that was just written can change again within the clock's tick, and
  // one that is being written may no longer be what was read.
  const uint64_t Stamp = stampOf(Path);
  llvm::sys::fs::file_status Now;
  const bool IsSettled =
      !llvm::sys::fs::status(Path, Now) &&
      Now.getUniqueID() == Status.getUniqueID() &&
      Now.getLastModificationTime() == Status.getLastModificationTime() &&
      Now.getLastModificationTime() + std::chrono::seconds(3) <
          std::chrono::system_clock::now();
  Files[Path.str()] = {State::Read, hashContents(Contents),
                       IsSettled ? Stamp : 0};
}

void Dependencies::add(StringRef Encoded) {
  ByteReader Reader(Encoded);
  for (size_t Left = Reader.count(); Left > 0; --Left) {
    File &Entry = Files[Reader.string().str()];
    Entry = {static_cast<State>(Reader.number()), Reader.number(),
             Reader.number()};
  }
}

std::string Dependencies::encode() const {
  ByteWriter Writer;
  Writer.number(Files.size());
  for (auto [Path, Entry] : Files) {
    // Clang reads a file once, however many of its names it comes across.
    if (Entry.Found == State::Present && llvm::sys::fs::is_regular_file(Path))
      if (const std::optional<uint64_t> Hash = hashFile(Path))
        Entry = {State::Read, *Hash};
    Writer.string(Path)
        .number(llvm::to_underlying(Entry.Found))
        .number(Entry.Hash)
        .number(Entry.Stamp);
  }
  return Writer.bytes();
}

bool DependencyChecker::stillHold(StringRef Encoded, StringRef From,
                                  StringRef To) {
  using State = Dependencies::State;
  ByteReader Reader(Encoded);
  for (size_t Left = Reader.count(); Left > 0; --Left) {
    StringRef Path = Reader.string();
    SmallString<256> Moved;
    if (From != To && isWithin(Path, From))
      Path = (To + Path.substr(From.size())).toStringRef(Moved);
    const auto Found = static_cast<State>(Reader.number());
    const uint64_t Hash = Reader.number();
    const uint64_t Stamp = Reader.number();

    const auto [It, IsNew] = Files.try_emplace(Path);
    File &Now = It->second;
    if (IsNew)
      Now.Stamp = stampOf(Path);
    if ((Now.Stamp == 0) != (Found == State::Missing))
      return false;
    if (Found != State::Read || Now.Stamp == Stamp)
      continue;
    if (!Now.Hash)
      Now.Hash = hashFile(Path);
    if (Now.Hash != Hash)
      return false;
  }
  return true;
}

namespace {

class RecordingFile : public vfs::File {
public:
  RecordingFile(std::unique_ptr<vfs::File> Real, std::string Path,
                Dependencies &Record)
      : Real(std::move(Real)), Path(std::move(Path)), Record(Record) {}

  llvm::ErrorOr<vfs::Status> status() override { return Real->status(); }
  llvm::ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool RequiresNullTerminator,
            bool IsVolatile) override {
    auto Buffer =
        Real->getBuffer(Name, Size, RequiresNullTerminator, IsVolatile);
    if (const llvm::ErrorOr<vfs::Status> Status = status(); Buffer && Status)
      Record.addContents(Path, *Status, (*Buffer)->getBuffer());
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::string Path;
  Dependencies &Record;
};

class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  RecordingFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                      Dependencies &Record)
      : ProxyFileSystem(std::move(Disk)), Record(Record) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    llvm::ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
    note(Path, static_cast<bool>(Status));
    return Status;
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    std::string Absolute = note(Path, static_cast<bool>(File));
    if (!File || Absolute.empty())
      return File;
    return std::make_unique<RecordingFile>(std::move(*File),
                                           std::move(Absolute), Record);
  }

private:
  /// Returns the path under which the answer is recorded, if it is.
  std::string note(const Twine &Path, bool Exists) {
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    // A precompiled header stands for its own dependencies.
    if (makeAbsolute(Absolute) ||
        (Absolute.ends_with(".pch") && Absolute.str().contains("/llvmcache-")))
      return "";
    // An unreadable file counts as missing, and so never matches the disk.
    if (Exists)
      Record.addPresent(Absolute);
    else
      Record.addMissing(Absolute);
    return Absolute.str().str();
  }

  Dependencies &Record;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
recordingFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                    Dependencies &Record) {
  return llvm::makeIntrusiveRefCnt<RecordingFileSystem>(std::move(Disk),
                                                        Record);
}

} // namespace clang::cutidy
