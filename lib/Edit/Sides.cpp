//===- Sides.cpp - Code that differs between host and device --------------===//

#include "cutidy/Edit/Sides.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

/// What comes before the file location \p Loc in its file.
static StringRef textBefore(SourceLocation Loc, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  return SM.getBufferData(File).take_front(Offset);
}

static StringRef textAfter(SourceLocation Loc, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  return SM.getBufferData(File).drop_front(Offset);
}

static StringRef lastLine(StringRef Text) {
  return Text.substr(Text.rfind('\n') + 1);
}

static SourceLocation back(SourceLocation Loc, size_t Characters) {
  return Loc.getLocWithOffset(-static_cast<int>(Characters));
}

/// Whether the branch that \p D opens is taken only on the device.
static bool isForDevice(const Directive &D) {
  const auto Test = [](const Directive &Of) {
    return Of.Name.ends_with("ifdef")    ? "defined(" + Of.Operand + ")"
           : Of.Name.ends_with("ifndef") ? "!defined(" + Of.Operand + ")"
                                         : Of.Operand;
  };
  for (const Directive *Earlier = D.Previous; Earlier;
       Earlier = Earlier->Previous)
    if (Test(*Earlier) == "!defined(__CUDA_ARCH__)")
      return true;
  return !StringRef(D.Operand).contains("||") &&
         isListed(Test(D), "defined(__CUDA_ARCH__) defined(__CUDA_ARCH__)&&* "
                           "__CUDA_ARCH__>*");
}

/// Whether a test of `__CUDA_ARCH__` after \p From hides \p Loc from the host.
static bool isHiddenFromHost(SourceLocation Loc, SourceLocation From,
                             const Directives &File, const SourceManager &SM) {
  From = SM.getExpansionLoc(From);
  const bool HasStart = From.isValid() && SM.isWrittenInSameFile(From, Loc);
  for (const Directive *D = File.branchAt(Loc); D; D = D->Branch)
    if (isForDevice(*D) && !(HasStart && D->Range.getBegin() < From))
      return true;
  return false;
}

bool mayDifferBySide(SourceRange FileRange, Analyses &Unit) {
  return llvm::any_of(
      Unit.get<UserCode>().directives(FileRange.getBegin()).identifiers(),
      [&](const Token &Name) {
        return FileRange.fullyContains(Name.getLocation()) &&
               (Name.getRawIdentifier() == "__CUDA_ARCH__" ||
                isTargetSwitch(Name.getRawIdentifier()));
      });
}

std::string editedText(Fix &F, const Fix &Draft, CharSourceRange Range) {
  if (const auto &Refusal = Draft.refusal())
    F.refuse(Refusal->Loc, Refusal->Reason);
  SmallVector<Fix::Edit> Inside;
  for (const Fix::Edit &E : Draft.edits()) {
    if (Range.getBegin() <= E.Range.getBegin() &&
        E.Range.getEnd() <= Range.getEnd())
      Inside.push_back(E);
    else
      F.replace(E.Range, E.Text);
  }
  std::string Text;
  SourceLocation Done = Range.getBegin();
  auto CopyUpTo = [&](SourceLocation End) {
    Text += F.source().text(CharSourceRange::getCharRange(Done, End));
  };
  for (const FixItHint &Hint :
       toFixItHints(Inside, F.source().getSourceManager())) {
    CopyUpTo(Hint.RemoveRange.getBegin());
    Text += Hint.CodeToInsert;
    Done = Hint.RemoveRange.getEnd();
  }
  CopyUpTo(Range.getEnd());
  return Text;
}

/// The closing parenthesis of the head of \p S, if it has one.
static SourceLocation endOfHead(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getRParenLoc();
  if (const auto *For = dyn_cast<ForStmt>(&S))
    return For->getRParenLoc();
  if (const auto *For = dyn_cast<CXXForRangeStmt>(&S))
    return For->getRParenLoc();
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return While->getRParenLoc();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return Switch->getRParenLoc();
  return {};
}

std::optional<CharSourceRange>
rangeToSplit(const Expr &E, const FunctionDecl &Function, Analyses &Unit) {
  const SourceText Source(Unit.getASTContext());
  const ParentMap &Parents = Unit.get<UserCode>().parents(Function);
  // A statement that a macro writes is split where the macro is used.
  for (const Stmt *S = enclosingStatement(E, Parents); S;
       S = enclosingStatement(*Parents.getParent(S), Parents)) {
    std::optional<CharSourceRange> Range;
    if (const auto *Loop = dyn_cast<DoStmt>(S))
      Range = Source.fileRange({Loop->getWhileLoc(), Loop->getRParenLoc()});
    else if (endOfHead(*S).isValid())
      Range = Source.fileRange({S->getBeginLoc(), endOfHead(*S)});
    if (!Range)
      Range = Source.fileRange(Source.withSemicolon(*S));
    if (Range)
      return Range;
  }
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      if (SourceRange Range = Init->getSourceRange();
          Init->isWritten() &&
          Source.getSourceManager().isPointWithin(
              E.getBeginLoc(), Range.getBegin(), Range.getEnd()))
        return Source.fileRange(Range);
  return std::nullopt;
}

void splitBySide(Fix &F, CharSourceRange Range, StringRef DeviceText,
                 SourceLocation From, Analyses &Unit) {
  const SourceText &Source = F.source();
  const SourceManager &SM = Source.getSourceManager();
  const Directives &File = Unit.get<UserCode>().directives(Range.getBegin());
  if (isHiddenFromHost(Range.getBegin(), From, File, SM))
    return F.replace(Range, DeviceText);
  const StringRef HostText = Source.text(Range);
  if (File.branchAt(Range.getBegin()) != File.branchAt(Range.getEnd()))
    return F.refuse(Range.getBegin(),
                    "the code to guard is cut by a preprocessor conditional; "
                    "put it under '#ifndef __CUDA_ARCH__' by hand");

  const StringRef Before = lastLine(textBefore(Range.getBegin(), SM));
  const StringRef After =
      textAfter(Range.getEnd(), SM).take_until(isVerticalWhitespace);
  const StringRef Lead = Before.rtrim(), Rest = After.ltrim();
  const std::string Outer = Before.take_while(isHorizontalWhitespace).str();
  const bool Nests = !Lead.empty() && !Lead.ends_with("}") &&
                     !(Lead.ends_with(";") && !Lead.contains('{'));
  const std::string Indent =
      Nests ? Outer + Source.indentUnit(Range.getBegin()) : Outer;

  std::string Text = Lead.empty() ? "" : "\n";
  Text += DeviceText.empty() ? "#ifndef __CUDA_ARCH__\n"
                             : "#ifdef __CUDA_ARCH__\n" + Indent +
                                   DeviceText.str() + "\n#else\n";
  Text += Indent + HostText.str();
  size_t Consumed = After.size();
  if (Rest.empty() || Rest.starts_with("//")) {
    Text += After.rtrim().str() + "\n#endif";
  } else {
    Consumed -= Rest.size();
    const bool StaysIn = Lead.contains('{') && !Rest.starts_with("}");
    Text += "\n#endif\n" + (StaysIn ? Indent : Outer);
  }
  F.replace(CharSourceRange::getCharRange(
                back(Range.getBegin(), Before.size() - Lead.size()),
                Range.getEnd().getLocWithOffset(Consumed)),
            Text);
}

/// \p Edited with its backslashes in one column, if \p Original has them so.
static std::string alignBackslashes(StringRef Edited, StringRef Original) {
  auto ColumnOf = [](StringRef Line) { return Line.rtrim('\r').size() - 1; };
  SmallVector<StringRef> Lines;
  Original.split(Lines, '\n');
  Lines.pop_back();
  if (Lines.size() < 2 || !llvm::all_equal(llvm::map_range(Lines, ColumnOf)))
    return Edited.str();
  std::string Text;
  for (StringRef Line : llvm::split(Edited, '\n')) {
    Line = Line.rtrim('\r');
    if (!Line.consume_back("\\"))
      return Text + Line.str();
    std::string Padded = Line.rtrim().str() + " ";
    Padded.resize(std::max(Padded.size(), ColumnOf(Lines.front())), ' ');
    Text += Padded + "\\\n";
  }
  return Text;
}

void redefineForDevice(Fix &F, const Fix &Draft, CharSourceRange Define,
                       Analyses &Unit) {
  splitBySide(
      F, Define,
      alignBackslashes(editedText(F, Draft, Define), F.source().text(Define)),
      {}, Unit);
}

} // namespace clang::cutidy
