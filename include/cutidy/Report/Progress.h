//===- Progress.h - A line that shows how far a run is --------------------===//

#ifndef CUTIDY_REPORT_PROGRESS_H
#define CUTIDY_REPORT_PROGRESS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace clang::cutidy {

/// Draws on standard error if that is a terminal, and leaves no trace.
class ProgressLine {
public:
  /// \p Activity is a word such as "analysing".
  ProgressLine(StringRef Activity, size_t Total);
  ~ProgressLine();

  /// Counts a task as done.
  void advance(StringRef File);

private:
  void draw(StringRef File) const;

  StringRef Activity;
  size_t Total;
  size_t Done = 0;
  bool IsShown;
};

} // namespace clang::cutidy

#endif // CUTIDY_REPORT_PROGRESS_H
