//===- FolderWalk.cpp - The sources of a folder ---------------------------===//

#include "../Git.h"
#include "../Paths.h"
#include "FolderWalk.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static FolderContents
walk(StringRef Top, llvm::function_ref<bool(StringRef, bool IsFolder)> Wants) {
  FolderContents Result;
  std::vector<std::string> Pending = {Top.str()};
  while (!Pending.empty()) {
    std::string Dir = std::move(Pending.back());
    Pending.pop_back();
    std::error_code EC;
    for (fs::directory_iterator It(Dir, EC, /*follow_symlinks=*/false), End;
         !EC && It != End; It.increment(EC)) {
      StringRef Path = It->path();
      bool IsFolder = It->type() == fs::file_type::directory_file;
      bool IsClutter =
          IsFolder ? path::filename(Path) == ".git" || holdsPackages(Path)
                   : isSidecar(Path);
      if (!IsClutter && Wants(Path, IsFolder))
        (IsFolder ? Pending : Result.Files).push_back(Path.str());
    }
    if (EC)
      Result.Failures.push_back(
          {Dir, "cannot read the folder (" + EC.message() +
                    "); check its permissions, or --exclude it"});
  }
  llvm::sort(Result.Files);
  return Result;
}

FolderContents findCudaFiles(StringRef Dir, const Database *Commands,
                             const RunScope &Scope, Unlisted Wanted) {
  const bool Descends = Wanted == Unlisted::All || mayBeOneProject(Dir);
  IgnoredPaths Ignored;
  // If git cannot say, more is analysed; none of it will be edited.
  auto IsIgnored = [&](StringRef Path) {
    return llvm::expectedToOptional(Ignored.contains(Path)).value_or(false);
  };
  FolderContents Result;
  if (Wanted != Unlisted::None)
    Result = walk(Dir, [&](StringRef Path, bool IsFolder) {
      // CMake's own probes of the compiler are .cu files too.
      return (IsFolder ? Descends && path::filename(Path) != "CMakeFiles"
                       : Path.ends_with(".cu")) &&
             !IsIgnored(Path) && !Scope.excludes(Path);
    });
  if (!Commands)
    return Result;

  for (StringRef File : llvm::make_first_range(Commands->cudaFiles())) {
    if (!isWithin(File, Dir) || Scope.excludes(File))
      continue;
    StringRef Part = File;
    while (Part.size() > Dir.size() && !IsIgnored(Part))
      Part = path::parent_path(Part);
    if (Part.size() <= Dir.size())
      Result.Files.push_back(File.str());
  }
  llvm::sort(Result.Files);
  Result.Files.erase(llvm::unique(Result.Files), Result.Files.end());
  return Result;
}

FolderContents findAllSources(StringRef Dir) {
  const bool IsProject = mayBeOneProject(Dir);
  return walk(Dir, [&](StringRef Path, bool IsFolder) {
    return IsFolder ? IsProject && path::filename(Path) != "CMakeFiles"
                    : hasSourceExtension(Path);
  });
}

} // namespace clang::cutidy
