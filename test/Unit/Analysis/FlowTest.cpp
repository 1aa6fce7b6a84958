//===- FlowTest.cpp - Tests for effects and mutation ----------------------===//

#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gtest/gtest.h"

namespace clang::cutidy {

/// Asks \p Question about the value that `f`, which ends \p Code, returns.
template <typename QuestionT>
static bool ask(StringRef Code, QuestionT Question) {
  const auto AST =
      tooling::buildASTFromCodeWithArgs(Code, {"-std=c++17", "-w"});
  EXPECT_FALSE(AST->getDiagnostics().hasErrorOccurred());
  Analyses Unit(AST->getASTContext(), AST->getPreprocessor());
  const UserCode &User = Unit.get<UserCode>();
  const FunctionDecl *Function =
      *llvm::find_if(User.functions(), [](const FunctionDecl *Each) {
        return nameOf(Each) == "f";
      });
  const Stmt *Last = cast<CompoundStmt>(Function->getBody())->body_back();
  return Question(*cast<ReturnStmt>(Last)->getRetValue(), User);
}

static bool effects(const Twine &Declarations) {
  return ask((Declarations + " int f() { return g(); }").str(),
             [](const Expr &E, const UserCode &) { return hasEffects(E); });
}

static bool changes(const Twine &Statements) {
  return ask(("int f(int x, int *p) {" + Statements + " return x; }").str(),
             [](const Expr &E, const UserCode &User) {
               return !isNeverModified(*variableOf(&E), User);
             });
}

static bool invariant(const Twine &Body) {
  return ask(("int f(int x, int *p, int &r) {" + Body + "}").str(),
             isInvariant);
}

TEST(Effects, AllowWorkOnACalleesOwnVariables) {
  EXPECT_FALSE(effects("int g() { int a[2] = {}; a[1] += 2; return a[1]; }"));
  EXPECT_FALSE(
      effects("struct S { int n; S() { n = 1; } }; int g() { return S().n; }"));
}

TEST(Effects, CountWhatIsNotInView) {
  EXPECT_TRUE(effects("int g();"));
  EXPECT_TRUE(effects("int (*g)();"));
  EXPECT_TRUE(effects("int g() { return g(); }"));
}

TEST(Effects, FollowWhatIsNotWritten) {
  EXPECT_TRUE(effects("int n; int g(int k = ++n) { return k; }"));
  EXPECT_TRUE(
      effects("int n; struct S { ~S() { ++n; } }; int g() { S s; return 1; }"));
  EXPECT_TRUE(effects("int n; int g() { int &r = n; return ++r; }"));
  EXPECT_TRUE(effects("volatile int n; int g() { return n; }"));
}

TEST(Mutation, TellsReadsFromTheRest) {
  EXPECT_FALSE(changes("*p = x + sizeof x; (void)x; const int &r = x;"));
  EXPECT_FALSE(changes("[&] { return x; }();"));
  EXPECT_TRUE(changes("(p ? x : *p) = 1;"));
  EXPECT_TRUE(changes("p = &x;"));
  EXPECT_TRUE(changes("[&] { ++x; }();"));
  EXPECT_TRUE(changes("[&y = x] { y = 1; }();"));
}

TEST(Invariance, HoldsForShelteredLocalsAlone) {
  EXPECT_TRUE(invariant("x += 2; return x * 3;"));
  EXPECT_FALSE(invariant("return *p;"));
  EXPECT_FALSE(invariant("return r;"));
  EXPECT_FALSE(invariant("int &y = (x = 1); return x;"));
  EXPECT_FALSE(invariant("auto set = [&] { x = 1; }; return x;"));
}

} // namespace clang::cutidy
