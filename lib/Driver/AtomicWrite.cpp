//===- AtomicWrite.cpp - Replacing files without damaging any -------------===//

#include "cutidy/Driver/AtomicWrite.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <deque>
#include <unistd.h>

namespace clang::cutidy {

namespace fs = llvm::sys::fs;

namespace {

/// The next contents of a file, under a temporary name in its folder.
class StagedFile {
public:
  StagedFile() = default;
  StagedFile(const StagedFile &) = delete;
  ~StagedFile() {
    if (!Name.empty())
      unlink(Name.c_str());
  }

  std::error_code write(StringRef Target, StringRef Text);

  std::error_code renameTo(StringRef Target) {
    std::error_code EC = fs::rename(Name, Target);
    if (!EC)
      Name.clear();
    return EC;
  }

private:
  std::error_code create(StringRef Target, int &FD, unsigned Mode);

  std::string Name;
};

} // namespace

std::error_code StagedFile::create(StringRef Target, int &FD, unsigned Mode) {
  // createUniqueFile would also replace any '%' in the name of the folder.
  SmallString<32> Unique;
  fs::createUniquePath(".cutidy-%%%%%%%%%%%%.tmp", Unique,
                       /*MakeAbsolute=*/false);
  std::string Path =
      (llvm::sys::path::parent_path(Target) + "/" + Unique).str();
  std::error_code EC =
      fs::openFileForWrite(Path, FD, fs::CD_CreateNew, fs::OF_None, Mode);
  if (!EC)
    Name = std::move(Path);
  return EC;
}

std::error_code StagedFile::write(StringRef Target, StringRef Text) {
  fs::file_status Old;
  bool Existed = !fs::status(Target, Old);
  int FD;
  if (std::error_code EC = create(Target, FD, Existed ? 0600 : 0666))
    return EC;
  llvm::raw_fd_ostream OS(FD, /*shouldClose=*/true);
  OS << Text;
  OS.flush();

  std::error_code EC;
  if (Existed) {
    // Only root may give a file away, but its group can often be kept.
    if (fs::changeFileOwnership(FD, Old.getUser(), Old.getGroup()))
      std::ignore = fs::changeFileOwnership(FD, -1, Old.getGroup());
    EC = fs::setPermissions(FD, Old.permissions());
  }
  // Some file systems own up to being full only now.
  if (fsync(FD) != 0)
    EC = llvm::errnoAsErrorCode();
  OS.close();
  if (OS.has_error())
    EC = OS.error();
  OS.clear_error();
  return EC;
}

static bool holds(StringRef Path, StringRef Text) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  return Buffer && (*Buffer)->getBuffer() == Text;
}

static FailureRecord writeFailure(StringRef Path, std::error_code EC) {
  return {Path.str(),
          "not written: " + EC.message() +
              "; check the free space and the folder's permissions"};
}

static void restore(ArrayRef<FileUpdate> Updates) {
  for (const FileUpdate &Update : Updates)
    if (StagedFile Old;
        Update.OldText && !Old.write(Update.Path, *Update.OldText))
      std::ignore = Old.renameTo(Update.Path);
}

std::optional<FailureRecord> replaceFiles(ArrayRef<FileUpdate> Updates) {
  sigset_t Interrupts, Before;
  sigemptyset(&Interrupts);
  for (int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    sigaddset(&Interrupts, Signal);
  sigprocmask(SIG_BLOCK, &Interrupts, &Before);
  llvm::scope_exit Unblock([&] { sigprocmask(SIG_SETMASK, &Before, nullptr); });

  std::deque<StagedFile> Staged;
  for (const FileUpdate &Update : Updates)
    if (std::error_code EC =
            Staged.emplace_back().write(Update.Path, Update.NewText))
      return writeFailure(Update.Path, EC);
  for (const FileUpdate &Update : Updates)
    if (Update.OldText && !holds(Update.Path, *Update.OldText))
      return FailureRecord{Update.Path,
                           "not written: it changed on disk during "
                           "the run; run cutidy again"};
  for (auto [Index, Update] : llvm::enumerate(Updates))
    if (std::error_code EC = Staged[Index].renameTo(Update.Path)) {
      restore(Updates.take_front(Index));
      return writeFailure(Update.Path, EC);
    }
  return std::nullopt;
}

} // namespace clang::cutidy
