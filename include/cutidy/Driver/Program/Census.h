//===- Census.h - The files that may name a symbol ------------------------===//

#ifndef CUTIDY_DRIVER_PROGRAM_CENSUS_H
#define CUTIDY_DRIVER_PROGRAM_CENSUS_H

#include "cutidy/Driver/Discover/Discovery.h"
#include "cutidy/Driver/Run/Analyzer.h"

namespace clang::cutidy {

/// Which of the project's files are searched.
enum class Breadth {
  /// Those that the build compiles and that have no `main`, which are all that
  /// a file with `main` could be linked with.
  Parts,
  /// Those that the build compiles, which is enough to report.
  Built,
  /// All of them, as a fix needs.
  Project,
};

/// The files that the build could link with a file.
inline Breadth neighboursOf(const FileSummary &File) {
  return File.HasMain ? Breadth::Parts : Breadth::Built;
}

/// What the shards of a run have found out, so that merging them parses
/// nothing.
struct CensusRecord {
  using Question = std::pair<Breadth, std::string>;

  std::map<Question, std::vector<std::string>> FilesWith;
  /// The files among those that are not the run's own.
  std::vector<std::pair<SourceUnit, ParseResult>> Witnesses;
};

/// A file that does not hold a word cannot name what the word stands for, and
/// need not be parsed. One that does becomes a bystander of the run.
class Census {
public:
  /// Stands for a definition of `main`. No file is parsed for it.
  static constexpr llvm::StringLiteral Main = "main(";

  Census(Discovery &Sources, Analyzer &Units, const Workload &Work)
      : Sources(Sources), Units(Units), Work(Work) {}

  /// The files that hold \p Word. Null until `answer` has looked for them.
  const std::vector<std::string> *filesWith(StringRef Word, Breadth Among);
  /// Whether the run is about whole folders. One that is about a few files does
  /// not search the project for faults that it has no sign of.
  bool coversFolders() const { return Work.MustCheckSomething; }

  /// Answers the open questions, and has their files parsed. False if there was
  /// none.
  Expected<bool> answer();

  /// Answers all that any other shard could make it ask about these units.
  Expected<CensusRecord> answerForShard();
  /// Takes its answers from \p Shards. Others come from the disk, or not at all
  /// unless it \p Searches.
  void recall(CensusRecord Shards, bool Searches);

private:
  void search();
  llvm::Error bringIn(const std::set<std::string> &Files);

  Discovery &Sources;
  Analyzer &Units;
  const Workload &Work;
  std::map<CensusRecord::Question, std::vector<std::string>> Answers;
  std::set<CensusRecord::Question> Open;
  CensusRecord Recalled;
  bool MaySearch = true;
};

/// Calls \p Visit with each identifier of \p Text, be it in code or not.
void forEachWord(StringRef Text, llvm::function_ref<void(StringRef)> Visit);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_PROGRAM_CENSUS_H
