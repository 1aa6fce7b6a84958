//===- Review.h - The findings that a run stands by -----------------------===//

#ifndef CUTIDY_DRIVER_REVIEW_H
#define CUTIDY_DRIVER_REVIEW_H

#include "cutidy/Driver/Agreement.h"
#include "cutidy/Driver/Analyzer.h"
#include "cutidy/Driver/Baseline.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

/// Turns parses into findings. It leaves out those that the user did not ask
/// for, and replaces each fix that must not be made by a note that says why.
class Review {
public:
  /// \p Units has been started. \p Disk holds the files before any edit.
  Review(Analyzer &Units, const RunScope &Scope, SourceFiles &Disk,
         Baseline Known);

  /// The units whose parse succeeded.
  ArrayRef<size_t> soundUnits() const { return Sound; }

  /// The findings once \p Overlay is in place.
  std::vector<FindingRecord> findings(const FileContents &Overlay);

  /// The same, with the files that failed and the counts.
  RunReport report(const FileContents &Overlay);

  /// Keeps the fix of \p F, one of the latest findings, from coming back.
  void withdraw(const FindingRecord &F, const Twine &Reason);

  /// Withdraws every fix that edits \p File.
  void freeze(StringRef File, const Twine &Reason);

private:
  void sortOutUnits();
  std::vector<UnitView> views(const FileContents &Overlay);
  FindingKey keyOf(const FindingRecord &F);
  FindingKey fixKeyOf(const FindingRecord &F);
  SourceFiles &filesWith(StringRef Path);
  std::string objectionToFile(StringRef File);
  std::string objectionToFix(const FindingRecord &F);

  Analyzer &Units;
  const RunScope &Scope;
  SourceFiles &Disk;
  Baseline Known;
  /// What the bystanders had before any edit.
  Baseline Background;

  std::vector<size_t> Sound;
  std::vector<FailureRecord> Failures;
  std::map<FindingKey, std::string> Withdrawn;
  llvm::StringMap<std::string> Frozen;

  /// These belong to the latest call of `findings`.
  std::optional<SourceFiles> Edited;
  llvm::StringSet<> EditedPaths;
  llvm::StringMap<llvm::SmallSet<uint64_t, 1>> ParsedVersions;
  llvm::StringMap<std::string> Objections;
  unsigned InBaseline = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_REVIEW_H
