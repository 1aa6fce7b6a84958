//===- SourceText.cpp - The text behind AST nodes, and its layout ---------===//

#include "cutidy/Edit/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cutidy {

std::optional<CharSourceRange> SourceText::fileRange(SourceRange Range) const {
  if (Range.isInvalid())
    return std::nullopt;
  const CharSourceRange Result =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                               getSourceManager(), Context->getLangOpts());
  if (Result.isInvalid())
    return std::nullopt;
  return Result;
}

/// \p Token, and each macro name or parameter whose expansion begins with it
/// (or ends with it, if \p AtEnd), innermost first.
static SmallVector<SourceLocation>
expansionsAtEdge(SourceLocation Token, bool AtEnd, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SmallVector<SourceLocation> Chain;
  while (Token.isMacroID()) {
    Chain.push_back(Token);
    const unsigned Length = Lexer::MeasureTokenLength(
        SM.getSpellingLoc(Token), SM, Context.getLangOpts());
    if (AtEnd ? !SM.isAtEndOfImmediateMacroExpansion(
                    Token.getLocWithOffset(Length), &Token)
              : !SM.isAtStartOfImmediateMacroExpansion(Token, &Token))
      break;
  }
  return Chain;
}

std::optional<CharSourceRange>
SourceText::macroBodyRange(SourceRange Range) const {
  const SourceManager &SM = getSourceManager();
  const SourceLocation First = Range.getBegin(), Last = Range.getEnd();
  // The text `cuda##call` also spells the rest of the argument `call`.
  for (const SourceLocation Edge : {First, Last})
    if (const SourceLocation Spelling = SM.getSpellingLoc(Edge);
        Edge.isValid() && SM.isWrittenInScratchSpace(Spelling) &&
        isAsciiIdentifierStart(*SM.getCharacterData(Spelling)))
      return std::nullopt;
  // One macro's body may hand the tokens to another as an argument.
  if (SourceLocation FirstUse, LastUse;
      SM.isMacroArgExpansion(First, &FirstUse) &&
      SM.isMacroArgExpansion(Last, &LastUse) && FirstUse == LastUse)
    return macroBodyRange(
        {SM.getImmediateSpellingLoc(First), SM.getImmediateSpellingLoc(Last)});

  for (const SourceLocation Begin : expansionsAtEdge(First, false, *Context))
    for (const SourceLocation End : expansionsAtEdge(Last, true, *Context))
      if (SM.getFileID(Begin) == SM.getFileID(End) &&
          SM.isMacroBodyExpansion(Begin) &&
          SM.getFileEntryForID(SM.getFileID(SM.getSpellingLoc(Begin))))
        return fileRange({SM.getSpellingLoc(Begin), SM.getSpellingLoc(End)});
  return std::nullopt;
}

std::optional<StringRef> SourceText::text(SourceRange Range) const {
  if (const std::optional<CharSourceRange> InFile = fileRange(Range))
    return text(*InFile);
  return std::nullopt;
}

StringRef SourceText::text(CharSourceRange FileRange) const {
  return Lexer::getSourceText(FileRange, getSourceManager(),
                              Context->getLangOpts());
}

/// The innermost statement that \p S ends with.
static const Stmt *lastStatementOf(const Stmt *S) {
  while (isa<IfStmt, ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt,
             SwitchCase, LabelStmt, AttributedStmt>(S)) {
    const Stmt *Last = nullptr;
    for (const Stmt *Child : S->children())
      Last = Child ? Child : Last;
    S = Last;
  }
  return S;
}

SourceRange SourceText::rangeOf(const Stmt &S) const {
  SourceRange Range = S.getSourceRange();
  const Stmt *Last = &S;
  while (Last && !isa<CXXNewExpr>(Last)) {
    const auto Ending = llvm::find_if(Last->children(), [&](const Stmt *Child) {
      return Child && Child->getEndLoc() == Range.getEnd();
    });
    Last = Ending == Last->child_end() ? nullptr : *Ending;
  }
  const auto *New = cast_if_present<CXXNewExpr>(Last);
  if (!New || New->getEndLoc() != New->getBeginLoc())
    return Range;

  const SourceManager &SM = getSourceManager();
  Range.setEnd(New->getAllocatedTypeSourceInfo()->getTypeLoc().getEndLoc());
  if (const Expr *Size = New->getArraySize().value_or(nullptr))
    if (const std::optional<Token> Bracket =
            Lexer::findNextToken(Size->getEndLoc(), SM, Context->getLangOpts());
        Bracket &&
        SM.isBeforeInTranslationUnit(Range.getEnd(), Bracket->getLocation()))
      Range.setEnd(Bracket->getLocation());
  return Range;
}

CharSourceRange SourceText::withQualifiers(CharSourceRange Type) const {
  for (std::optional<Token> Before;
       (Before = Lexer::findPreviousToken(Type.getBegin(), getSourceManager(),
                                          Context->getLangOpts(),
                                          /*IncludeComments=*/false)) &&
       Before->is(tok::raw_identifier) &&
       llvm::is_contained<StringRef>({"const", "volatile"},
                                     Before->getRawIdentifier());)
    Type.setBegin(Before->getLocation());
  return Type;
}

SourceRange SourceText::withSemicolon(const Stmt &S) const {
  if (isa<CompoundStmt, DeclStmt, NullStmt, CXXTryStmt>(lastStatementOf(&S)))
    return S.getSourceRange();
  const std::optional<CharSourceRange> Range = fileRange(rangeOf(S));
  Token Next;
  if (!Range ||
      Lexer::getRawToken(Range->getEnd(), Next, getSourceManager(),
                         Context->getLangOpts(), /*IgnoreWhiteSpace=*/true))
    return {};
  if (Next.is(tok::comment))
    Next = Lexer::findNextToken(Next.getLocation(), getSourceManager(),
                                Context->getLangOpts())
               .value_or(Next);
  if (Next.isNot(tok::semi))
    return {};
  return {Range->getBegin(), Next.getLocation()};
}

static void forEachToken(CharSourceRange Range, const ASTContext &Context,
                         llvm::function_ref<void(const Token &)> Visit) {
  const SourceManager &SM = Context.getSourceManager();
  Range = Lexer::getAsCharRange(Range, SM, Context.getLangOpts());
  const auto [File, Offset] = SM.getDecomposedLoc(Range.getBegin());
  const StringRef Buffer = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), Context.getLangOpts(),
            Buffer.begin(), Buffer.begin() + Offset, Buffer.end());
  Raw.SetCommentRetentionState(true);
  Token Tok;
  for (Raw.LexFromRawLexer(Tok);
       Tok.isNot(tok::eof) && Tok.getLocation() < Range.getEnd();
       Raw.LexFromRawLexer(Tok))
    Visit(Tok);
}

SmallVector<CharSourceRange>
SourceText::commentsIn(CharSourceRange FileRange) const {
  SmallVector<CharSourceRange> Comments;
  forEachToken(FileRange, *Context, [&](const Token &Tok) {
    if (Tok.is(tok::comment))
      Comments.push_back(
          CharSourceRange::getCharRange(Tok.getLocation(), Tok.getEndLoc()));
  });
  return Comments;
}

bool SourceText::hasDirective(CharSourceRange FileRange) const {
  bool Found = false;
  forEachToken(FileRange, *Context, [&](const Token &Tok) {
    Found |= Tok.is(tok::hash) && Tok.isAtStartOfLine();
  });
  return Found;
}

static StringRef bufferOf(SourceLocation Loc, const SourceManager &SM) {
  return SM.getBufferData(SM.getFileID(SM.getFileLoc(Loc)));
}

static StringRef lineUpTo(SourceLocation Loc, const SourceManager &SM) {
  const StringRef Before =
      bufferOf(Loc, SM).take_front(SM.getFileOffset(SM.getFileLoc(Loc)));
  return Before.substr(Before.rfind('\n') + 1);
}

static StringRef indentOf(StringRef Line) {
  return Line.take_while(isHorizontalWhitespace);
}

StringRef SourceText::indentAt(SourceLocation Loc) const {
  return indentOf(lineUpTo(Loc, getSourceManager()));
}

bool SourceText::startsLine(SourceLocation Loc) const {
  const StringRef Before = lineUpTo(Loc, getSourceManager());
  return indentOf(Before) == Before;
}

/// The most lines that the file's style is judged from, so that the cost of a
/// fix does not grow with the file.
static constexpr unsigned StyleSampleLines = 400;

/// Calls \p Visit for neighbouring lines that are not blank.
static void
forEachLinePair(StringRef Buffer,
                llvm::function_ref<void(StringRef, StringRef)> Visit) {
  StringRef Previous;
  for (unsigned I = 0; I < StyleSampleLines && !Buffer.empty(); ++I) {
    StringRef Line;
    std::tie(Line, Buffer) = Buffer.split('\n');
    if (!Line.rtrim().empty())
      Visit(std::exchange(Previous, Line.rtrim()), Line.rtrim());
  }
}

std::string SourceText::indentUnit(SourceLocation Loc) const {
  llvm::SmallMapVector<StringRef, unsigned, 4> Votes;
  forEachLinePair(bufferOf(Loc, getSourceManager()),
                  [&](StringRef Above, StringRef Line) {
                    StringRef Step = indentOf(Line);
                    if (Above.ends_with("{") && !Line.ends_with(":") &&
                        Step.consume_front(indentOf(Above)) && !Step.empty())
                      ++Votes[Step];
                  });
  if (Votes.empty())
    return "  ";
  return llvm::max_element(Votes, llvm::less_second())->first.str();
}

bool SourceText::breaksBeforeBraces(SourceLocation Loc) const {
  int Balance = 0;
  forEachLinePair(bufferOf(Loc, getSourceManager()),
                  [&](StringRef Above, StringRef Line) {
                    // Many styles break before a function's brace alone.
                    if (indentOf(Line).empty())
                      return;
                    if (Line.ends_with(") {"))
                      --Balance;
                    else if (Line.ltrim() == "{" && Above.ends_with(")"))
                      ++Balance;
                  });
  return Balance > 0;
}

StringRef SourceText::lineEnding(SourceLocation Loc) const {
  return bufferOf(Loc, getSourceManager()).detectEOL();
}

/// How loosely the outermost operator of \p E binds, as the tightest place
/// where \p E needs no parentheses. There is none for a comma.
static std::optional<Binding> tightestPlaceFor(const Expr &E) {
  std::optional<BinaryOperatorKind> Opcode;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    Opcode = Binary->getOpcode();
  } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&E)) {
    const OverloadedOperatorKind Operator = Call->getOperator();
    if (Call->isInfixBinaryOp())
      Opcode = BinaryOperator::getOverloadedOpcode(Operator);
    else if (Call->getNumArgs() == 1 && Operator != OO_Call &&
             Operator != OO_Arrow)
      return Binding::Prefix;
  }

  if (Opcode == BO_Comma)
    return std::nullopt;
  if (Opcode && *Opcode <= BO_Sub)
    return Binding::Sum;
  if (Opcode && BinaryOperator::isShiftOp(*Opcode))
    return Binding::Comparison;
  if (Opcode || isa<AbstractConditionalOperator, CXXThrowExpr,
                    CXXRewrittenBinaryOperator, CXXFoldExpr>(E))
    return Binding::Argument;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->isPostfix() ? Binding::Postfix : Binding::Prefix;
  if (isa<CStyleCastExpr, CXXNewExpr, UnaryExprOrTypeTraitExpr>(E))
    return Binding::Prefix;
  return Binding::Postfix;
}

std::string parenthesize(StringRef Text, const Expr &E, Binding Place) {
  const Expr &Inner = *E.IgnoreUnlessSpelledInSource();
  const bool HasParentheses = Inner.getBeginLoc() != E.getBeginLoc();
  if (HasParentheses || tightestPlaceFor(Inner) >= Place)
    return Text.str();
  return ("(" + Text + ")").str();
}

} // namespace clang::cutidy
