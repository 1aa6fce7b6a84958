//===- Sides.cpp - Code that differs between host and device --------------===//

#include "cutidy/Edit/Sides.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Statements.h"
#include "clang/AST/StmtCXX.h"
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

/// \p Line without white space or its `#`, if it is a directive.
static std::string directiveOn(StringRef Line) {
  Line = Line.ltrim();
  std::string Directive;
  if (Line.consume_front("#"))
    llvm::copy_if(Line.split("//").first.split("/*").first,
                  std::back_inserter(Directive), std::not_fn(isWhitespace));
  return Directive;
}

namespace {

/// One level of conditional compilation.
struct Conditional {
  /// The directive that chooses the branch, or the first one for an `#else`.
  std::string Test;
  bool IsElse = false;
  const char *Start;

  bool operator==(const Conditional &) const = default;
};

} // namespace

/// The conditionals that \p Text opens and does not close, outermost first.
static SmallVector<Conditional> openConditionals(StringRef Text) {
  SmallVector<Conditional> Open;
  for (StringRef Line : llvm::split(Text, '\n')) {
    std::string Directive = directiveOn(Line);
    if (Directive.starts_with("if"))
      Open.push_back({Directive, false, Line.data()});
    else if (Open.empty())
      continue;
    else if (Directive.starts_with("elif"))
      Open.back() = {Directive.substr(2), false, Line.data()};
    else if (Directive == "else")
      Open.back().IsElse = true;
    else if (Directive == "endif")
      Open.pop_back();
  }
  return Open;
}

bool isHiddenFromHost(SourceLocation Loc, SourceLocation From,
                      const SourceText &Source) {
  const SourceManager &SM = Source.getSourceManager();
  StringRef Text = textBefore(Loc, SM);
  From = SM.getExpansionLoc(From);
  if (From.isValid() && SM.getFileID(From) == SM.getFileID(Loc))
    Text = Text.substr(SM.getFileOffset(From));
  return llvm::any_of(openConditionals(Text), [](const Conditional &C) {
    StringRef Test = C.Test;
    if (C.IsElse)
      return Test == "ifndef__CUDA_ARCH__" ||
             Test == "if!defined(__CUDA_ARCH__)";
    return !Test.contains("||") &&
           (Test == "ifdef__CUDA_ARCH__" ||
            Test.starts_with("ifdefined(__CUDA_ARCH__)") ||
            Test.starts_with("if__CUDA_ARCH__>"));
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

CharSourceRange enclosingDefine(CharSourceRange Body,
                                const SourceText &Source) {
  const SourceManager &SM = Source.getSourceManager();
  const StringRef Before = textBefore(Body.getBegin(), SM);
  StringRef Outside = Before.drop_back(lastLine(Before).size());
  while (Outside.ends_with("\\\n") || Outside.ends_with("\\\r\n"))
    Outside = Outside.drop_back(lastLine(Outside.drop_back()).size() + 1);

  const StringRef After = textAfter(Body.getEnd(), SM);
  size_t End = After.find('\n');
  while (End != StringRef::npos &&
         After.take_front(End).rtrim('\r').ends_with("\\"))
    End = After.find('\n', End + 1);
  return CharSourceRange::getCharRange(
      back(Body.getBegin(), Before.size() - Outside.size()),
      Body.getEnd().getLocWithOffset(After.take_front(End).rtrim('\r').size()));
}

void splitBySide(Fix &F, CharSourceRange Range, StringRef DeviceText,
                 SourceLocation From) {
  const SourceText &Source = F.source();
  const SourceManager &SM = Source.getSourceManager();
  if (isHiddenFromHost(Range.getBegin(), From, Source))
    return F.replace(Range, DeviceText);
  const StringRef HostText = Source.text(Range);
  if (!openConditionals(HostText).empty() ||
      HostText.count("#endif") > HostText.count("#if"))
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

/// The start of the comments, attributes and pragmas that belong to the
/// declaration at \p Loc.
static SourceLocation startOfPreface(SourceLocation Loc,
                                     const SourceManager &SM) {
  const StringRef Before = textBefore(Loc, SM);
  if (lastLine(Before).find_first_of("{;}") != StringRef::npos)
    return Loc;
  StringRef Outside = Before.drop_back(lastLine(Before).size());
  for (bool InComment = false; !Outside.empty();) {
    const StringRef Whole = lastLine(Outside.drop_back()), Line = Whole.trim();
    const std::string Directive = directiveOn(Line);
    if (Line.contains("/*"))
      InComment = false;
    else if (Line.ends_with("*/"))
      InComment = true;
    if (!InComment && !Line.starts_with("//") && !Line.starts_with("/*") &&
        !Line.starts_with("[[") &&
        (!Directive.starts_with("pragma") || Directive == "pragmaonce"))
      break;
    Outside = Outside.drop_back(Whole.size() + 1);
  }
  return back(Loc, Before.size() - Outside.size());
}

static std::string guardName(StringRef Name, const DeclContext &Scope) {
  std::string Guard = llvm::convertToSnakeFromCamelCase(Name) + "_defined";
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(&Scope))
    Guard = Namespace->getNameAsString() + "_" + Guard;
  return StringRef(Guard).upper();
}

bool isDeclaredUnderGuard(StringRef Name, const DeclContext &Scope,
                          Analyses &Unit) {
  return Unit.getPreprocessor().isMacroDefined(guardName(Name, Scope));
}

void declareOnce(Fix &F, StringRef Name, const Snippet &Code,
                 const DeclContext &Scope, SourceLocation User,
                 Analyses &Unit) {
  const SourceManager &SM = F.source().getSourceManager();
  User = SM.getExpansionLoc(User);
  const FileID File = SM.getFileID(User);
  bool NeedsGuard = File != SM.getMainFileID();
  SmallVector<SourceLocation> Places;
  for (const Decl *D : Unit.get<UserCode>().topLevelDecls()) {
    const SourceLocation Begin = SM.getExpansionLoc(D->getBeginLoc());
    const auto *Namespace = dyn_cast<NamespaceDecl>(D);
    if (D->isImplicit() || Begin.isInvalid())
      continue;
    if (SM.getFileID(Begin) != File)
      NeedsGuard |= SM.getFileEntryForID(SM.getFileID(Begin)) != nullptr;
    else if (Scope.isTranslationUnit())
      Places.push_back(Begin);
    else if (Namespace && Scope.Equals(Namespace) && !Namespace->decls_empty())
      Places.push_back(
          SM.getExpansionLoc(Namespace->decls_begin()->getBeginLoc()));
  }

  // The place has to be compiled whenever the user is.
  const SmallVector<Conditional> Around =
      openConditionals(textBefore(User, SM));
  const auto *Place = llvm::find_if(Places, [&](SourceLocation Loc) {
    if (SM.getFileID(Loc) != File || User < Loc)
      return false;
    const SmallVector<Conditional> Open = openConditionals(textBefore(Loc, SM));
    return ArrayRef(Around).take_front(Open.size()) == ArrayRef(Open);
  });
  if (Place == Places.end())
    return F.refuse(User, "there is no place to declare '" + Name +
                              "' ahead of this code; declare it by hand");

  Snippet Whole = Code;
  if (NeedsGuard || Place != Places.begin()) {
    const std::string Guard = guardName(Name, Scope);
    Whole = Snippet();
    Whole.directive("#ifndef " + Guard).directive("#define " + Guard);
    Whole.append(Code).directive("#endif");
  }
  const SourceLocation Point = startOfPreface(*Place, SM);
  F.replace(
      CharSourceRange::getCharRange(Point, Point),
      (lastLine(textBefore(Point, SM)).empty() ? "" : "\n") +
          Whole.renderLines(F.source(), *Place, F.source().indentAt(*Place)) +
          "\n");
}

bool isAlwaysVisible(const Decl &D, SourceLocation User, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  User = SM.getExpansionLoc(User);
  const SourceLocation Declared = SM.getExpansionLoc(D.getLocation());
  const FileID File = SM.getFileID(User);
  if (!SM.isBeforeInTranslationUnit(Declared, User))
    return false;
  if (File == SM.getMainFileID())
    return true;
  // A header that was read earlier is skipped when it is included again, so
  // the text has the only trace of that.
  for (SourceLocation Loc = Declared; Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc))) {
    if (SM.getFileID(Loc) == File)
      return true;
    const StringRef Header = llvm::sys::path::filename(SM.getFilename(Loc));
    for (StringRef Line : llvm::split(textBefore(User, SM), '\n'))
      if (const std::string Directive = directiveOn(Line);
          Directive.starts_with("include") &&
          llvm::sys::path::filename(
              StringRef(Directive).substr(7).trim("<>\"")) == Header)
        return true;
  }
  return false;
}

} // namespace clang::cutidy
