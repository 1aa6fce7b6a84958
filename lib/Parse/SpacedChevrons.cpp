//===- SpacedChevrons.cpp - Launches written as `<< <` and `>> >` ---------===//
//
// Visual Studio formats launches so, and nvcc accepts them. Clang wants one
// token, and no hook can merge two, so the text itself is changed in memory.
//
//===----------------------------------------------------------------------===//

#include "SpacedChevrons.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy {

/// Spares nearly every file the lexer.
static bool hasSpaced(StringRef Text, StringRef Pair) {
  while (!(Text = Text.split(Pair).second).empty())
    if (isWhitespace(Text.front()) && Text.ltrim().starts_with(Pair.front()))
      return true;
  return false;
}

std::optional<std::string> joinChevrons(StringRef Text) {
  if (!hasSpaced(Text, "<<") &&
      !(Text.contains("<<<") && hasSpaced(Text, ">>")))
    return std::nullopt;
  LangOptions Cuda;
  Cuda.CPlusPlus = Cuda.CPlusPlus11 = Cuda.CPlusPlus14 = Cuda.CUDA = true;
  Cuda.LineComment = Cuda.RawStringLiterals = true;
  std::string Joined = Text.str();
  const std::string Source = Joined;
  Lexer Raw(SourceLocation(), Cuda, Source.data(), Source.data(),
            Source.data() + Source.size());

  Token Next;
  size_t End = 0;
  // Moves the chevron in `Next` up to the two before it.
  const auto Join = [&] {
    const size_t At = Raw.getCurrentBufferOffset() - 1;
    if (Text.slice(End, At).ltrim().empty())
      std::rotate(&Joined[End], &Joined[At], &Joined[At + 1]);
  };
  tok::TokenKind Last = tok::unknown;
  bool NamesOperator = false, InLaunch = false;
  int Depth = 0;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Last == tok::lessless && Next.is(tok::less) && !NamesOperator) {
      Join();
      Next.setKind(tok::lesslessless);
    } else if (InLaunch && Depth == 0 && Last == tok::greatergreater &&
               Next.is(tok::greater)) {
      Join();
      Next.setKind(tok::greatergreatergreater);
    }
    InLaunch =
        Next.is(tok::lesslessless) ||
        (InLaunch && !Next.isOneOf(tok::greatergreatergreater, tok::semi));
    Depth =
        InLaunch ? Depth + Next.is(tok::l_paren) - Next.is(tok::r_paren) : 0;
    if (Next.isNot(tok::lessless))
      NamesOperator =
          Next.is(tok::raw_identifier) && Next.getRawIdentifier() == "operator";
    Last = Next.getKind();
    End = Raw.getCurrentBufferOffset();
  }
  if (Joined == Text)
    return std::nullopt;
  return Joined;
}

static void joinChevronsIn(FileEntryRef File, SourceManager &SM) {
  if (const auto Buffer = SM.getMemoryBufferForFileOrNone(File))
    if (const std::optional<std::string> Joined =
            joinChevrons(Buffer->getBuffer()))
      SM.overrideFileContents(File,
                              llvm::MemoryBuffer::getMemBufferCopy(
                                  *Joined, Buffer->getBufferIdentifier()));
}

namespace {

class ChevronJoiner : public PPCallbacks {
public:
  explicit ChevronJoiner(SourceManager &SM) : SM(SM) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && !SrcMgr::isSystem(Kind))
      joinChevronsIn(*File, SM);
  }

private:
  SourceManager &SM;
};

} // namespace

void acceptSpacedChevrons(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  if (SM.getMainFileID().isValid())
    if (const OptionalFileEntryRef Main =
            SM.getFileEntryRefForID(SM.getMainFileID()))
      joinChevronsIn(*Main, SM);
  PP.addPPCallbacks(std::make_unique<ChevronJoiner>(SM));
}

} // namespace clang::cutidy
