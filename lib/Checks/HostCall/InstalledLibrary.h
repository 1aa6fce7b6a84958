//===- InstalledLibrary.h - What this libcu++ declares --------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_INSTALLEDLIBRARY_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_INSTALLEDLIBRARY_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Platform/Library.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy::host_call {

/// What libcu++ offers differs from one toolkit to the next. Its headers are
/// the only record of that, so they are read.
class InstalledLibrary {
public:
  explicit InstalledLibrary(Analyses &Unit) : PP(Unit.getPreprocessor()) {}

  /// The header that declares `cuda::std::Name`, or "" if none does.
  StringRef headerFor(StringRef Name, const LibraryFamily &Family);
  bool declares(StringRef Header, StringRef Name, StringRef Area);

private:
  StringRef contents(StringRef Header);

  Preprocessor &PP;
  llvm::StringMap<StringRef> Answers;
  llvm::StringMap<std::string> Contents;
};

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_INSTALLEDLIBRARY_H
