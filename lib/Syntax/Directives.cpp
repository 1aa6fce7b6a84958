//===- Directives.cpp - The preprocessor directives of a file -------------===//

#include "cutidy/Syntax/Directives.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

StringRef Directive::header() const {
  return Name == "include" ? StringRef(Operand).trim("<>\"") : "";
}

/// The line after the comments at \p From, if a blank line sets them apart from
/// what follows. Otherwise \p From.
static SourceLocation afterNotice(SourceLocation From, const SourceManager &SM,
                                  const LangOptions &Language) {
  for (SourceLocation Next = From;;) {
    Token Tok;
    if (Lexer::getRawToken(Next, Tok, SM, Language,
                           /*IgnoreWhiteSpace=*/true) ||
        Tok.isNot(tok::comment))
      return From;
    Next = Tok.getEndLoc();
    const auto [File, Offset] = SM.getDecomposedLoc(Next);
    const StringRef Gap =
        SM.getBufferData(File).substr(Offset).take_while(isWhitespace);
    if (Gap.count('\n') > 1)
      return Next.getLocWithOffset(Gap.find('\n') + 1);
  }
}

Directives::Directives(FileID File, const SourceManager &SM,
                       const LangOptions &Language)
    : Start(SM.getLocForStartOfFile(File)), Text(SM.getBufferData(File)) {
  Lexer Raw(File, SM.getBufferOrFake(File), SM, Language);
  // The lexer has stepped over a byte order mark.
  HeadingEnd = afterNotice(Raw.getSourceLocation(), SM, Language);
  const bool HasNotice = HeadingEnd != Raw.getSourceLocation();
  Token Tok;
  Raw.LexFromRawLexer(Tok);

  SourceLocation FirstCode = SM.getLocForEndOfFile(File);
  for (bool InDirective = false; Tok.isNot(tok::eof);
       Raw.LexFromRawLexer(Tok)) {
    if (Tok.isAtStartOfLine())
      InDirective = Tok.is(tok::hash);
    if (Tok.is(tok::raw_identifier))
      Identifiers.push_back(Tok);
    if (!InDirective) {
      FirstCode = std::min(FirstCode, Tok.getLocation());
      continue;
    }
    const StringRef Word =
        Text.substr(SM.getFileOffset(Tok.getLocation()), Tok.getLength());
    if (Tok.isAtStartOfLine())
      All.emplace_back().Range =
          CharSourceRange::getCharRange(Tok.getLocation(), {});
    else if (All.back().Name.empty())
      All.back().Name = Word;
    else if (All.back().Operand += Word; All.back().FirstWord.empty())
      All.back().FirstWord = Word;
    All.back().Range.setEnd(Tok.getEndLoc());
  }
  link(FirstCode);

  // Some files have their notice inside the include guard.
  if (!HasNotice) {
    HeadingEnd = afterNotice(HeadingEnd, SM, Language);
    PrologueEnd = std::max(PrologueEnd, HeadingEnd);
  }
}

void Directives::link(SourceLocation FirstCode) {
  const auto Opens = [](const Directive &D) {
    return D.Name.starts_with("if");
  };
  const auto First =
      llvm::find_if(All, [](const Directive &D) { return D.Name != "pragma"; });
  // #ifndef NAME
  // #define NAME
  const Directive *Guard = nullptr;
  if (All.end() - First > 2 && First[1].Name == "define" &&
      First[1].Range.getBegin() < FirstCode && Opens(*First) &&
      StringRef(First->Operand).rtrim(')').ends_with(First[1].FirstWord) &&
      (First[2].Name != "endif" || FirstCode < First[2].Range.getBegin()) &&
      All.back().Name == "endif")
    Guard = &*First;

  const Directive *Open = nullptr;
  PrologueEnd = HeadingEnd;
  for (Directive &D : All) {
    if (Open && (D.Name.starts_with("el") || D.Name == "endif"))
      D.Previous = std::exchange(Open, Open->Branch);
    D.Branch = Open;
    if ((Opens(D) && &D != Guard) || D.Name.starts_with("el"))
      Open = &D;
    D.Following = Open;

    // Any other pragma belongs to the declaration that follows it.
    const bool IsOnce = D.Name == "pragma" && D.Operand == "once";
    if (Open || FirstCode < D.Range.getBegin() ||
        (D.Name == "pragma" && !IsOnce))
      continue;
    PrologueEnd = lineAfter(D);
    if (IsOnce || (Guard && &D == &First[1]))
      HeadingEnd = PrologueEnd;
  }
}

SourceLocation Directives::lineAfter(const Directive &D) const {
  size_t Offset = D.Range.getEnd().getRawEncoding() - Start.getRawEncoding();
  if (Text.substr(Offset).ltrim(" \t").starts_with("/*"))
    Offset = std::min(Text.find("*/", Offset), Text.size());
  return Start.getLocWithOffset(
      std::min(Text.find('\n', Offset), Text.size() - 1) + 1);
}

const Directive *Directives::lastBefore(SourceLocation Loc) const {
  const auto Next = llvm::partition_point(
      All, [&](const Directive &D) { return D.Range.getBegin() <= Loc; });
  return Next == All.begin() ? nullptr : &Next[-1];
}

const Directive *Directives::at(SourceLocation Loc) const {
  const Directive *Last = lastBefore(Loc);
  return Last && Loc < Last->Range.getEnd() ? Last : nullptr;
}

const Directive *Directives::branchAt(SourceLocation Loc) const {
  const Directive *Last = lastBefore(Loc);
  return Last ? Last->Following : nullptr;
}

bool Directives::dominates(SourceLocation Earlier, SourceLocation Later) const {
  const Directive *Wanted = branchAt(Earlier), *Branch = branchAt(Later);
  while (Branch && Branch != Wanted)
    Branch = Branch->Branch;
  return Earlier <= Later && Branch == Wanted;
}

bool Directives::includesFileNamed(StringRef Path, SourceLocation User) const {
  using llvm::sys::path::filename;
  return llvm::any_of(All, [&](const Directive &D) {
    return D.Name == "include" && filename(D.header()) == filename(Path) &&
           dominates(D.Range.getBegin(), User);
  });
}

bool Directives::excludes(SourceLocation A, SourceLocation B) const {
  const auto OpenerOf = [](const Directive *D) {
    while (D->Previous)
      D = D->Previous;
    return D;
  };
  for (const Directive *OfA = branchAt(A); OfA; OfA = OfA->Branch)
    for (const Directive *OfB = branchAt(B); OfB; OfB = OfB->Branch)
      if (OfA != OfB && OpenerOf(OfA) == OpenerOf(OfB))
        return true;
  return false;
}

ArrayRef<Token> Directives::identifiersIn(SourceRange Range) const {
  return {llvm::partition_point(identifiers(),
                                [&](const Token &Name) {
                                  return Name.getLocation() < Range.getBegin();
                                }),
          llvm::partition_point(identifiers(), [&](const Token &Name) {
            return Name.getLocation() <= Range.getEnd();
          })};
}

bool isTargetSwitch(StringRef Name) {
  return Name == "NV_IF_TARGET" || Name == "NV_IF_ELSE_TARGET" ||
         Name == "NV_DISPATCH_TARGET";
}

const MacroInfo *userMacroAt(StringRef Name, SourceLocation Loc,
                             Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  const IdentifierInfo *Known = findIdentifier(Name, PP.getIdentifierTable());
  if (!Known)
    return nullptr;
  const MacroInfo *Macro =
      PP.getMacroDefinitionAtLoc(Known, SM.getExpansionLoc(Loc)).getMacroInfo();
  return Macro && !SM.isInSystemHeader(Macro->getDefinitionLoc()) ? Macro
                                                                  : nullptr;
}

} // namespace clang::cutidy
