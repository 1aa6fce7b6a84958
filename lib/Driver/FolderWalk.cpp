//===- FolderWalk.cpp - The CUDA files of a folder ------------------------===//

#include "FolderWalk.h"
#include "Git.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static void addCuFiles(StringRef Top, const RunScope &Scope,
                       llvm::StringSet<> &Ignored, FolderContents &Result) {
  std::vector<std::string> Pending = {Top.str()};
  while (!Pending.empty()) {
    std::string Dir = std::move(Pending.back());
    Pending.pop_back();
    // A submodule has rules of its own.
    if (Dir != Top && fs::exists(Dir + "/.git"))
      addIgnoredPaths(Dir, Ignored);

    std::error_code EC;
    for (fs::directory_iterator It(Dir, EC, /*follow_symlinks=*/false), End;
         !EC && It != End; It.increment(EC)) {
      StringRef Path = It->path();
      bool IsFolder = It->type() == fs::file_type::directory_file;
      // CMake's own probes of the compiler are .cu files too.
      bool Matters =
          IsFolder ? !llvm::is_contained<StringRef>({".git", "CMakeFiles"},
                                                    path::filename(Path))
                   : Path.ends_with(".cu");
      if (Matters && !Ignored.contains(Path) && !Scope.excludes(Path))
        (IsFolder ? Pending : Result.Files).push_back(Path.str());
    }
    if (EC)
      Result.Failures.push_back(
          {Dir, "cannot read the folder (" + EC.message() +
                    "); check its permissions, or --exclude it"});
  }
}

static bool isIgnored(StringRef Path, const llvm::StringSet<> &Ignored) {
  for (; !Path.empty(); Path = path::parent_path(Path))
    if (Ignored.contains(Path))
      return true;
  return false;
}

FolderContents walkFolder(StringRef Dir, const Database *Commands,
                          const RunScope &Scope, bool WithUnlisted) {
  FolderContents Result;
  llvm::StringSet<> Ignored;
  addIgnoredPaths(Dir, Ignored);
  if (WithUnlisted)
    addCuFiles(Dir, Scope, Ignored, Result);
  if (Commands)
    for (StringRef File : llvm::make_first_range(Commands->cudaFiles()))
      if (isWithin(File, Dir) && !isIgnored(File, Ignored) &&
          !Scope.excludes(File))
        Result.Files.push_back(File.str());
  llvm::sort(Result.Files);
  Result.Files.erase(llvm::unique(Result.Files), Result.Files.end());
  return Result;
}

} // namespace clang::cutidy
