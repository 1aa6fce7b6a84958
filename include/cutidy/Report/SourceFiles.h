//===- SourceFiles.h - The text that records refer to ---------------------===//

#ifndef CUTIDY_REPORT_SOURCEFILES_H
#define CUTIDY_REPORT_SOURCEFILES_H

#include "cutidy/Report/Records.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace clang::cutidy {

/// New contents for some files, by path.
using FileContents = std::map<std::string, std::string, std::less<>>;

struct LineAndColumn {
  /// Both count from 1, and the column counts bytes.
  unsigned Line;
  unsigned Column;
  /// The line, without its end.
  StringRef Text;

  /// The column in Unicode code points, where a byte order mark has none.
  unsigned characterColumn() const;
};

/// Reads each file once, so that all of a run sees the same text.
class SourceFiles {
public:
  /// Files are named relative to \p WorkingDir.
  explicit SourceFiles(StringRef WorkingDir) : WorkingDir(WorkingDir) {}

  /// Empty if the file cannot be read.
  StringRef text(StringRef Path) { return load(Path).Text; }
  void setText(StringRef Path, std::string Text);

  LineAndColumn locate(const FilePosition &Where);

  /// \p Path as the user is shown it: relative if it is in the working folder.
  std::string displayName(StringRef Path) const;
  StringRef workingDir() const { return WorkingDir; }

private:
  struct File {
    std::string Text;
    std::vector<unsigned> LineStarts;
  };

  File &load(StringRef Path);

  std::string WorkingDir;
  llvm::StringMap<File> Files;
};

/// Whether \p Path is \p Dir or lies below it.
bool isWithin(StringRef Path, StringRef Dir);

/// The way from \p Dir to \p Path, both absolute.
std::string relativePath(StringRef Path, StringRef Dir);

} // namespace clang::cutidy

#endif // CUTIDY_REPORT_SOURCEFILES_H
