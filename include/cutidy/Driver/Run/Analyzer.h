//===- Analyzer.h - Parsing many units, again and again -------------------===//

#ifndef CUTIDY_DRIVER_RUN_ANALYZER_H
#define CUTIDY_DRIVER_RUN_ANALYZER_H

#include "cutidy/Driver/Run/Parse.h"
#include "cutidy/Driver/Run/Workers.h"
#include "cutidy/Driver/Workload.h"
#include "cutidy/Toolchain/Toolchain.h"
#include <deque>

namespace clang::cutidy {

class Configuration;
class Libraries;

struct AnalyzerOptions {
  WorkerLimits Workers;
  /// The largest source file. Zero lifts the limit.
  unsigned MaxFileMiB = 16;
  ParserOptions Parsing;
};

/// Answers what a unit's parse gives under some edits. A unit is parsed again
/// only if the edits to the files that it reads are new.
class Analyzer {
public:
  Analyzer(const Toolchain &Tools, Configuration &Config, Libraries &Installed,
           const AnalyzerOptions &Options)
      : Tools(Tools), Config(Config), Installed(Installed), Options(Options),
        Parsing(Options.Parsing) {}

  /// \p Known is the result for the files on disk, if a shard has it already.
  void add(SourceUnit Unit, std::optional<ParseResult> Known = {});

  /// Parses the files on disk for every unit that is new.
  llvm::Error start();

  size_t size() const { return Units.size(); }
  const SourceUnit &unit(size_t Index) const { return Units[Index].Source; }
  const ParseResult &original(size_t Index) const;

  /// The unit's command with the flags of its `.clang-tidy`.
  Expected<tooling::CompileCommand> commandOf(size_t Index);

  /// Whether the unit reads a file in \p Overlay.
  bool isAffected(size_t Index, const FileContents &Overlay) const {
    return fingerprint(Index, Overlay) != Unedited;
  }

  /// The results for \p Indices, which live as long as the analyzer. The checks
  /// run on the device side only.
  std::vector<const ParseResult *> analyse(ArrayRef<size_t> Indices,
                                           const FileContents &Overlay,
                                           Side Which = Side::Device);

private:
  static constexpr uint64_t Unedited = 0;

  struct UnitState {
    SourceUnit Source;
    /// By side, and by the fingerprint of the edits.
    std::map<std::pair<Side, uint64_t>, ParseResult> Results;
  };
  struct Job;

  llvm::Error requireToolkit() const;
  uint64_t fingerprint(size_t Index, const FileContents &Overlay) const;
  Expected<tooling::CompileCommand>
  clangCommand(const tooling::CompileCommand &Command, Side Which,
               size_t Pass = 0);
  std::vector<CompilerPass> passesOf(const tooling::CompileCommand &Command);
  Expected<ParseRequest> requestFor(size_t Index, const FileContents &Overlay,
                                    Side Which);
  std::optional<Job> makeJob(size_t Index, const FileContents &Overlay,
                             Side Which, ParseResult &Result);
  void run(std::vector<Job> Jobs, StringRef Activity);

  const Toolchain &Tools;
  Configuration &Config;
  Libraries &Installed;
  AnalyzerOptions Options;
  Parser Parsing;
  std::deque<UnitState> Units;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_RUN_ANALYZER_H
