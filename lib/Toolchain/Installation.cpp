//===- Installation.cpp - Where cutidy's own files are --------------------===//

#include "cutidy/Toolchain/Installation.h"
#include "cutidy/Toolchain/Config.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

std::string compatibilityHeaderDir() {
  SmallString<256> Dir(llvm::sys::fs::getMainExecutable(
      "cutidy", reinterpret_cast<void *>(&compatibilityHeaderDir)));
  llvm::sys::path::remove_filename(Dir);
  llvm::sys::path::append(Dir, CUTIDY_HEADERS_FROM_BIN_DIR);
  llvm::sys::path::remove_dots(Dir, /*remove_dot_dot=*/true);
  return llvm::sys::fs::is_directory(Dir) ? std::string(Dir)
                                          : CUTIDY_HEADERS_IN_SOURCES;
}

std::string clangPath() { return CUTIDY_LLVM_BIN_DIR "/clang++"; }

std::string clangResourceDir() { return CUTIDY_CLANG_RESOURCE_DIR; }

std::string versionText(StringRef CudaPath) {
  std::string Text =
      "cutidy " CUTIDY_VERSION "\nLLVM " LLVM_VERSION_STRING "\nCUDA ";
  Expected<Toolkit> Kit =
      CudaPath.empty() ? Toolkit::find() : Toolkit::load(CudaPath);
  if (!Kit)
    return Text + "unavailable: " + toString(Kit.takeError()) + "\n";
  return Text + Kit->Version.getAsString() + " in " + Kit->Root + "\n";
}

} // namespace clang::cutidy
