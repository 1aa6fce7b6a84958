//===- Workload.cpp - What a run is about ---------------------------------===//

#include "cutidy/Driver/Workload.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

namespace clang::cutidy {

namespace path = llvm::sys::path;

bool RunScope::contains(StringRef Path) const {
  return llvm::any_of(Roots,
                      [&](StringRef Root) { return isWithin(Path, Root); });
}

static bool matches(StringRef Glob, StringRef Path, StringRef WorkingDir) {
  Glob = Glob.rtrim('/');
  std::string Subject = Path.str();
  if (!Glob.contains('/'))
    Subject = path::filename(Path);
  else if (Glob.starts_with("**/") && matches(Glob.substr(3), Path, WorkingDir))
    return true;
  else if (!path::is_absolute(Glob))
    Subject = relativePath(Path, WorkingDir);
  return fnmatch(path::remove_leading_dotslash(Glob).str().c_str(),
                 Subject.c_str(), 0) == 0;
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
