//===- Mirror.cpp - A copy of some sources, for nvcc to read --------------===//

#include "../Paths.h"
#include "Mirror.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Makes below \p Root the folders and links that \p Name passes through.
static void copyWayTo(StringRef Name, const std::string &Root) {
  std::string Here = "/";
  for (StringRef Step : llvm::make_range(path::begin(Name), path::end(Name))) {
    const std::string Next = Here + "/" + Step.str();
    Here = resolvedPath(Next);
    std::ignore = fs::create_directories(
        Root + (fs::is_directory(Here) ? Here : path::parent_path(Here)));
    if (fs::is_symlink_file(Next))
      std::ignore = fs::create_link(Root + Here, Root + Next);
  }
}

static std::error_code writeFile(StringRef Path, StringRef Text) {
  std::error_code EC;
  llvm::raw_fd_ostream OS(Path, EC);
  if (EC)
    return EC;
  (OS << Text).flush();
  EC = OS.error();
  OS.clear_error();
  return EC;
}

llvm::Error Mirror::add(const InputFile &Input, const FileContents &Overlay) {
  const std::string Root = Dir + "/root", Copy = Root + Input.Path;
  for (StringRef Name : Input.Names)
    copyWayTo(Name, Root);
  const auto Edited = Overlay.find(Input.Path);
  const std::error_code EC = Edited == Overlay.end()
                                 ? fs::copy_file(Input.Path, Copy)
                                 : writeFile(Copy, Edited->second);
  return EC ? llvm::createFileError(Copy, EC) : llvm::Error::success();
}

std::string Mirror::plainNameFor(const Twine &Path) {
  std::string Name = Dir + "/" + std::to_string(Names++);
  std::ignore = fs::create_link(Path, Name);
  return Name;
}

std::vector<std::string> Mirror::standInsFor(StringRef Path) {
  if (path::is_relative(Path))
    return {Path.str()};
  const std::string Copy = Dir + "/root" + Path.str();
  if (fs::is_directory(Copy))
    return {plainNameFor(Copy), plainNameFor(Path)};
  if (!fs::is_regular_file(Path))
    return {plainNameFor(Path)};
  // nvcc resolves a link to its input, and a file has to stay by its
  // neighbours.
  const std::string Name = Dir + "/" + std::to_string(Names++) + ".cu";
  const std::string Folder =
      plainNameFor(path::parent_path(fs::exists(Copy) ? Copy : Path));
  std::ignore = writeFile(
      Name,
      ("#include \"" + Folder + "/" + path::filename(Path) + "\"\n").str());
  return {Name};
}

} // namespace clang::cutidy
