//===- Workload.cpp - What a run is about ---------------------------------===//

#include "Paths.h"
#include "cutidy/Driver/Workload.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

namespace clang::cutidy {

namespace path = llvm::sys::path;

bool RunScope::contains(StringRef Path) const {
  return llvm::any_of(llvm::concat<const std::string>(Roots, Named),
                      [&](StringRef Root) { return isWithin(Path, Root); });
}

static bool matches(StringRef Glob, StringRef Path, StringRef WorkingDir) {
  auto Fits = [](StringRef Glob, StringRef Text) {
    return Glob == Text ||
           fnmatch(Glob.str().c_str(), Text.str().c_str(), 0) == 0;
  };
  Glob = Glob.rtrim('/');
  if (!Glob.contains('/'))
    return Fits(Glob, path::filename(Path));
  if (Glob.starts_with("**/") && matches(Glob.substr(3), Path, WorkingDir))
    return true;
  // The folders at its start are taken as they are, with their links, and
  // whatever characters they hold.
  std::string Dir = path::is_absolute(Glob) ? "/" : WorkingDir.str();
  for (Glob = Glob.ltrim('/'); !Glob.empty();) {
    const auto [Name, Rest] = Glob.split('/');
    if (Name != "." && !llvm::sys::fs::exists(Dir + "/" + Name))
      break;
    Dir = resolvedPath(absolutePath(Name, Dir));
    Glob = Rest;
  }
  return Glob.empty() ? Path == Dir
                      : Path != Dir && Fits(Glob, relativePath(Path, Dir)) &&
                            (isWithin(Path, Dir) || Dir == WorkingDir);
}

bool RunScope::excludes(StringRef Path) const {
  if (Excludes.empty())
    return false;
  do {
    for (StringRef Glob : Excludes)
      if (matches(Glob, Path, WorkingDir))
        return true;
    Path = path::parent_path(Path);
  } while (!Path.empty() && !isWithin(WorkingDir, Path) && contains(Path));
  return false;
}

} // namespace clang::cutidy
