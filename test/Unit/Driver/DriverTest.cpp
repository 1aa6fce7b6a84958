//===- DriverTest.cpp - The parts of a run that need no parse -------------===//

#include "cutidy/Driver/Fix/EditSet.h"
#include "cutidy/Driver/Run/Agreement.h"
#include "cutidy/Driver/Run/Baseline.h"
#include "cutidy/Driver/Run/Workers.h"
#include "cutidy/Driver/Workload.h"
#include "gmock/gmock.h"
#include <csignal>

namespace clang::cutidy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Edits = std::vector<FileEdit>;

TEST(EditSet, EqualEditsCountOnce) {
  EditSet Set;
  EXPECT_TRUE(Set.add({{"/none/f", 0, 0, "<"}, {"/none/f", 1, 1, "B"}}));
  EXPECT_TRUE(Set.add({{"/none/f", 0, 0, "<"}, {"/none/f", 2, 1, "C"}}));
  EditTrail Trail;
  EXPECT_EQ(applyEdits("abcd", Set.files().at("/none/f"), Trail), "<aBCd");
  EXPECT_EQ(Trail.follow(0), 1U);
  EXPECT_EQ(Trail.follow(1), std::nullopt);
  EXPECT_EQ(Trail.follow(3), 4U);
}

TEST(EditSet, AFixThatClashesLeavesNothing) {
  EditSet Set;
  ASSERT_TRUE(Set.add({{"f", 0, 0, "x"}, {"f", 4, 4, "x"}}));
  for (const FileEdit &Clash : Edits{{"f", 0, 0, "y"},
                                     {"f", 4, 0, "y"},
                                     {"f", 8, 0, "y"},
                                     {"f", 3, 2, "y"},
                                     {"f", 5, 1, "y"},
                                     {"f", 4, 4, "y"},
                                     {"f", 2, 9, "y"}})
    EXPECT_FALSE(Set.add({{"other", 0, 0, "y"}, Clash})) << Clash.Offset;
  EXPECT_FALSE(Set.files().contains("other"));
}

/// A unit that reads \p Main and /h, and has one finding in /h.
ParseResult unitWith(std::string Main, Edits Fix, bool IsSafe = true) {
  FindingRecord F{{{"/h", 5}, "fault"}, "check"};
  if (IsSafe)
    F.Edits = std::move(Fix);
  else
    F.Notes.push_back({F.Where, "unsafe fix: do it", std::move(Fix)});
  return {{{F}}, {}, {{std::move(Main)}, {"/h"}}};
}

FindingRecord merged(const ParseResult &A, const ParseResult &B) {
  const auto View = [](const ParseResult &Unit) {
    return UnitView{Unit.Inputs[0].Path,
                    &Unit,
                    /*IsBystander=*/false,
                    {Unit.Findings.begin(), Unit.Findings.end()}};
  };
  std::vector<MergedFinding> Findings =
      mergeFindings({View(A), View(B)}, SourceFiles("/"));
  EXPECT_EQ(Findings.size(), 1u);
  return Findings.front();
}

const FileEdit InHeader{"/h", 5, 1, "x"};

TEST(Agreement, AFixHoldsTheEditsOfEveryUnit) {
  FileEdit InA{"/a", 1, 0, "x"}, InB{"/b", 2, 0, "x"};
  EXPECT_THAT(
      merged(unitWith("/a", {InA, InHeader}), unitWith("/b", {InB, InHeader}))
          .Edits,
      ElementsAre(InA, InB, InHeader));
}

TEST(Agreement, OtherEditsOrNoneAreADisagreement) {
  for (const Edits &Other : {Edits{{"/h", 5, 1, "y"}}, Edits{},
                             Edits{InHeader, {"/h", 9, 0, "more"}}}) {
    FindingRecord F = merged(unitWith("/a", {InHeader}), unitWith("/b", Other));
    EXPECT_EQ(F.preferredFix(/*AllowUnsafe=*/true), nullptr);
    EXPECT_THAT(F.Notes.back().Message, HasSubstr("a and b disagree"));
  }
}

TEST(Agreement, OneDoubtMakesAFixUnsafe) {
  FindingRecord F = merged(unitWith("/a", {InHeader}),
                           unitWith("/b", {InHeader}, /*IsSafe=*/false));
  EXPECT_EQ(F.preferredFix(/*AllowUnsafe=*/false), nullptr);
  EXPECT_NE(F.preferredFix(/*AllowUnsafe=*/true), nullptr);
}

TEST(Agreement, SilenceCountsInAConfigurationThatCompilesTheCode) {
  ParseResult Finds = unitWith("/a", {InHeader});
  EXPECT_FALSE(merged(Finds, {{}, {}, {{"/b"}, {"/h"}}}).Edits.empty());
  EXPECT_TRUE(merged(Finds, {{}, {}, {{"/a"}, {"/h"}}}).Edits.empty());
  EXPECT_FALSE(
      merged(Finds, {{}, {}, {{"/a"}, {"/h", 0, {{2, 9}}}}}).Edits.empty());
}

TEST(ParseResult, AnyBytesSurviveSerialization) {
  Edits Fix = {{"/caf\xE9", 1, 2, std::string("\xFF\0\r\n", 4)}};
  ParseResult Sent = unitWith("/a", Fix);
  Sent.Inputs[0].Hash = UINT64_MAX;
  ParseResult Received = cantFail(deserializeParseResult(serialize(Sent)));
  EXPECT_EQ(Received.Findings[0].Edits, Fix);
  EXPECT_EQ(Received.Inputs[0].Hash, UINT64_MAX);
}

TEST(Baseline, CountsAndMovesWithItsFolder) {
  Baseline Written;
  for (int I = 0; I != 2; ++I)
    Written.add({"/old/src/k.cu", "check", "caf\xE9", "fault"});
  Baseline Read =
      cantFail(Baseline::parse(Written.print("/old/ci"), "/new/ci"));
  FindingKey Key{"/new/src/k.cu", "check", "caf\xE9", "fault"};
  EXPECT_THAT(llvm::to_vector(Read.match({Key, Key, Key}).set_bits()),
              ElementsAre(0, 1));
}

TEST(Baseline, AMessageOnlyTellsFindingsOnOneLineApart) {
  Baseline Known;
  Known.add({"/k.cu", "check", "f();g();", "calls g"});
  auto Hidden = [&](ArrayRef<FindingKey> Keys) {
    return llvm::to_vector(Known.match(Keys).set_bits());
  };
  EXPECT_THAT(Hidden({{"/k.cu", "check", "f();g();", "reworded"}}),
              ElementsAre(0));
  EXPECT_THAT(Hidden({{"/k.cu", "check", "f();g();", "calls f"},
                      {"/k.cu", "check", "f();g();", "calls g"}}),
              ElementsAre(1));
  EXPECT_THAT(Hidden({{"/k.cu", "check", "g();", "calls g"},
                      {"/k.cu", "other", "f();g();", "calls g"}}),
              ElementsAre());
}

TEST(Baseline, SaysWhatIsWrong) {
  auto Problem = [](const std::string &Text) {
    return toString(Baseline::parse(Text, "/").takeError());
  };
  std::string Start = R"({"format": "cutidy-baseline", "version": )";
  EXPECT_THAT(Problem("[]"), HasSubstr("\"format\" is not"));
  EXPECT_THAT(Problem(Start + "2}"), HasSubstr("only version 1"));
  EXPECT_THAT(Problem(Start + R"(1, "findings": [{}]})"),
              HasSubstr("findings[0].file"));
  EXPECT_THAT(Problem(std::string(1 << 20, '[')), HasSubstr("too deeply"));
}

TEST(RunScope, Excludes) {
  auto Excludes = [](std::string Glob, StringRef Path) {
    return RunScope{{"/test/p"}, {}, {Glob}, "/test/p"}.excludes(Path);
  };
  for (const char *Glob : {"lib", "lib/", "*.cu", "src/lib", "./src",
                           "src/*/k.cu", "**/lib/**", "**/src", "/test/p/src"})
    EXPECT_TRUE(Excludes(Glob, "/test/p/src/lib/k.cu")) << Glob;
  for (const char *Glob : {"test", "p", "li", "lib/k.cu", "./lib"})
    EXPECT_FALSE(Excludes(Glob, "/test/p/src/lib/k.cu")) << Glob;
}

TEST(Workers, OneTaskCannotHarmAnother) {
  std::vector<std::string> Results(4);
  std::string Large(1 << 20, 'x');
  runInWorkers(
      Results.size(), {/*Jobs=*/2, /*Seconds=*/60, /*MemoryMiB=*/512},
      [&](size_t Task) {
        if (Task == 0)
          std::raise(SIGABRT);
        if (Task == 1 && !LLVM_ADDRESS_SANITIZER_BUILD)
          return std::string(size_t(1) << 30, 'x');
        return Large;
      },
      [&](size_t Task, Expected<std::string> Output) {
        Results[Task] = Output ? *Output : toString(Output.takeError());
      });
  EXPECT_THAT(Results[0], HasSubstr("crashed"));
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    EXPECT_THAT(Results[1], HasSubstr("memory limit of 512 MiB"));
  EXPECT_TRUE(Results[2] == Large && Results[3] == Large);
}

} // namespace
} // namespace clang::cutidy
