//===- Review.h - The findings that a run stands by -----------------------===//

#ifndef CUTIDY_DRIVER_RUN_REVIEW_H
#define CUTIDY_DRIVER_RUN_REVIEW_H

#include "cutidy/Driver/Run/Agreement.h"
#include "cutidy/Driver/Run/Analyzer.h"
#include "cutidy/Driver/Run/Baseline.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

class Census;
class Ownership;

/// Turns parses into findings. It leaves out those that the user did not ask
/// for, and replaces each fix that must not be made by a note that says why.
class Review {
public:
  /// \p Units has been started. \p Disk holds the files before any edit.
  /// \p Writes says that the fixes are to be made in place.
  Review(Analyzer &Units, Census &Words, const Workload &Work,
         SourceFiles &Disk, Ownership &Owner, const Baseline &Stored,
         bool Writes);

  /// The units whose findings count.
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
  void sortOutUnits(const FileContents &Committed);
  std::vector<MergedFinding> merged(const FileContents &Overlay);
  std::vector<const TemplateRecord *>
  unusedTemplates(const FileContents &Overlay);
  std::vector<FindingRecord> wantedFindings(const FileContents &Overlay);
  size_t dropKnown(std::vector<FindingRecord> &Findings, const Baseline &Known);
  FindingKey keyOf(const FindingRecord &F);
  FindingKey fixKeyOf(const FindingRecord &F);
  SourceFiles &filesWith(StringRef Path);
  std::string objectionToFile(StringRef File, StringRef Check);
  std::string objectionToFix(const FindingRecord &F);

  Analyzer &Units;
  Census &Words;
  const RunScope &Scope;
  bool GuessesFlags;
  SourceFiles &Disk;
  Ownership &Owner;
  bool Writes;
  /// The findings that the user's baseline hid before any edit.
  Baseline Known;
  /// What the bystanders had before any edit, and before the named headers
  /// were changed from their last commit.
  Baseline Background;

  std::vector<size_t> Sound;
  std::vector<FailureRecord> Failures;
  std::map<FindingKey, std::string> Withdrawn;
  llvm::StringMap<std::string> Frozen;

  /// These belong to the latest call of `findings`.
  std::optional<SourceFiles> Edited;
  llvm::StringSet<> EditedPaths;
  llvm::StringMap<llvm::SmallSet<uint64_t, 1>> ParsedVersions;
  std::map<std::pair<std::string, std::string>, std::string> Objections;
  unsigned InBaseline = 0;
  unsigned Filtered = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_RUN_REVIEW_H
