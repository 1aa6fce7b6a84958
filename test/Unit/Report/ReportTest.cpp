//===- ReportTest.cpp - The output formats --------------------------------===//

#include "cutidy/Report/Diff.h"
#include "cutidy/Report/Formats.h"
#include "cutidy/Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"
#include <random>

namespace clang::cutidy {
namespace {

namespace json = llvm::json;
using testing::HasSubstr;

std::string printed(llvm::function_ref<void(raw_ostream &)> Print) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Print(OS);
  return Text;
}

TEST(Diff, HunksAndAMissingLastLineEnd) {
  EXPECT_EQ(
      printed([](raw_ostream &OS) {
        printDiff("a b", "1\n2\n3\n4\n5\n6\n7\n8\n9",
                  "0\n2\n3\n4\n5\n6\n7\n8\n9\n", OS);
      }),
      "--- a/a b\t\n+++ b/a b\t\n"
      "@@ -1,4 +1,4 @@\n-1\n+0\n 2\n 3\n 4\n"
      "@@ -6,4 +6,4 @@\n 6\n 7\n 8\n-9\n\\ No newline at end of file\n+9\n");
}

size_t longestCommon(StringRef A, StringRef B) {
  std::vector<size_t> Row(B.size() + 1);
  for (char C : A) {
    std::vector<size_t> Above = Row;
    for (size_t J = 0; J != B.size(); ++J)
      Row[J + 1] = C == B[J] ? Above[J] + 1 : std::max(Row[J], Above[J + 1]);
  }
  return Row.back();
}

TEST(Diff, EditsAreRightAndAsFewAsCanBe) {
  std::mt19937 Random(1);
  for (int Round = 0; Round != 5000; ++Round) {
    std::string Letters[2], Texts[2];
    for (int Side : {0, 1})
      for (int Lines = Random() % 14; Lines != 0; --Lines) {
        Letters[Side] += char('a' + Random() % 3);
        Texts[Side] += {Letters[Side].back(), '\n'};
      }
    std::string Text = Texts[0];
    size_t Kept = Letters[0].size();
    std::vector<FileEdit> Edits = diffAsEdits("f", Texts[0], Texts[1]);
    for (const FileEdit &Edit : llvm::reverse(Edits)) {
      Text.replace(Edit.Offset, Edit.Length, Edit.Text);
      Kept -= Edit.Length / 2;
    }
    ASSERT_EQ(Text, Texts[1]);
    ASSERT_EQ(Kept, longestCommon(Letters[0], Letters[1]))
        << Letters[0] << ' ' << Letters[1];
  }
}

/// A report whose text would be markup in one format or another.
class Formats : public testing::Test {
protected:
  Formats() {
    Files.setText(Path, "\r\n\t\"é\x1b[2J\xE9\" x;\r\n");
    FindingRecord F{{{Path, 13}, "a[i](0) {0} 5%\n::error::"}, "check"};
    F.Notes.push_back({{Path, 0}, "unsafe fix: rename", {{Path, 13, 1, "y"}}});
    Report.Findings = {F};
    Report.Failures = {{"/other/bad.cu", "not analysed"}};
  }

  /// The value at a path such as "runs/0/results".
  static json::Value at(StringRef Text, StringRef Steps) {
    json::Value Top = cantFail(json::parse(Text));
    const json::Value *V = &Top;
    for (StringRef Step : llvm::split(Steps, '/')) {
      size_t Index;
      V = llvm::to_integer(Step, Index) ? &(*V->getAsArray())[Index]
                                        : V->getAsObject()->get(Step);
      if (!V)
        return nullptr;
    }
    return *V;
  }

  const std::string Path = "/p/a, b.cu";
  SourceFiles Files{"/p"};
  RunReport Report;
};

TEST_F(Formats, Text) {
  EXPECT_THAT(
      printed(
          [&](raw_ostream &OS) { printFindings(Report.Findings, Files, OS); }),
      testing::StartsWith(
          "a, b.cu:2:12: warning: a[i](0) {0} 5%<U+000A>::error:: [check]\n"
          "    2 | \t\"é<U+001B>[2J<E9>\" x;\n"
          "      | \t                   ^\n"));
  EXPECT_THAT(
      printed([&](raw_ostream &OS) { printSummary(Report, false, OS); }),
      HasSubstr(
          "1  check\n--fix would mend 0, and 1 more with --unsafe-fixes"));
}

TEST_F(Formats, GitHub) {
  EXPECT_EQ(
      printed([&](raw_ostream &OS) {
        printGitHubCommands(Report, "/", Files, OS);
      }),
      "::warning file=p/a%2C b.cu,line=2,col=12,title=check::a[i](0) {0} "
      "5%25<U+000A>::error::%0Ap/a, b.cu:1: unsafe fix: rename\n"
      "::error file=other/bad.cu,line=1,col=1,title=cutidy::not analysed\n");
}

TEST_F(Formats, JSON) {
  std::string Text = printed([&](raw_ostream &OS) {
    json::OStream J(OS);
    J.object([&] { writeJSONMembers(Report, Files, J); });
  });
  EXPECT_EQ(at(Text, "findings/0/message"), Report.Findings[0].Message);
  EXPECT_EQ(at(Text, "findings/0/fix"), nullptr);
  EXPECT_EQ(at(Text, "findings/0/notes/0/fix/kind"), "unsafe");
  EXPECT_EQ(at(Text, "findings/0/notes/0/fix/edits/0/offset"), 13);
  EXPECT_EQ(at(Text, "failures/0/file"), "/other/bad.cu");
}

TEST_F(Formats, SARIF) {
  std::string Text = printed([&](raw_ostream &OS) {
    printSARIF(Report, {{"check", "# check\n\nFinds\n[faults](f.md). More."}},
               "1", "/p", Files, OS);
  });
  auto InRun = [&](std::string Steps) { return at(Text, "runs/0/" + Steps); };
  EXPECT_EQ(at(Text, "version"), "2.1.0");
  EXPECT_EQ(InRun("tool/driver/rules/0/shortDescription/text"),
            "Finds faults.");
  EXPECT_EQ(InRun("invocations/0/executionSuccessful"), false);
  EXPECT_EQ(InRun("results/0/ruleIndex"), 0);
  EXPECT_EQ(InRun("results/0/message/text"), "a\\[i\\](0) {{0}} 5%\n::error::");
  EXPECT_EQ(
      InRun("results/0/locations/0/physicalLocation/artifactLocation/uri"),
      "a%2C%20b.cu");
  EXPECT_EQ(InRun("results/0/relatedLocations/0/message/text"),
            "unsafe fix: rename");
  EXPECT_EQ(InRun("results/0/fixes/0/artifactChanges/0/replacements/0/"
                  "deletedRegion/byteOffset"),
            13);
}

} // namespace
} // namespace clang::cutidy
