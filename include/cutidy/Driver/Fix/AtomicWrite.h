//===- AtomicWrite.h - Replacing files without damaging any ---------------===//

#ifndef CUTIDY_DRIVER_FIX_ATOMICWRITE_H
#define CUTIDY_DRIVER_FIX_ATOMICWRITE_H

#include "cutidy/Report/Records.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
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
/// place. Modes, owners and extended attributes are kept. Interrupts wait until
/// it is over, and a kill leaves a journal in each folder.
///
/// On failure no file has changed, and the result names the one at fault.
std::optional<FailureRecord> replaceFiles(ArrayRef<FileUpdate> Updates);

/// Finishes or undoes a `replaceFiles` that was killed with a file in \p Dir.
/// Says whether that changed a file.
Expected<bool> recoverKilledWrite(StringRef Dir);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_FIX_ATOMICWRITE_H
