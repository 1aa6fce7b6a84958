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

static bool hasExtension(StringRef Path, ArrayRef<StringRef> Extensions) {
  return llvm::is_contained(Extensions, path::extension(Path).lower());
}

bool hasHeaderExtension(StringRef Path) {
  return hasExtension(Path, {".cuh", ".cuhpp", ".cuinl", ".h", ".h++", ".hh",
                             ".hpp", ".hxx", ".icc", ".inc", ".inl", ".ipp",
                             ".tcc", ".tpp", ".txx"});
}

bool hasCudaExtension(StringRef Path) {
  return hasExtension(Path, {".cu", ".cuh"});
}

bool hasSourceExtension(StringRef Path) {
  return hasHeaderExtension(Path) ||
         hasExtension(Path,
                      {".c", ".c++", ".cc", ".cpp", ".cu", ".cxx", ".hip"});
}

bool isSidecar(StringRef Path) {
  const StringRef Name = path::filename(Path);
  return Name.starts_with(".#") || Name.starts_with("._");
}

bool holdsPackages(StringRef Dir) {
  static constexpr StringRef Names[] = {
      ".conan",       ".conan2",       "_deps",          "dist-packages",
      "node_modules", "site-packages", "vcpkg_installed"};
  static constexpr StringRef Markers[] = {".spack", "conda-meta", "pyvenv.cfg"};
  return llvm::is_contained(Names, path::filename(Dir)) ||
         llvm::any_of(Markers, [&](StringRef Marker) {
           return llvm::sys::fs::exists(Dir + "/" + Marker);
         });
}

} // namespace clang::cutidy
