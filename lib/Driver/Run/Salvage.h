//===- Salvage.h - The findings that hold despite errors ------------------===//

#ifndef CUTIDY_LIB_DRIVER_RUN_SALVAGE_H
#define CUTIDY_LIB_DRIVER_RUN_SALVAGE_H

#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Parse/Rejections.h"

namespace clang::cutidy {

/// The damage of one parse, in terms of files, so that it outlives the AST.
class Salvage {
public:
  Salvage(ArrayRef<Rejection> Errors, Analyses &Unit);

  /// Names the skipped functions in \p Result, drops the findings in them, and
  /// takes the fixes from those that may depend on them.
  void applyTo(ParseResult &Result) const;

private:
  using Extent = std::pair<FilePosition, FilePosition>;

  std::vector<Remark> Notes;
  std::vector<Extent> Skipped, Independent;
  bool IsConfined = true;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_RUN_SALVAGE_H
