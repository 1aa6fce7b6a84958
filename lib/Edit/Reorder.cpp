//===- Reorder.cpp - Changing the order of statements ---------------------===//

#include "cutidy/Edit/Reorder.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {
namespace {

/// A statement with its comments.
struct Piece {
  CharSourceRange Range;
  bool EndsInLineComment = false;
};

} // namespace

static CharSourceRange between(SourceLocation Begin, SourceLocation End) {
  return CharSourceRange::getCharRange(Begin, End);
}

static std::optional<Piece> findPiece(const SourceText &Source,
                                      const CompoundStmt &Block,
                                      unsigned Position) {
  const ArrayRef<Stmt *> Body(Block.body_begin(), Block.body_end());
  const std::optional<CharSourceRange> Own =
      Source.fileRange(Source.withSemicolon(*Body[Position]));
  if (!Own)
    return std::nullopt;
  const SourceManager &SM = Source.getSourceManager();
  const SourceLocation Before =
      SM.getExpansionRange(Position ? Body[Position - 1]->getEndLoc()
                                    : Block.getLBracLoc())
          .getEnd();
  const SourceLocation After = SM.getExpansionLoc(
      Position + 1 < Body.size() ? Body[Position + 1]->getBeginLoc()
                                 : Block.getRBracLoc());
  if (!SM.isWrittenInSameFile(Before, Own->getBegin()) ||
      !SM.isWrittenInSameFile(After, Own->getBegin()) ||
      Own->getBegin() < Before || After < Own->getEnd())
    return std::nullopt;

  Piece Result{*Own};
  const auto LineBreaks = [&](SourceLocation Begin, SourceLocation End) {
    const StringRef Gap = Source.text(between(Begin, End));
    return Gap.trim().empty() ? Gap.count('\n') : StringRef::npos;
  };
  const SmallVector<CharSourceRange> Above =
      Source.commentsIn(between(Before, Own->getBegin()));
  for (const CharSourceRange &Comment : llvm::reverse(Above))
    if (Source.startsLine(Comment.getBegin()) &&
        LineBreaks(Comment.getEnd(), Result.Range.getBegin()) <= 1)
      Result.Range.setBegin(Comment.getBegin());
  for (const CharSourceRange &Comment :
       Source.commentsIn(between(Own->getEnd(), After)))
    if (LineBreaks(Result.Range.getEnd(), Comment.getBegin()) == 0) {
      Result.Range.setEnd(Comment.getEnd());
      Result.EndsInLineComment = Source.text(Comment).starts_with("//");
    }
  return Result;
}

void reorderStatements(Fix &F, const CompoundStmt &Block, unsigned First,
                       ArrayRef<unsigned> Order) {
  const SourceText &Source = F.source();
  SmallVector<Piece> Pieces;
  for (unsigned Position = First; Position < First + Order.size(); ++Position) {
    const std::optional<Piece> Next = findPiece(Source, Block, Position);
    if (!Next)
      return F.refuse(Block.body_begin()[Position]->getBeginLoc(),
                      "this statement is part of a macro, so it has to be "
                      "moved by hand");
    Pieces.push_back(*Next);
  }
  const CharSourceRange Whole =
      between(Pieces.front().Range.getBegin(), Pieces.back().Range.getEnd());
  if (Source.hasDirective(Whole))
    return F.refuse(Whole.getBegin(),
                    "a preprocessor directive lies among the statements, so "
                    "they have to be moved by hand");

  const SourceManager &SM = Source.getSourceManager();
  std::string Text;
  for (const auto &[Slot, Index] : llvm::enumerate(Order)) {
    const SourceLocation End = Pieces[Slot].Range.getEnd();
    Text += Source.text(Pieces[Index].Range);
    const auto [File, Offset] = SM.getDecomposedLoc(End);
    const StringRef Rest = SM.getBufferData(File).substr(Offset);
    if (Pieces[Index].EndsInLineComment &&
        !Rest.ltrim(" \t\r").starts_with('\n'))
      Text += ("\n" + Source.indentAt(End)).str();
    if (Slot + 1 < Order.size())
      Text += Source.text(between(End, Pieces[Slot + 1].Range.getBegin()));
  }
  llvm::erase(Text, '\r');
  F.replace(Whole, Text);
}

} // namespace clang::cutidy
