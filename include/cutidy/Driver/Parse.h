//===- Parse.h - Running Clang and the checks on one file -----------------===//

#ifndef CUTIDY_DRIVER_PARSE_H
#define CUTIDY_DRIVER_PARSE_H

#include "cutidy/Driver/ParseResult.h"
#include "cutidy/Driver/Workers.h"
#include "cutidy/Report/SourceFiles.h"
#include "clang/Tooling/CompilationDatabase.h"
#include <memory>
#include <optional>

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace clang::cutidy {

struct ParserOptions {
  /// Empty for the default.
  std::string CacheDir;
  bool UseCache = true;
};

struct ParseRequest {
  /// From `Toolchain::clangCommand`.
  tooling::CompileCommand Command;
  /// The checks to run, or null for a parse that only looks for errors. Files
  /// in one folder share the object, and it lives as long as the parser.
  const tidy::ClangTidyOptions *Checks;
  /// What to read in place of the files on disk. Never null.
  const FileContents *Overlay;
};

/// The driver looks every request up, prepares for those that remain, and then
/// parses each in a child process and stores what comes back.
class Parser {
public:
  explicit Parser(const ParserOptions &Options);
  ~Parser();

  /// The result of an earlier parse, if it still holds.
  std::optional<ParseResult> lookUp(const ParseRequest &Request);

  /// Does the work that \p Requests have in common.
  void prepare(ArrayRef<ParseRequest> Requests, const WorkerLimits &Limits);

  /// Runs in a child process: only its result reaches the parent.
  ParseResult parse(const ParseRequest &Request);

  void store(const ParseRequest &Request, const ParseResult &Result);

private:
  struct State;
  std::unique_ptr<State> Shared;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_PARSE_H
