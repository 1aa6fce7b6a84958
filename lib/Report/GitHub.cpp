//===- GitHub.cpp - Annotations for GitHub Actions ------------------------===//

#include "cutidy/Report/Formats.h"
#include "cutidy/Report/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

/// No line break is left, so nothing in \p Text can start another command.
static std::string escape(StringRef Text, StringRef Special = "%") {
  std::string Result;
  for (char C : printable(Text))
    if (Special.contains(C))
      Result += "%" + llvm::toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

static void printCommand(StringRef Level, StringRef Title, const Remark &Main,
                         ArrayRef<Remark> Details, StringRef Workspace,
                         SourceFiles &Files, raw_ostream &OS) {
  constexpr StringRef InProperty = "%:,";
  LineAndColumn At = Files.locate(Main.Where);
  OS << "::" << Level
     << " file=" << escape(relativePath(Main.Where.File, Workspace), InProperty)
     << ",line=" << At.Line << ",col=" << At.characterColumn()
     << ",title=" << escape(Title, InProperty) << "::" << escape(Main.Message);
  for (const Remark &R : Details) {
    OS << "%0A";
    if (!R.Where.File.empty())
      OS << escape(relativePath(R.Where.File, Workspace)) << ':'
         << Files.locate(R.Where).Line << ": ";
    OS << escape(R.Message);
  }
  OS << '\n';
}

void printGitHubCommands(const RunReport &Report, StringRef Workspace,
                         SourceFiles &Files, raw_ostream &OS) {
  for (const FindingRecord &F : Report.Findings)
    printCommand(F.IsError ? "error" : "warning", F.Check, F, F.Notes,
                 Workspace, Files, OS);
  for (const FailureRecord &F : Report.Failures)
    printCommand("error", "cutidy", {{F.File}, F.Message},
                 ArrayRef(F.Errors).take_front(), Workspace, Files, OS);
}

} // namespace clang::cutidy
