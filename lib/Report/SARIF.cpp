//===- SARIF.cpp - The SARIF report ---------------------------------------===//
//
// Clang's SarifDocumentWriter needs a SourceManager, and has no fixes.
//
//===----------------------------------------------------------------------===//

#include "JSONText.h"
#include "cutidy/Report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr llvm::StringLiteral RootId = "SRCROOT";

class SARIFBuilder {
public:
  SARIFBuilder(ArrayRef<CheckPage> Checks, StringRef Root, SourceFiles &Files)
      : Checks(Checks), Root(Root), Files(Files) {}

  Object run(const RunReport &Report, StringRef ToolVersion);

private:
  Object artifact(StringRef Path) const;
  Object location(const FilePosition &Where);
  Object replacement(const FileEdit &Edit);
  Object fix(const Remark &R, StringRef Description, StringRef Kind);
  Object result(const FindingRecord &F);
  Object notification(const FailureRecord &F);

  ArrayRef<CheckPage> Checks;
  StringRef Root;
  SourceFiles &Files;
  llvm::StringMap<std::vector<std::string>> LineHashes;
};

} // namespace

static std::string percentEncode(StringRef Path) {
  std::string Result;
  for (char C : Path)
    if (llvm::isAlnum(C) || StringRef("/-._~").contains(C))
      Result += C;
    else
      Result += "%" + llvm::toHex(StringRef(&C, 1));
  return Result;
}

/// In a message, "{0}" would be a placeholder and "[i](0)" a link.
static Object message(StringRef Text) {
  bool MayLink = Text.contains("](");
  std::string Escaped;
  for (char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (MayLink && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", asUTF8(Escaped)}};
}

/// The first paragraph of a page's prose.
static std::string introductionOf(const CheckPage &Page) {
  for (StringRef Paragraph : llvm::split(Page.Text, "\n\n")) {
    if (Paragraph.trim().empty() || Paragraph.ltrim().starts_with("#"))
      continue;
    SmallVector<StringRef> Words;
    llvm::SplitString(Paragraph, Words);
    std::string Prose = llvm::join(Words, " ");
    // A link keeps only its text.
    for (llvm::Regex Link(R"(\[([^]]*)\]\([^)]*\))"); Link.match(Prose);)
      Prose = Link.sub("\\1", Prose);
    return StringRef(Prose).rtrim(".:").str() + ".";
  }
  return Page.Name.str();
}

static Object rule(const CheckPage &Page) {
  constexpr size_t MaxDescription = 1000;
  std::string Summary =
      StringRef(introductionOf(Page)).split(". ").first.rtrim('.').str() + ".";
  Object Help = message(Summary);
  Help["markdown"] = Page.Text;
  return Object{
      {"id", Page.Name},
      {"shortDescription", message(Summary)},
      {"fullDescription",
       message(StringRef(introductionOf(Page)).take_front(MaxDescription))},
      {"help", std::move(Help)},
      {"defaultConfiguration", Object{{"level", "warning"}}}};
}

Object SARIFBuilder::artifact(StringRef Path) const {
  if (!isWithin(Path, Root))
    return Object{{"uri", "file://" + percentEncode(Path)}};
  return Object{{"uri", percentEncode(relativePath(Path, Root))},
                {"uriBaseId", RootId}};
}

Object SARIFBuilder::location(const FilePosition &Where) {
  LineAndColumn At = Files.locate(Where);
  // A finding has no range, so the region is the word at which it points.
  const size_t Length = std::max<size_t>(
      At.Text.substr(At.Column - 1)
          .take_while([](char C) { return llvm::isAlnum(C) || C == '_'; })
          .size(),
      1);
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(Where.File)},
                        {"region", Object{{"startLine", At.Line},
                                          {"startColumn", At.characterColumn()},
                                          {"endLine", At.Line},
                                          {"endColumn",
                                           At.characterColumn() + Length}}}}}};
}

Object SARIFBuilder::replacement(const FileEdit &Edit) {
  LineAndColumn Start = Files.locate({Edit.File, Edit.Offset});
  LineAndColumn End = Files.locate({Edit.File, Edit.end()});
  Object Content = llvm::json::isUTF8(Edit.Text)
                       ? Object{{"text", Edit.Text}}
                       : Object{{"binary", llvm::encodeBase64(Edit.Text)}};
  return Object{
      {"deletedRegion", Object{{"startLine", Start.Line},
                               {"startColumn", Start.characterColumn()},
                               {"endLine", End.Line},
                               {"endColumn", End.characterColumn()},
                               {"byteOffset", Edit.Offset},
                               {"byteLength", Edit.Length}}},
      {"insertedContent", std::move(Content)}};
}

Object SARIFBuilder::fix(const Remark &R, StringRef Description,
                         StringRef Kind) {
  std::map<StringRef, Array> ByFile;
  for (const FileEdit &Edit : R.Edits)
    ByFile[Edit.File].push_back(replacement(Edit));
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", message(Description)},
                {"artifactChanges", std::move(Changes)},
                {"properties", Object{{"kind", Kind}}}};
}

/// For each line, what GitHub tracks an alert by. Its upload action works out
/// the same, and warns if the two differ: a polynomial in the next 100 UTF-16
/// units that are not blanks, and a count that tells equal values apart.
static std::vector<std::string> hashLines(StringRef Text) {
  constexpr size_t Window = 100;
  SmallVector<llvm::UTF16, 0> Raw, Units;
  // A blank goes first, so that a byte order mark counts as a unit.
  llvm::convertUTF8ToUTF16String(asUTF8(" " + Text.str()), Raw);
  for (auto [Index, Unit] : llvm::enumerate(Raw))
    if (Unit != ' ' && Unit != '\t' &&
        !(Unit == '\n' && Raw[Index - 1] == '\r'))
      Units.push_back(Unit == '\r' ? '\n' : Unit);
  Units.push_back(0xFFFF);

  std::vector<std::string> Hashes;
  std::map<uint64_t, unsigned> Counts;
  for (size_t Start = 0; Start != Units.size(); ++Start) {
    if (Start != 0 && Units[Start - 1] != '\n')
      continue;
    uint64_t Hash = 0;
    for (size_t I = Start; I != Start + Window; ++I)
      Hash = Hash * 37 + (I < Units.size() ? Units[I] : 0);
    Hashes.push_back(llvm::formatv("{0:x-}:{1}", Hash, ++Counts[Hash]));
  }
  return Hashes;
}

Object SARIFBuilder::result(const FindingRecord &F) {
  Array Related, Fixes;
  if (!F.Edits.empty())
    Fixes.push_back(fix(F, "safe fix", "safe"));
  for (const Remark &Note : F.Notes) {
    Object Location = location(Note.Where.File.empty() ? F.Where : Note.Where);
    Location["id"] = Related.size();
    Location["message"] = message(Note.Message);
    Related.push_back(std::move(Location));
    if (!Note.Edits.empty())
      Fixes.push_back(fix(Note, Note.Message,
                          Note.IsAlternative ? "alternative" : "unsafe"));
  }

  std::vector<std::string> &Hashes = LineHashes[F.Where.File];
  if (Hashes.empty())
    Hashes = hashLines(Files.text(F.Where.File));
  const std::string &Hash = Hashes[Files.locate(F.Where).Line - 1];
  Object Result{
      {"ruleId", F.Check},
      {"level", F.IsError ? "error" : "warning"},
      {"message", message(F.Message)},
      {"locations", Array{location(F.Where)}},
      {"partialFingerprints", Object{{"primaryLocationLineHash", Hash}}},
      {"relatedLocations", std::move(Related)},
      {"fixes", std::move(Fixes)}};
  const CheckPage *Rule = llvm::find_if(
      Checks, [&](const CheckPage &Page) { return Page.Name == F.Check; });
  if (Rule != Checks.end())
    Result["ruleIndex"] = Rule - Checks.begin();
  return Result;
}

Object SARIFBuilder::notification(const FailureRecord &F) {
  std::string Text = F.Message;
  if (!F.Errors.empty())
    Text += " (" + F.Errors.front().Message + ")";
  return Object{{"level", "error"},
                {"message", message(Text)},
                {"locations", Array{location({F.File})}}};
}

Object SARIFBuilder::run(const RunReport &Report, StringRef ToolVersion) {
  Array Rules, Results, Notifications;
  for (const CheckPage &Page : Checks)
    Rules.push_back(rule(Page));
  for (const FindingRecord &F : Report.Findings)
    Results.push_back(result(F));
  for (const FailureRecord &F : Report.Failures)
    Notifications.push_back(notification(F));

  std::string RootURI = "file://" + percentEncode(Root.rtrim('/')) + "/";
  return Object{
      {"tool", Object{{"driver", Object{{"name", "cutidy"},
                                        {"version", ToolVersion},
                                        {"rules", std::move(Rules)}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"originalUriBaseIds", Object{{RootId, Object{{"uri", RootURI}}}}},
      {"invocations",
       Array{Object{{"executionSuccessful", Report.Failures.empty()},
                    {"toolExecutionNotifications", std::move(Notifications)}}}},
      {"results", std::move(Results)}};
}

void printSARIF(const RunReport &Report, ArrayRef<CheckPage> Checks,
                StringRef ToolVersion, StringRef Root, SourceFiles &Files,
                raw_ostream &OS) {
  llvm::json::Value Log = Object{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs",
       Array{SARIFBuilder(Checks, Root, Files).run(Report, ToolVersion)}}};
  OS << llvm::formatv("{0:2}\n", Log);
}

} // namespace clang::cutidy
