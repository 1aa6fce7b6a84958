//===- Mirror.h - A copy of some sources, for nvcc to read ----------------===//

#ifndef CUTIDY_LIB_DRIVER_FIX_MIRROR_H
#define CUTIDY_LIB_DRIVER_FIX_MIRROR_H

#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Report/SourceFiles.h"

namespace clang::cutidy {

/// A folder in which each file of a parse stands under all the paths by which
/// it was reached, links included.
class Mirror {
public:
  /// \p Dir is new and empty.
  explicit Mirror(StringRef Dir) : Dir(Dir) {}

  llvm::Error add(const InputFile &Input, const FileContents &Overlay);

  /// Names for the copy of \p Path, if there is one, and then for \p Path. nvcc
  /// splits paths at commas and hands them to a shell, so the names are plain.
  std::vector<std::string> standInsFor(StringRef Path);

private:
  std::string plainNameFor(const Twine &Path);

  std::string Dir;
  unsigned Names = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_FIX_MIRROR_H
