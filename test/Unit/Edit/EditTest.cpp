//===- EditTest.cpp - Tests for fixes, snippets and statement edits -------===//

#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gtest/gtest.h"

namespace clang::cutidy {
namespace {

/// A file whose last function calls `target`, which is the code to edit.
class Sample {
public:
  explicit Sample(StringRef Code)
      : Code(Code),
        AST(tooling::buildASTFromCodeWithArgs(
            Code, {"-std=c++17", "-w", "-include", "/target.h"}, "input.cc",
            "test", std::make_shared<PCHContainerOperations>(),
            tooling::getClangStripDependencyFileAdjuster(),
            {{"/target.h", "int target(...); extern int c;"}})),
        Unit(AST->getASTContext(), AST->getPreprocessor()),
        Function(*Unit.get<UserCode>().functions().back()),
        Parents(Unit.get<UserCode>().parents(Function)),
        F(AST->getASTContext()) {
    forEach<CallExpr>(Function, [&](const CallExpr &E) { Call = &E; });
  }

  std::string result() const {
    if (F.isRefused())
      return "refused";
    const SourceManager &SM = AST->getSourceManager();
    const std::vector<FixItHint> Hints = toFixItHints(F.edits(), SM);
    std::string Result = Code;
    for (const FixItHint &Hint : llvm::reverse(Hints)) {
      const unsigned Begin = SM.getFileOffset(Hint.RemoveRange.getBegin());
      Result.replace(Begin, SM.getFileOffset(Hint.RemoveRange.getEnd()) - Begin,
                     Hint.CodeToInsert);
    }
    return Result;
  }

  std::string Code;
  std::unique_ptr<ASTUnit> AST;
  Analyses Unit;
  const FunctionDecl &Function;
  const ParentMap &Parents;
  Fix F;
  const CallExpr *Call = nullptr;
};

} // namespace

static std::string replaced(StringRef Code) {
  Sample S(Code);
  replaceStatement(S.F, *S.Call, S.Parents,
                   Snippet().nest("for (;;)", Snippet("a();")));
  return S.result();
}

static std::string prefixed(StringRef Code) {
  Sample S(Code);
  insertBeforeStatement(S.F, *enclosingStatement(*S.Call, S.Parents), S.Parents,
                        Snippet("int n = 0;"));
  return S.result();
}

static std::string removed(StringRef Code) {
  Sample S(Code);
  removeStatement(S.F, *S.Call, S.Parents);
  return S.result();
}

static std::string included(StringRef Code) {
  Sample S(Code);
  S.F.insertBefore(S.Function.getBeginLoc(), "inline ");
  S.F.include(S.Call->getBeginLoc(), "b", S.Unit);
  S.F.include(S.Call->getBeginLoc(), "a", S.Unit);
  return S.result();
}

TEST(Statements, FollowTheStyleOfTheFile) {
  EXPECT_EQ(replaced("void f() {\r\n\ttarget(); // why\r\n}\r\n"),
            "void f() {\r\n\tfor (;;)\r\n\t\ta(); // why\r\n}\r\n");
  EXPECT_EQ(prefixed("void f()\n{\n    if (c)\n    {\n    }\n    if (c)\n"
                     "        target();\n}\n"),
            "void f()\n{\n    if (c)\n    {\n    }\n    if (c)\n    {\n"
            "        int n = 0;\n        target();\n    }\n}\n");
}

TEST(Statements, BraceAnUnbracedBody) {
  EXPECT_EQ(replaced("void f() {\n  if (c) target(); else c = 1;\n}\n"),
            "void f() {\n  if (c) {\n    for (;;)\n      a();\n"
            "  } else c = 1;\n}\n");
  EXPECT_EQ(prefixed("void f() {\n  while (c) // why\n    c = target();\n}\n"),
            "void f() {\n  while (c) // why\n  {\n    int n = 0;\n"
            "    c = target();\n  }\n}\n");
}

TEST(Statements, KeepDeclarationsFromLaterCaseLabels) {
  EXPECT_EQ(prefixed("void f() {\n  switch (c) {\n  case 1:\n    target();\n"
                     "  default:;\n  }\n}\n"),
            "void f() {\n  switch (c) {\n  case 1: {\n    int n = 0;\n"
            "    target();\n  }\n  default:;\n  }\n}\n");
}

TEST(Statements, StayAboveALoopsPragma) {
  EXPECT_EQ(prefixed("void f() {\n  #pragma unroll\n"
                     "  for (int i = target();;) {}\n}\n"),
            "void f() {\n  int n = 0;\n  #pragma unroll\n"
            "  for (int i = target();;) {}\n}\n");
}

TEST(Statements, LeaveABodyWhenRemoved) {
  EXPECT_EQ(removed("void f() {\n  target();\n  c = 1;\n}\n"),
            "void f() {\n  c = 1;\n}\n");
  EXPECT_EQ(removed("void f() {\n  if (c) target();\n  c = 1;\n}\n"),
            "void f() {\n  if (c) {}\n  c = 1;\n}\n");
}

TEST(Statements, AreNotEditedInsideMacros) {
  EXPECT_EQ(replaced("#define M(x) if (c) x\nvoid f() { M(target()); }\n"),
            "refused");
  EXPECT_EQ(removed("#define M target(); c = 1\nvoid f() { M; }\n"), "refused");
}

TEST(Fix, PutsIncludesFirstAndInOrder) {
  EXPECT_EQ(included("\xEF\xBB\xBFvoid f() { target(); }\n"),
            "\xEF\xBB\xBF#include <a>\n#include <b>\n\n"
            "inline void f() { target(); }\n");
}

TEST(Fix, TakesNoIncludeThatIsNotCompiled) {
  const std::string Hidden =
      "/*\n#include <a>\n*/\n#if 0\n#include <b>\n#endif\n";
  EXPECT_EQ(included(Hidden + "void f() { target(); }\n"),
            "#include <a>\n#include <b>\n\n" + Hidden +
                "inline void f() { target(); }\n");
}

TEST(Fix, RefusesOverlappingEdits) {
  Sample S("void f() { target(1); }");
  S.F.replace(S.Call->getSourceRange(), "x");
  S.F.replace(S.Call->getSourceRange(), "x");
  EXPECT_EQ(S.result(), "void f() { x; }");
  S.F.replace(S.Call->getArg(0)->getSourceRange(), "2");
  EXPECT_EQ(S.result(), "refused");
}

TEST(Fix, IsSafeOnlyOnceAllIsShown) {
  const std::unique_ptr<ASTUnit> AST = tooling::buildASTFromCode("");
  EXPECT_FALSE(Fix(AST->getASTContext()).isSafe());
  Fix F(AST->getASTContext(), "edit", {Precondition::Uses, Precondition::Work});
  F.shown(Precondition::Uses);
  EXPECT_FALSE(F.isSafe());
  Fix Blocked = F;
  F.shown(Precondition::Work);
  EXPECT_TRUE(F.isSafe());
  Blocked.shown(Precondition::Work, Obstacle{{}, "no"});
  EXPECT_TRUE(Blocked.isRefused());
}

TEST(Fix, ParenthesisesOnlyWhereNeeded) {
  Sample S("#define SUM c + 1\nvoid f() { target(SUM, (c + 1), -c); }");
  EXPECT_EQ(S.F.text(*S.Call->getArg(0), Binding::Sum), "SUM");
  EXPECT_EQ(S.F.text(*S.Call->getArg(0), Binding::Prefix), "(SUM)");
  EXPECT_EQ(S.F.text(*S.Call->getArg(1), Binding::Postfix), "(c + 1)");
  EXPECT_EQ(S.F.text(*S.Call->getArg(2), Binding::Prefix), "-c");
  EXPECT_EQ(S.F.text(*S.Call->getArg(2), Binding::Postfix), "(-c)");
}

TEST(SourceText, FindsTokensInAMacrosBody) {
  Sample S("#define ID(x) x\n#define M(x) ID(1 + target(x))\n"
           "void f() { M(2); }");
  const SourceText &Source = S.F.source();
  EXPECT_FALSE(Source.fileRange(S.Call->getSourceRange()));
  const auto Range = Source.macroBodyRange(S.Call->getSourceRange());
  ASSERT_TRUE(Range);
  EXPECT_EQ(Source.text(*Range), "target(x)");
}

TEST(FreshNames, AvoidLocalsGlobalsAndMacros) {
  Sample S("#define j 1\nvoid f(int i) { target(c); }");
  FreshNames Names(S.Function, S.Unit);
  EXPECT_EQ(Names.take({"i", "j", "c", "k"}), "k");
  EXPECT_EQ(Names.take({"i", "k"}), "i2");
}

} // namespace clang::cutidy
