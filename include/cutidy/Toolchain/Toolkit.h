//===- Toolkit.h - An installed CUDA toolkit ------------------------------===//

#ifndef CUTIDY_TOOLCHAIN_TOOLKIT_H
#define CUTIDY_TOOLCHAIN_TOOLKIT_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"
#include <string>
#include <vector>

namespace clang::cutidy {

/// A toolkit that has the headers that Clang needs. All paths are absolute.
struct Toolkit {
  /// The folder above `include`.
  std::string Root;
  /// The folders that nvcc searches without being told.
  std::vector<std::string> IncludeDirs;
  /// Empty when only the headers are installed.
  std::string Nvcc;
  llvm::VersionTuple Version;

  /// Whether \p Dir holds the toolkit's headers, under this name or another.
  bool isIncludeDir(StringRef Dir) const;

  /// Reads the toolkit in \p Dir, which may be laid out as NVIDIA's installer,
  /// conda or a Linux distribution does it.
  static Expected<Toolkit> load(StringRef Dir);

  /// Takes the toolkit of \p Nvcc, a path that may be empty, or else the first
  /// of `CUDA_HOME`, `CUDA_PATH`, the active Python environment's, the nvcc on
  /// `PATH`, the usual system folders and the one that `utils/setup` installs.
  static Expected<Toolkit> find(StringRef Nvcc = {});
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOLCHAIN_TOOLKIT_H
