//===- NullTests.cpp - Removing the tests of a non-null pointer -----------===//

#include "NullTests.h"
#include "cutidy/Analysis/Index/UserCode.h"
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

/// Takes \p Columns of indentation off \p Lines, which begins a line.
static void outdent(Fix &F, CharSourceRange Lines, size_t Columns) {
  const StringRef Code = F.source().text(Lines);
  if (Columns == 0 || Code.contains("R\"") || Code.contains("\\\n"))
    return;
  for (StringRef Text : llvm::split(Code, '\n')) {
    const SourceLocation Begin =
        Lines.getBegin().getLocWithOffset(Text.data() - Code.data());
    const SourceLocation End = Begin.getLocWithOffset(Columns);
    const bool IsEdited = llvm::any_of(F.edits(), [&](const Fix::Edit &E) {
      return E.Range.getBegin() < End && Begin < E.Range.getEnd();
    });
    if (!IsEdited && Text.size() - Text.ltrim(" \t").size() >= Columns)
      F.replace(CharSourceRange::getCharRange(Begin, End), "");
  }
}

/// The start of the next line, if nothing follows \p Loc on its own.
static SourceLocation nextLine(SourceLocation Loc, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  const StringRef Rest = SM.getBufferData(File).drop_front(Offset);
  const size_t Break = Rest.find_first_not_of(" \t\r");
  return Break != StringRef::npos && Rest[Break] == '\n'
             ? Loc.getLocWithOffset(Break + 1)
             : SourceLocation();
}

/// Leaves only \p Taken of \p If. Its braces go too, if they have lines to
/// themselves and no declaration needs their scope.
static void keepBranch(Fix &F, const IfStmt &If, const Stmt &Taken,
                       const ParentMap &Parents) {
  const SourceText &Source = F.source();
  const auto Whole = Source.fileRange(Source.withSemicolon(If));
  const auto Kept = Source.fileRange(Source.withSemicolon(Taken));
  if (!Whole || !Kept)
    return F.refuse(If.getIfLoc(), "the test is inside a macro");
  const auto Remove = [&](SourceLocation Begin, SourceLocation End) {
    if (Begin != End)
      F.replace(CharSourceRange::getCharRange(Begin, End), "");
  };
  const auto StartOfLine = [&](SourceLocation Loc) {
    return Loc.getLocWithOffset(-static_cast<int>(Source.indentAt(Loc).size()));
  };

  const SourceManager &SM = Source.getSourceManager();
  const auto *Block = dyn_cast<CompoundStmt>(&Taken);
  const SourceLocation First =
      nextLine(Kept->getBegin().getLocWithOffset(1), SM);
  const SourceLocation Close = Kept->getEnd().getLocWithOffset(-1);
  const SourceLocation After = nextLine(Whole->getEnd(), SM);
  if (!Block || llvm::any_of(Block->body(), llvm::IsaPred<DeclStmt>) ||
      !isa_and_present<CompoundStmt>(Parents.getParent(&If)) ||
      First.isInvalid() || After.isInvalid() || !Source.startsLine(Close) ||
      !Source.startsLine(Whole->getBegin())) {
    Remove(Whole->getBegin(), Kept->getBegin());
    return Remove(Kept->getEnd(), Whole->getEnd());
  }
  Remove(StartOfLine(Whole->getBegin()), First);
  Remove(StartOfLine(Close), After);
  outdent(F, CharSourceRange::getCharRange(First, StartOfLine(Close)),
          Source.indentUnit(First).size());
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
