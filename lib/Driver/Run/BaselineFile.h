//===- BaselineFile.h - Reading and renewing a run's baseline -------------===//

#ifndef CUTIDY_LIB_DRIVER_RUN_BASELINEFILE_H
#define CUTIDY_LIB_DRIVER_RUN_BASELINEFILE_H

#include "cutidy/Driver/Discover/Discovery.h"
#include "cutidy/Driver/Run/Analyzer.h"
#include "cutidy/Driver/Run/Baseline.h"

namespace clang::cutidy {

/// What a run has looked at.
struct RunReach {
  const FileSelection &Selection;
  const RunScope &Scope;
  Discovery &Sources;
  const Analyzer &Units;
  Configuration &Config;

  /// Whether the run would have come across the finding, were it still there.
  bool includes(const FindingKey &Key) const;
};

/// With \p MayBeNew, a file that is missing or empty holds no entries.
Expected<Baseline> readBaseline(StringRef Path, bool MayBeNew);

/// Moves the findings of \p Report into the file, beside the entries of \p Old
/// that the run has not covered.
llvm::Error writeBaseline(const std::string &Path, RunReport &Report,
                          const Baseline &Old, SourceFiles &Disk,
                          const RunReach &Covered);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_RUN_BASELINEFILE_H
