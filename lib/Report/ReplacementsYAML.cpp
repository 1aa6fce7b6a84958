//===- ReplacementsYAML.cpp - Fixes for clang-apply-replacements ----------===//
//
// That tool has one pass, repeats an insertion that two fixes share, and gives
// up on a file where two overlap. So it is not given the fixes themselves, but
// the difference that all passes make.
//
//===----------------------------------------------------------------------===//

#include "cutidy/Report/Diff.h"
#include "cutidy/Report/Formats.h"
#include "clang/Tooling/DiagnosticsYaml.h"

namespace clang::cutidy {

static tooling::DiagnosticMessage toMessage(const Remark &R) {
  tooling::DiagnosticMessage Message(R.Message);
  Message.FilePath = R.Where.File;
  Message.FileOffset = R.Where.Offset;
  return Message;
}

static tooling::Diagnostic toDiagnostic(const FindingRecord &F, StringRef Dir) {
  tooling::Diagnostic Diag(F.Check,
                           F.IsError ? tooling::Diagnostic::Error
                                     : tooling::Diagnostic::Warning,
                           Dir);
  Diag.Message = toMessage(F);
  for (const Remark &Note : F.Notes)
    Diag.Notes.push_back(toMessage(Note));
  return Diag;
}

/// The first finding in the edited file that is not before \p Edit, or else the
/// last that is.
static size_t nearestFinding(ArrayRef<FindingRecord> Findings,
                             const FileEdit &Edit) {
  FilePosition Start{Edit.File, Edit.Offset};
  size_t Next =
      llvm::partition_point(
          Findings, [&](const FindingRecord &F) { return F.Where < Start; }) -
      Findings.begin();
  bool IsInFile =
      Next != Findings.size() && Findings[Next].Where.File == Edit.File;
  return IsInFile || Next == 0 ? Next : Next - 1;
}

Expected<std::string> replacementsYAML(ArrayRef<FindingRecord> Findings,
                                       const FileContents &Fixed,
                                       SourceFiles &Files) {
  tooling::TranslationUnitDiagnostics All;
  for (const FindingRecord &F : Findings)
    All.Diagnostics.push_back(toDiagnostic(F, Files.workingDir()));

  for (const auto &[Path, Text] : Fixed)
    for (const FileEdit &Edit : diffAsEdits(Path, Files.text(Path), Text)) {
      if (!llvm::json::isUTF8(Edit.Text))
        return llvm::createStringError(
            "a fix in " + Files.displayName(Path) +
            " holds text that is not UTF-8, as YAML must be; use --diff");
      tooling::Diagnostic &Diag =
          All.Diagnostics[nearestFinding(Findings, Edit)];
      if (llvm::Error E = Diag.Message.Fix[Path].add(
              {Path, Edit.Offset, Edit.Length, Edit.Text}))
        return std::move(E);
    }

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::yaml::Output YAML(OS);
  YAML << All;
  return Text;
}

} // namespace clang::cutidy
