//===- NullTests.cpp - Removing the tests of a non-null pointer -----------===//

#include "NullTests.h"
#include "cutidy/Analysis/UserCode.h"
#include "cutidy/Edit/Statements.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy::array_literal {

std::optional<NullTest>
nullTestAround(const Expr &Use, const ParentMap &Parents, ASTContext &Context) {
  std::optional<NullTest> Known;
  const Expr *Inner = &Use;
  while (const auto *Outer =
             dyn_cast_if_present<Expr>(Parents.getParent(Inner))) {
    const auto *Cast = dyn_cast<CastExpr>(Outer);
    const auto *Unary = dyn_cast<UnaryOperator>(Outer);
    const auto *Binary = dyn_cast<BinaryOperator>(Outer);
    if (Cast && Cast->getCastKind() == CK_PointerToBoolean) {
      Known = {Outer, true};
    } else if (Known && Unary && Unary->getOpcode() == UO_LNot) {
      Known = {Outer, !Known->Value};
    } else if (!Known && Binary && Binary->isEqualityOp()) {
      const Expr *Other =
          Binary->getLHS() == Inner ? Binary->getRHS() : Binary->getLHS();
      if (!Other->IgnoreParenImpCasts()->isNullPointerConstant(
              Context, Expr::NPC_ValueDependentIsNotNull))
        break;
      Known = {Outer, Binary->getOpcode() == BO_NE};
    } else if (!isa<ParenExpr, ImplicitCastExpr>(Outer) ||
               (Known && !Outer->getType()->isBooleanType())) {
      break;
    } else if (Known) {
      Known->Test = Outer;
    }
    Inner = Outer;
  }
  return Known;
}

/// Drops \p Known from `Known && x` or `Known || x`, where it decides nothing.
static bool dropOperand(Fix &F, NullTest Known, const Stmt *Parent) {
  const auto *Logic = dyn_cast_if_present<BinaryOperator>(Parent);
  if (!Logic || Logic->getOpcode() != (Known.Value ? BO_LAnd : BO_LOr))
    return false;
  const auto Left = F.source().fileRange(Logic->getLHS()->getSourceRange());
  const auto Right = F.source().fileRange(Logic->getRHS()->getSourceRange());
  if (!Left || !Right || !F.source().fileRange(Logic->getSourceRange()))
    return false;
  F.replace(
      Logic->getLHS() == Known.Test
          ? CharSourceRange::getCharRange(Left->getBegin(), Right->getBegin())
          : CharSourceRange::getCharRange(Left->getEnd(), Right->getEnd()),
      "");
  return true;
}

/// Takes one level of indentation off the lines that begin inside \p Text.
static void outdent(Fix &F, CharSourceRange Text, size_t Columns) {
  const StringRef Code = F.source().text(Text);
  if (Columns == 0 || Code.contains("R\"") || Code.contains("\\\n"))
    return;
  for (size_t At = Code.find('\n'); At != StringRef::npos;
       At = Code.find('\n', At + 1)) {
    const SourceLocation Line = Text.getBegin().getLocWithOffset(At + 1);
    const CharSourceRange Indent =
        CharSourceRange::getCharRange(Line, Line.getLocWithOffset(Columns));
    const bool IsEdited = llvm::any_of(F.edits(), [&](const Fix::Edit &E) {
      return E.Range.getBegin() < Indent.getEnd() && Line < E.Range.getEnd();
    });
    if (!IsEdited &&
        Code.drop_front(At + 1).find_first_not_of(" \t") >= Columns)
      F.replace(Indent, "");
  }
}

/// Leaves only \p Taken of \p If. Its braces go too unless they make a scope.
static void keepBranch(Fix &F, const IfStmt &If, const Stmt &Taken,
                       const ParentMap &Parents) {
  const SourceText &Source = F.source();
  const auto Whole = Source.fileRange(Source.withSemicolon(If));
  auto Kept = Source.fileRange(Source.withSemicolon(Taken));
  if (!Whole || !Kept)
    return F.refuse(If.getIfLoc(), "the test is inside a macro");

  // Ends where the text that goes begins, so that no other edit spans both.
  const auto *Block = dyn_cast<CompoundStmt>(&Taken);
  const bool Unwraps = Block && !Block->body_empty() &&
                       isa_and_present<CompoundStmt>(Parents.getParent(&If)) &&
                       llvm::none_of(Block->body(), llvm::IsaPred<DeclStmt>);
  if (Unwraps) {
    const StringRef Inside = Source.text(*Kept).drop_front().drop_back();
    const SourceLocation Begin = Kept->getBegin().getLocWithOffset(
        1 + Inside.size() - Inside.ltrim().size());
    const SourceLocation End = Begin.getLocWithOffset(Inside.trim().size());
    const bool EndsInComment =
        Inside.trim().rsplit('\n').second.contains("//") ||
        Inside.contains('#');
    if (!EndsInComment)
      Kept = CharSourceRange::getCharRange(Begin, End);
  }

  // A line that an earlier edit removes takes its white space with it.
  CharSourceRange Head =
      CharSourceRange::getCharRange(Whole->getBegin(), Kept->getBegin());
  CharSourceRange Tail =
      CharSourceRange::getCharRange(Kept->getEnd(), Whole->getEnd());
  F.replace(Head, "");
  const size_t Outer = Source.indentAt(Head.getBegin()).size();
  const size_t Inner = Source.indentAt(Head.getEnd()).size();
  if (Tail.getBegin() != Tail.getEnd())
    F.replace(Tail, "");
  outdent(F, *Kept, Inner > Outer ? Inner - Outer : 0);
}

static bool isAssertion(const Stmt &S, const ASTContext &Context) {
  return S.getBeginLoc().isMacroID() &&
         Lexer::getImmediateMacroName(S.getBeginLoc(),
                                      Context.getSourceManager(),
                                      Context.getLangOpts()) == "assert";
}

const Stmt *foldNullTest(Fix &F, NullTest Known, const ParentMap &Parents) {
  const Stmt *Parent = Parents.getParent(Known.Test);
  if (dropOperand(F, Known, Parent))
    return Known.Test;
  if (const Stmt *Statement = enclosingStatement(*Known.Test, Parents);
      Known.Value && Statement &&
      isAssertion(*Statement, F.source().getASTContext()) &&
      !isa_and_present<BinaryOperator>(Parent)) {
    removeStatement(F, *Statement, Parents);
    return Statement;
  }

  const auto *If = dyn_cast_if_present<IfStmt>(Parent);
  bool HasLabel = false;
  forEachStmt(
      If, [&](const Stmt &S) { HasLabel |= isa<LabelStmt, SwitchCase>(S); });
  if (!If || If->getCond() != Known.Test || If->getInit() || HasLabel) {
    F.replace(Known.Test->getSourceRange(), Known.Value ? "true" : "false");
    return Known.Test;
  }
  const Stmt *Taken = Known.Value ? If->getThen() : If->getElse();
  if (!Taken) {
    removeStatement(F, *If, Parents);
    return If;
  }
  keepBranch(F, *If, *Taken, Parents);
  return Known.Value ? If->getElse() : If->getThen();
}

} // namespace clang::cutidy::array_literal
