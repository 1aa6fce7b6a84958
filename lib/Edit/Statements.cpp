//===- Statements.cpp - Adding, replacing and removing statements ---------===//

#include "cutidy/Edit/Statements.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy {

namespace {

/// A statement as it stands in its file.
class WrittenStatement {
public:
  /// Refuses \p F if the statement has no text of its own.
  static std::optional<WrittenStatement> of(Fix &F, const Stmt &S,
                                            const ParentMap &Parents) {
    const Stmt &Outer = outermostForm(S, Parents);
    const std::optional<CharSourceRange> Range =
        F.source().fileRange(F.source().withSemicolon(Outer));
    if (Range)
      return WrittenStatement(F, Outer, Parents, *Range);
    F.refuse(S.getBeginLoc(), "the statement is part of a macro; expand the "
                              "macro here, or change its definition");
    return std::nullopt;
  }

  CharSourceRange range() const { return Range; }
  bool isInBlock() const { return isa_and_present<CompoundStmt>(Parent); }

  /// Whether more statements, which may be declarations, need a block here.
  bool needsBlock() const {
    if (isa<DeclStmt>(S) && (isInBlock() || isa<SwitchCase, LabelStmt>(Parent)))
      return false;
    // A later case label must not jump over a declaration.
    return !isInBlock() ||
           isa_and_present<SwitchStmt>(Parents.getParent(Parent));
  }

  /// Whether a pragma, or a macro that is no statement and so may hold one,
  /// stands before this statement in its block.
  bool hasPrefix() const {
    const SourceManager &SM = Source.getSourceManager();
    if (!isInBlock())
      return false;
    const auto Siblings = cast<CompoundStmt>(Parent)->body();
    const auto *Self = llvm::find(Siblings, &S);
    const SourceLocation Last = Self == Siblings.begin()
                                    ? Parent->getBeginLoc()
                                    : Self[-1]->getEndLoc();
    bool IsDirective = false;
    for (std::optional<Token> Next;
         (Next = Lexer::findNextToken(
              Next ? Next->getLocation() : SM.getExpansionRange(Last).getEnd(),
              SM, Source.getASTContext().getLangOpts())) &&
         Next->isNot(tok::eof) && Next->getLocation() < Range.getBegin();) {
      // Text that a conditional leaves out has its own statements.
      IsDirective |= Next->is(tok::hash);
      if (Next->is(tok::raw_identifier) &&
          (!IsDirective || Next->getRawIdentifier() == "pragma"))
        return true;
    }
    return false;
  }

  /// Puts braces around the statement, and returns its indentation in them.
  /// The statement then begins a line, which is not yet indented.
  std::string openBlock() {
    const std::string Outside = indentOutside();
    const SourceLocation Gap = whitespaceBefore();
    const bool FollowsHead = !isInBlock() && !Source.breaksBeforeBraces(Gap) &&
                             Gap == endOfPreviousCode();
    const std::string Brace = FollowsHead ? " {" : "\n" + Outside + "{";
    F.replace(CharSourceRange::getCharRange(Gap, Range.getBegin()),
              Brace + "\n");
    const SourceLocation End = endOfLineOrStatement();
    F.insertAt(End, "\n" + Outside + "}");
    if (const auto *If = dyn_cast_if_present<IfStmt>(Parent);
        If && If->getThen() == &S && FollowsHead)
      joinElse(*If, End);
    return Outside + Source.indentUnit(Gap);
  }

  /// The indentation for the statement on a line of its own.
  std::string indent() const {
    const SourceLocation Begin = Range.getBegin();
    const SourceManager &SM = Source.getSourceManager();
    const bool FollowsBrace =
        isInBlock() && SM.getExpansionLineNumber(Parent->getBeginLoc()) ==
                           SM.getExpansionLineNumber(Begin);
    return Source.indentAt(Begin).str() +
           (FollowsBrace ? Source.indentUnit(Begin) : "");
  }

  /// Moves code that follows the statement on its line to the next one, and
  /// says whether there was any.
  bool breakLineAfter() {
    const StringRef Rest = restOfLine();
    const StringRef Code = Rest.ltrim();
    if (Code.empty() || Code.starts_with("/"))
      return false;
    const SourceLocation End = Range.getEnd();
    F.replace(CharSourceRange::getCharRange(
                  End, End.getLocWithOffset(Rest.size() - Code.size())),
              "\n" + (Code.starts_with("}")
                          ? Source.indentAt(Parent->getBeginLoc()).str()
                          : indent()));
    return true;
  }

  /// The start of the white space before the statement.
  SourceLocation whitespaceBefore() const {
    const StringRef Before = buffer().take_front(offsetOf(Range.getBegin()));
    return Range.getBegin().getLocWithOffset(
        -static_cast<int>(Before.size() - Before.rtrim().size()));
  }

  /// What follows the statement on its line.
  StringRef restOfLine() const {
    return buffer()
        .drop_front(offsetOf(Range.getEnd()))
        .take_until(isVerticalWhitespace);
  }

private:
  WrittenStatement(Fix &F, const Stmt &S, const ParentMap &Parents,
                   CharSourceRange Range)
      : F(F), Source(F.source()), S(S), Parents(Parents),
        Parent(Parents.getParent(&S)), Range(Range) {}

  unsigned offsetOf(SourceLocation Loc) const {
    return Source.getSourceManager().getFileOffset(Loc);
  }

  StringRef buffer() const {
    const SourceManager &SM = Source.getSourceManager();
    return SM.getBufferData(SM.getFileID(Range.getBegin()));
  }

  /// Where the head of the parent ends, unless a comment follows it.
  SourceLocation endOfPreviousCode() const {
    const std::optional<Token> Previous = Lexer::findPreviousToken(
        Range.getBegin(), Source.getSourceManager(),
        Source.getASTContext().getLangOpts(), /*IncludeComments=*/false);
    const bool EndsHead =
        Previous &&
        (Previous->isOneOf(tok::r_paren, tok::colon) ||
         (Previous->is(tok::raw_identifier) &&
          llvm::is_contained({"else", "do"}, Previous->getRawIdentifier())));
    // The same tokens can end a directive.
    if (!EndsHead || !Parent ||
        Source.hasDirective(CharSourceRange::getCharRange(
            Source.getSourceManager().getExpansionLoc(headLoc()),
            Range.getBegin())))
      return {};
    return Previous->getEndLoc();
  }

  /// Brings an `else` up to the new brace at \p End. A fix of the other branch
  /// starts after the keyword, so the two do not meet.
  void joinElse(const IfStmt &If, SourceLocation End) {
    const SourceLocation Else = If.getElseLoc();
    if (Else.isInvalid() || Else.isMacroID())
      return;
    const CharSourceRange Gap = CharSourceRange::getCharRange(End, Else);
    if (Source.text(Gap).trim().empty())
      F.replace(Gap, " ");
  }

  SourceLocation headLoc() const {
    const auto *If = dyn_cast<IfStmt>(Parent);
    return If && If->getElse() == &S ? If->getElseLoc() : Parent->getBeginLoc();
  }

  std::string indentOutside() const {
    return Source.indentAt(isInBlock() ? Range.getBegin() : headLoc()).str();
  }

  /// A trailing comment stays with its statement.
  SourceLocation endOfLineOrStatement() const {
    const StringRef Rest = restOfLine();
    return Range.getEnd().getLocWithOffset(
        Rest.ltrim().starts_with("//") ? Rest.size() : 0);
  }

  Fix &F;
  const SourceText &Source;
  const Stmt &S;
  const ParentMap &Parents;
  const Stmt *Parent;
  CharSourceRange Range;
};

} // namespace

/// \p Code with every line indented by \p Indent, for the start of a line.
static std::string renderAt(const Snippet &Code, const Fix &F,
                            const WrittenStatement &Place, StringRef Indent) {
  return Code.renderLines(F.source(), Place.range().getBegin(), Indent);
}

/// The range from where \p Code has to begin to the start of the statement,
/// and the text that fills it with \p Code and a final line break.
static std::pair<SourceLocation, std::string>
renderInPlace(const Snippet &Code, const Fix &F,
              const WrittenStatement &Place) {
  const SourceLocation Begin = Place.range().getBegin();
  const std::string Indent = Place.indent();
  std::string Text = renderAt(Code, F, Place, Indent);
  if (!F.source().startsLine(Begin))
    return {Place.whitespaceBefore(), "\n" + Text};
  if (Text.starts_with('#'))
    return {Begin.getLocWithOffset(-static_cast<int>(Indent.size())), Text};
  return {Begin, Text.substr(Indent.size())};
}

void replaceStatement(Fix &F, const Stmt &S, const ParentMap &Parents,
                      const Snippet &Code) {
  if (Code.empty())
    return removeStatement(F, S, Parents);
  std::optional<WrittenStatement> Place = WrittenStatement::of(F, S, Parents);
  if (!Place)
    return;
  const CharSourceRange Range = Place->range();
  if (Code.isOneStatement())
    return F.replace(Range, Code.render(F.source(), Range.getBegin()));
  if (Place->needsBlock()) {
    const std::string Text = renderAt(Code, F, *Place, Place->openBlock());
    return F.replace(Range, StringRef(Text).drop_back());
  }

  auto [Begin, Text] = renderInPlace(Code, F, *Place);
  // Nothing else may share the line of a final directive.
  const bool EndsInDirective =
      StringRef(Text).drop_back().rsplit('\n').second.starts_with("#");
  if (Place->breakLineAfter() || !EndsInDirective ||
      Place->restOfLine().trim().empty())
    Text.pop_back();
  F.replace(CharSourceRange::getCharRange(Begin, Range.getEnd()), Text);
}

void insertBeforeStatement(Fix &F, const Stmt &S, const ParentMap &Parents,
                           const Snippet &Code) {
  std::optional<WrittenStatement> Place = WrittenStatement::of(F, S, Parents);
  if (!Place || Code.empty())
    return;
  const SourceLocation Statement = Place->range().getBegin();
  if (Place->hasPrefix())
    return F.refuse(Statement, "a pragma before this statement may belong to "
                               "it; put braces around the two");
  if (Place->needsBlock()) {
    const std::string Indent = Place->openBlock();
    return F.insertAt(Statement, renderAt(Code, F, *Place, Indent) + Indent);
  }
  const auto [Begin, Text] = renderInPlace(Code, F, *Place);
  F.replace(CharSourceRange::getCharRange(Begin, Statement),
            Text + Place->indent());
}

void removeStatement(Fix &F, const Stmt &S, const ParentMap &Parents) {
  const std::optional<WrittenStatement> Place =
      WrittenStatement::of(F, S, Parents);
  if (!Place)
    return;
  CharSourceRange Range = Place->range();
  if (!Place->isInBlock())
    return F.replace(Range, "{}");

  const StringRef Rest = Place->restOfLine();
  const size_t Spaces = Rest.size() - Rest.ltrim().size();
  Range.setEnd(Range.getEnd().getLocWithOffset(Spaces));
  if (Spaces == Rest.size()) {
    const SourceText &Source = F.source();
    const SourceLocation Begin = Range.getBegin();
    if (Source.startsLine(Begin)) {
      const char *Break = Rest.end();
      Range = CharSourceRange::getCharRange(
          Begin.getLocWithOffset(
              -static_cast<int>(Source.indentAt(Begin).size())),
          Range.getEnd().getLocWithOffset(*Break == '\r' ? 2 : 1));
    } else {
      Range.setBegin(Place->whitespaceBefore());
    }
  }
  F.replace(Range, "");
}

/// The text of \p Run, with the comments directly above and behind it.
static std::optional<CharSourceRange> withComments(ArrayRef<Stmt *> Run,
                                                   const SourceText &Source) {
  const SourceManager &SM = Source.getSourceManager();
  const LangOptions &Language = Source.getASTContext().getLangOpts();
  std::optional<CharSourceRange> Range = Source.fileRange(
      {Run.front()->getBeginLoc(), Source.withSemicolon(*Run.back()).getEnd()});
  if (!Range)
    return std::nullopt;
  for (std::optional<Token> Above;
       (Above = Lexer::findPreviousToken(Range->getBegin(), SM, Language,
                                         /*IncludeComments=*/true)) &&
       Above->is(tok::comment) && Source.startsLine(Above->getLocation()) &&
       SM.getSpellingLineNumber(Above->getEndLoc()) + 1 >=
           SM.getSpellingLineNumber(Range->getBegin());)
    Range->setBegin(Above->getLocation());
  if (Token Behind; !Lexer::getRawToken(Range->getEnd(), Behind, SM, Language,
                                        /*IgnoreWhiteSpace=*/true) &&
                    Behind.is(tok::comment) &&
                    !Source.startsLine(Behind.getLocation()))
    Range->setEnd(Behind.getEndLoc());
  return Range;
}

void swapStatements(Fix &F, ArrayRef<Stmt *> First, ArrayRef<Stmt *> Second) {
  const SourceText &Source = F.source();
  const auto Upper = withComments(First, Source),
             Lower = withComments(Second, Source);
  if (!Upper || !Lower || Lower->getBegin() < Upper->getEnd() ||
      !Source.getSourceManager().isWrittenInSameFile(Upper->getBegin(),
                                                     Lower->getEnd()))
    return F.refuse(
        First.front()->getBeginLoc(),
        "this statement is part of a macro, so it has to be moved by hand");
  const auto Whole =
      CharSourceRange::getCharRange(Upper->getBegin(), Lower->getEnd());
  if (Source.hasDirective(Whole))
    return F.refuse(Whole.getBegin(),
                    "a preprocessor directive lies among the statements, so "
                    "they have to be moved by hand");
  // A comment at the end of either must not swallow what comes to follow it.
  const std::string Break = "\n" + Source.indentAt(Whole.getBegin()).str();
  const StringRef Gap = Source.text(
      CharSourceRange::getCharRange(Upper->getEnd(), Lower->getBegin()));
  const StringRef Rest =
      Source.getSourceManager().getCharacterData(Whole.getEnd());
  const bool EndsLine = Rest.take_until(isVerticalWhitespace).trim().empty();
  // One edit, so that two fixes which move the same statement overlap.
  F.replace(Whole, Source.text(*Lower) + (Gap.contains('\n') ? Gap : Break) +
                       Source.text(*Upper) + (EndsLine ? "" : Break));
}

} // namespace clang::cutidy
