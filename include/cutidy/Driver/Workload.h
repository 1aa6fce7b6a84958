//===- Workload.h - What a run is about -----------------------------------===//

#ifndef CUTIDY_DRIVER_WORKLOAD_H
#define CUTIDY_DRIVER_WORKLOAD_H

#include "cutidy/Report/Records.h"
#include "clang/Tooling/CompilationDatabase.h"

namespace clang::cutidy {

/// A file in one build configuration.
struct SourceUnit {
  /// The real path.
  std::string File;
  /// As the user's build has it.
  tooling::CompileCommand Command;
  /// Whether a compilation database lists the file.
  bool IsListed = false;
  /// Whether it is there only because it includes a header that matters. Its
  /// own findings are left alone, and it has a say in edits to the header.
  bool IsBystander = false;
  /// Whether it is plain C or C++. Its command is then Clang's already.
  bool IsPlain = false;
};

/// The part of the file system that a run may report on and edit.
struct RunScope {
  /// The roots of the projects that the paths lie in.
  std::vector<std::string> Roots;
  /// The headers that were given by name.
  std::vector<std::string> Headers;
  /// The globs of `--exclude`, and the folder in which they start.
  std::vector<std::string> Excludes;
  std::string WorkingDir;
  /// The paths that the user gave, which may be edited whoever owns them.
  std::vector<std::string> Named;

  bool contains(StringRef Path) const;

  /// A glob with no slash is tried on the name of the file and of each folder
  /// between it and a root, and any other on their whole paths.
  bool excludes(StringRef Path) const;
};

struct Workload {
  /// Sorted by file.
  std::vector<SourceUnit> Units;
  /// The files that were ruled out before any parse.
  std::vector<FailureRecord> Failures;
  RunScope Scope;
  /// Whether it is an error if no unit is left.
  bool MustCheckSomething = false;
  /// Whether the user gave no flags for the files that no database lists.
  bool GuessesFlags = false;
  /// How many files were left out as all their checks are off.
  uint64_t FilesTurnedOff = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_WORKLOAD_H
