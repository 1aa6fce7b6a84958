//===- JSON.cpp - The JSON report -----------------------------------------===//

#include "JSONText.h"
#include "cutidy/Report/Formats.h"
#include "llvm/Support/Base64.h"

namespace clang::cutidy {
namespace {

class JSONWriter {
public:
  JSONWriter(SourceFiles &Files, llvm::json::OStream &J) : Files(Files), J(J) {}

  void write(const RunReport &Report);

private:
  template <typename T> void list(StringRef Name, const std::vector<T> &Items) {
    J.attributeArray(Name, [&] {
      for (const T &Item : Items)
        J.object([&] { members(Item); });
    });
  }
  void members(const FileEdit &Edit);
  void members(const Remark &R, StringRef Safety = "unsafe");
  void members(const FindingRecord &F);
  void members(const FailureRecord &F);

  SourceFiles &Files;
  llvm::json::OStream &J;
};

} // namespace

void JSONWriter::members(const FileEdit &Edit) {
  J.attribute("file", asUTF8(Files.displayName(Edit.File)));
  J.attribute("offset", Edit.Offset);
  J.attribute("length", Edit.Length);
  if (llvm::json::isUTF8(Edit.Text))
    J.attribute("text", Edit.Text);
  else
    J.attribute("base64", llvm::encodeBase64(Edit.Text));
}

void JSONWriter::members(const Remark &R, StringRef Safety) {
  J.attribute("message", asUTF8(R.Message));
  if (!R.Where.File.empty()) {
    LineAndColumn At = Files.locate(R.Where);
    J.attribute("file", asUTF8(Files.displayName(R.Where.File)));
    J.attribute("line", At.Line);
    J.attribute("column", At.Column);
  }
  if (!R.Edits.empty())
    J.attributeObject("fix", [&] {
      J.attribute("kind", R.IsAlternative ? "alternative" : Safety);
      list("edits", R.Edits);
    });
}

void JSONWriter::members(const FindingRecord &F) {
  J.attribute("check", F.Check);
  J.attribute("level", F.IsError ? "error" : "warning");
  members(F, "safe");
  list("notes", F.Notes);
}

void JSONWriter::members(const FailureRecord &F) {
  J.attribute("file", asUTF8(Files.displayName(F.File)));
  J.attribute("message", asUTF8(F.Message));
  list("errors", F.Errors);
}

void JSONWriter::write(const RunReport &Report) {
  J.attribute("format", "cutidy-report");
  J.attribute("version", 1);
  list("findings", Report.Findings);
  list("failures", Report.Failures);
  if (!Report.Skipped.empty())
    list("skipped", Report.Skipped);
  J.attributeObject("summary", [&] {
    J.attribute("filesAnalysed", Report.FilesAnalysed);
    J.attribute("filesNotAnalysed", Report.FilesNotAnalysed);
    J.attribute("filesFixed", Report.FilesFixed);
    J.attribute("fixesMade", Report.FixesMade);
    J.attribute("findingsInBaseline", Report.FindingsInBaseline);
    J.attribute("findingsFiltered", Report.FindingsFiltered);
    J.attribute("filesTurnedOff", Report.FilesTurnedOff);
    J.attribute("kernelTemplatesUnchecked", Report.KernelTemplatesUnchecked);
  });
}

void writeJSONMembers(const RunReport &Report, SourceFiles &Files,
                      llvm::json::OStream &J) {
  JSONWriter(Files, J).write(Report);
}

} // namespace clang::cutidy
