//===- AtomicWrite.cpp - Replacing files without damaging any -------------===//
//
// Files are staged in the order of the journal, and renamed in that order once
// all are staged. So a write is half made just if the first has no staged text
// and a later one has.
//
//===----------------------------------------------------------------------===//

#include "../Cache/Bytes.h"
#include "../Paths.h"
#include "../Scratch.h"
#include "cutidy/Driver/Fix/AtomicWrite.h"
#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <linux/limits.h>
#include <set>
#include <sys/file.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

namespace {

/// A file that is being replaced, as a journal has it.
struct JournalEntry {
  std::string Path;
  uint64_t OldHash;
};

/// Keeps other runs out of the folders of some files.
class LockedFolders {
public:
  explicit LockedFolders(ArrayRef<JournalEntry> Entries) {
    for (const JournalEntry &Entry : Entries)
      Dirs.insert(parent_path(Entry.Path).str());
    // Not every file system has locks, and then runs must not overlap.
    for (const std::string &Dir : Dirs)
      flock(Locks.emplace_back(open(Dir.c_str(), O_RDONLY | O_CLOEXEC)),
            LOCK_EX);
  }
  LockedFolders(const LockedFolders &) = delete;
  ~LockedFolders() { llvm::for_each(Locks, close); }

  std::set<std::string> Dirs;

private:
  std::vector<int> Locks;
};

} // namespace

static std::string journalIn(StringRef Dir) {
  return (Dir + "/.cutidy-journal").str();
}

/// It is always beside its file, so a forged journal can do no harm elsewhere.
static std::string stagedName(StringRef Path) {
  return (parent_path(Path) + "/.cutidy-" +
          llvm::utohexstr(hashContents(llvm::sys::path::filename(Path))) +
          ".tmp")
      .str();
}

static std::optional<uint64_t> hashOfFile(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  return Buffer ? std::optional(hashContents((*Buffer)->getBuffer()))
                : std::nullopt;
}

/// These hold the ACL, which a new file would otherwise take from its folder.
static std::error_code copyAttributes(const std::string &From, int To) {
  constexpr llvm::StringLiteral ACL = "system.posix_acl_access";
  fremovexattr(To, ACL.data());
  std::vector<char> Names(XATTR_LIST_MAX), Value(XATTR_SIZE_MAX);
  const ssize_t Length = listxattr(From.c_str(), Names.data(), Names.size());
  for (StringRef Name : llvm::split(
           {Names.data(), size_t(std::max<ssize_t>(Length, 0))}, '\0')) {
    if (Name.empty())
      continue;
    const ssize_t Size =
        getxattr(From.c_str(), Name.data(), Value.data(), Value.size());
    // Only root may set some of the others.
    if ((Size < 0 || fsetxattr(To, Name.data(), Value.data(), Size, 0) != 0) &&
        Name.starts_with("system."))
      return llvm::errnoAsErrorCode();
  }
  return {};
}

static std::error_code adoptStatus(int File, const std::string &Path,
                                   const fs::file_status &Old) {
  // Only root may give a file away, but its group can often be kept.
  if (fs::changeFileOwnership(File, Old.getUser(), Old.getGroup()))
    std::ignore = fs::changeFileOwnership(File, -1, Old.getGroup());
  if (std::error_code EC = copyAttributes(Path, File))
    return EC;
  return fs::setPermissions(File, Old.permissions());
}

/// Calls \p Finish before the file is closed.
static std::error_code
createFile(const std::string &Path, unsigned Mode, StringRef Text,
           llvm::function_ref<std::error_code(int)> Finish = nullptr) {
  int File;
  if (std::error_code EC =
          fs::openFileForWrite(Path, File, fs::CD_CreateNew, fs::OF_None, Mode))
    return EC;
  llvm::raw_fd_ostream OS(File, /*shouldClose=*/true);
  OS << Text;
  OS.flush();
  std::error_code EC = Finish ? Finish(File) : std::error_code();
  OS.close();
  if (OS.has_error())
    EC = OS.error();
  OS.clear_error();
  return EC;
}

static std::error_code stage(const std::string &Path, StringRef Text) {
  fs::file_status Old;
  const bool Existed = !fs::status(Path, Old);
  unlink(stagedName(Path).c_str());
  return createFile(
      stagedName(Path), Existed ? 0600 : 0666, Text, [&](int File) {
        std::error_code EC =
            Existed ? adoptStatus(File, Path, Old) : std::error_code();
        // Some file systems own up to being full only now.
        return fsync(File) != 0 ? llvm::errnoAsErrorCode() : EC;
      });
}

/// Paths are relative, so that a copy of the tree recovers by itself.
static std::string encode(ArrayRef<JournalEntry> Entries, StringRef Dir) {
  ByteWriter Writer;
  Writer.number(Entries.size());
  for (const JournalEntry &Entry : Entries)
    Writer.string(relativePath(Entry.Path, Dir)).number(Entry.OldHash);
  return Writer.bytes();
}

static std::vector<JournalEntry> readJournal(StringRef Dir) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream(journalIn(Dir));
  ByteReader Reader(Buffer ? (*Buffer)->getBuffer() : "");
  std::vector<JournalEntry> Entries;
  for (size_t Left = Reader.count(); Left > 0; --Left)
    if (StringRef Name = Reader.string(); !Name.empty())
      Entries.push_back({absolutePath(Name, Dir), Reader.number()});
  return Entries;
}

static void tidyUp(ArrayRef<JournalEntry> Entries, const LockedFolders &Held) {
  for (const JournalEntry &Entry : llvm::reverse(Entries))
    unlink(stagedName(Entry.Path).c_str());
  for (const std::string &Dir : Held.Dirs)
    unlink(journalIn(Dir).c_str());
}

Expected<bool> recoverKilledWrite(StringRef Dir) {
  if (!fs::exists(journalIn(Dir)))
    return false;
  const InterruptsHeld UntilItIsWhole;
  // The run that wrote the journal may be alive, and is then waited for.
  std::vector<JournalEntry> Entries = readJournal(Dir);
  Entries.push_back({journalIn(Dir)});
  const LockedFolders Held(Entries);
  Entries = readJournal(Dir);

  auto IsStaged = [](const JournalEntry &E) {
    return fs::exists(stagedName(E.Path));
  };
  auto IsOld = [](const JournalEntry &E) {
    return hashOfFile(E.Path) == E.OldHash;
  };
  const auto Renamed = ArrayRef(Entries).take_until(IsStaged);
  const auto Pending = ArrayRef(Entries).drop_front(Renamed.size());
  const bool IsHalfMade = !Pending.empty() && !llvm::all_of(Renamed, IsOld);
  if (IsHalfMade) {
    bool CanFinish =
        llvm::none_of(Renamed, IsOld) && llvm::all_of(Pending, IsOld);
    for (const JournalEntry &Entry : Pending)
      CanFinish = CanFinish && !fs::rename(stagedName(Entry.Path), Entry.Path);
    if (!CanFinish)
      return llvm::createStringError(
          "an earlier --fix was killed and left a fix half made, which cannot "
          "be finished; restore " +
          llvm::join(llvm::map_range(Renamed,
                                     [](const JournalEntry &E) -> StringRef {
                                       return E.Path;
                                     }),
                     ", ") +
          ", or finish it by hand and delete " + journalIn(Dir));
  }
  tidyUp(Entries, Held);
  return IsHalfMade;
}

static FailureRecord writeFailure(StringRef Path, std::error_code EC) {
  return {Path.str(),
          "not written: " + EC.message() +
              "; check the free space and the folder's permissions"};
}

static std::optional<FailureRecord>
stageAndRename(ArrayRef<FileUpdate> Updates) {
  for (const FileUpdate &Update : Updates)
    if (std::error_code EC = stage(Update.Path, Update.NewText))
      return writeFailure(Update.Path, EC);
  for (const FileUpdate &Update : Updates)
    if (Update.OldText &&
        hashOfFile(Update.Path) != hashContents(*Update.OldText))
      return FailureRecord{Update.Path,
                           "not written: it changed on disk during "
                           "the run; run cutidy again"};
  for (auto [Index, Update] : llvm::enumerate(Updates))
    if (std::error_code EC = fs::rename(stagedName(Update.Path), Update.Path)) {
      for (const FileUpdate &Done : Updates.take_front(Index))
        if (Done.OldText && !stage(Done.Path, *Done.OldText))
          std::ignore = fs::rename(stagedName(Done.Path), Done.Path);
      return writeFailure(Update.Path, EC);
    }
  return std::nullopt;
}

std::optional<FailureRecord> replaceFiles(ArrayRef<FileUpdate> Updates) {
  std::vector<JournalEntry> Entries;
  for (const FileUpdate &Update : Updates) {
    if (llvm::Error E =
            recoverKilledWrite(parent_path(Update.Path)).takeError())
      return FailureRecord{Update.Path,
                           "not written: " + toString(std::move(E))};
    Entries.push_back({Update.Path, hashContents(Update.OldText.value_or(""))});
  }

  const LockedFolders Held(Entries);
  const InterruptsHeld UntilItIsWhole;
  std::optional<FailureRecord> Failure;
  for (const FileUpdate &Update : Updates) {
    const StringRef Dir = parent_path(Update.Path);
    if (!Failure && !fs::exists(journalIn(Dir)))
      if (std::error_code EC =
              createFile(journalIn(Dir), 0666, encode(Entries, Dir)))
        Failure = writeFailure(Update.Path, EC);
  }
  if (!Failure)
    Failure = stageAndRename(Updates);
  tidyUp(Entries, Held);
  return Failure;
}

} // namespace clang::cutidy
