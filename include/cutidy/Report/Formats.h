//===- Formats.h - Reports for programs -----------------------------------===//

#ifndef CUTIDY_REPORT_FORMATS_H
#define CUTIDY_REPORT_FORMATS_H

#include "cutidy/Report/SourceFiles.h"
#include "llvm/Support/JSON.h"

namespace clang::cutidy {

/// Writes the members of the object that `--format json` prints.
void writeJSONMembers(const RunReport &Report, SourceFiles &Files,
                      llvm::json::OStream &J);

/// A check and its manual page, which is Markdown.
struct CheckPage {
  StringRef Name;
  StringRef Text;
};

/// Prints a SARIF 2.1.0 log with a rule for each of \p Checks, and paths
/// relative to \p Root.
void printSARIF(const RunReport &Report, ArrayRef<CheckPage> Checks,
                StringRef ToolVersion, StringRef Root, SourceFiles &Files,
                raw_ostream &OS);

/// Prints the workflow commands from which GitHub Actions makes annotations.
/// It wants paths relative to \p Workspace.
void printGitHubCommands(const RunReport &Report, StringRef Workspace,
                         SourceFiles &Files, raw_ostream &OS);

/// The YAML with which clang-apply-replacements turns \p Files into \p Fixed.
/// Each edit is listed under the nearest of \p Findings.
Expected<std::string> replacementsYAML(ArrayRef<FindingRecord> Findings,
                                       const FileContents &Fixed,
                                       SourceFiles &Files);

} // namespace clang::cutidy

#endif // CUTIDY_REPORT_FORMATS_H
