//===- Paths.cpp - Questions about paths ----------------------------------===//

#include "Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace path = llvm::sys::path;

std::string absolutePath(StringRef Path, StringRef Dir) {
  SmallString<256> Result(path::is_absolute(Path) ? "" : Dir);
  path::append(Result, Path);
  // Only the file system knows where ".." leads from a link.
  if (size_t Up = Result.str().rfind("/../"); Up != StringRef::npos)
    Result =
        resolvedPath(Result.substr(0, Up + 3)) + Result.substr(Up + 3).str();
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

std::string resolvedPath(StringRef Path) {
  SmallString<256> Result;
  if (!llvm::sys::fs::real_path(Path, Result))
    return Result.str().str();
  if (!path::has_parent_path(Path))
    return Path.str();
  Result = resolvedPath(path::parent_path(Path));
  path::append(Result, path::filename(Path));
  return Result.str().str();
}

bool mayBeOneProject(StringRef Dir) {
  SmallString<128> Home;
  path::home_directory(Home);
  return !llvm::is_contained<StringRef>({"", "/", "/tmp", Home}, Dir);
}

bool hasHeaderExtension(StringRef Path) {
  return llvm::is_contained<StringRef>(
      {".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"},
      path::extension(Path));
}

} // namespace clang::cutidy
