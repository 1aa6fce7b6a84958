//===- AtomicWrite.h - Replacing files without damaging any ---------------===//

#ifndef CUTIDY_DRIVER_ATOMICWRITE_H
#define CUTIDY_DRIVER_ATOMICWRITE_H

#include "cutidy/Report/Records.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace clang::cutidy {

struct FileUpdate {
  /// A real path, so that links to the file stay links.
  std::string Path;
  StringRef NewText;
  /// What the file has to hold still. If unset, it need not exist.
  std::optional<StringRef> OldText;
};

/// Writes every new text beside its file, and only then renames them all into
/// place. Modes and owners are kept. Interrupts wait until it is over, and even
/// a kill leaves each file wholly old or wholly new.
///
/// On failure no file has changed, and the result names the one at fault.
std::optional<FailureRecord> replaceFiles(ArrayRef<FileUpdate> Updates);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_ATOMICWRITE_H
