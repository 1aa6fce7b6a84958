//===- IncludeScanner.h - Who may include a header ------------------------===//

#ifndef CUTIDY_LIB_DRIVER_INCLUDESCANNER_H
#define CUTIDY_LIB_DRIVER_INCLUDESCANNER_H

#include "cutidy/Driver/Workload.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

/// Follows `#include` lines through a project's files in a small fraction of
/// the time that preprocessing takes. It ignores `#if`, and takes an include
/// that a macro spells to name any file, so it errs towards "yes".
class IncludeScanner {
public:
  explicit IncludeScanner(const RunScope &Scope) : Scope(Scope) {}

  /// Whether the file of \p ClangCommand is one of \p Files, or may include
  /// one. They are real paths, and need not exist any longer.
  bool mayRead(const tooling::CompileCommand &ClangCommand,
               const llvm::StringSet<> &Files);

private:
  struct Source {
    bool Exists = false;
    bool HasComputedInclude = false;
    std::string RealPath;
    std::vector<std::string> Includes;
  };

  const Source &scan(StringRef Path);

  const RunScope &Scope;
  llvm::StringMap<Source> Sources;
};

/// The values that \p ClangCommand gives to any of \p Flags, in order.
std::vector<StringRef>
valuesOfFlags(const tooling::CompileCommand &ClangCommand,
              ArrayRef<StringRef> Flags);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_INCLUDESCANNER_H
