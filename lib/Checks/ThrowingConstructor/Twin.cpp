//===- Twin.cpp - Writing the unchecked constructor -----------------------===//
//
// The twin is a copy of the user's text, so it has the same specifiers, default
// arguments, comments and access.
//
//===----------------------------------------------------------------------===//

#include "Constructions.h"
#include "Twin.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy::throwing_constructor {

/// The whole text of \p D, with its annotations and its semicolon.
static std::optional<CharSourceRange> wholeRange(const FunctionDecl &D,
                                                 const SourceText &Source) {
  const SourceManager &SM = Source.getSourceManager();
  if (D.getLocation().isMacroID())
    return std::nullopt;
  const FunctionTemplateDecl *Template = D.getDescribedFunctionTemplate();
  SourceLocation Begin = SM.getExpansionLoc(
      Template && !D.getNumTemplateParameterLists() ? Template->getBeginLoc()
                                                    : D.getBeginLoc());
  for (const Attr *A : D.attrs())
    if (!A->isInherited() && !A->isImplicit() && A->isGNUAttribute())
      Begin = std::min(Begin, SM.getExpansionLoc(A->getLocation()));

  const LangOptions &LangOpts = D.getASTContext().getLangOpts();
  SourceLocation Last = SM.getExpansionRange(D.getEndLoc()).getEnd();
  while (!D.doesThisDeclarationHaveABody()) {
    const std::optional<Token> Next = Lexer::findNextToken(Last, SM, LangOpts);
    if (!Next || Next->is(tok::eof))
      return std::nullopt;
    Last = Next->getLocation();
    if (Next->is(tok::semi))
      break;
  }
  return Source.fileRange({Begin, Last});
}

static void addTagParameter(Fix &Draft, const FunctionDecl &D, StringRef Tag) {
  const FunctionTypeLoc Type = D.getFunctionTypeLoc();
  if (!Type)
    return Draft.refuse(D.getLocation(), "the parameters are not written out");
  if (D.param_empty())
    return Draft.replace(Type.getParensRange(), "(" + Tag + ")");
  const bool Wraps =
      Draft.source().startsLine(D.getParamDecl(0)->getBeginLoc());
  Draft.replace(SourceRange(Type.getLParenLoc()),
                "(" + Tag + (Wraps ? "," : ", "));
}

/// The end of \p Range, or of the semicolon and comment that follow it.
static SourceLocation afterTrailer(CharSourceRange Range,
                                   const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedLoc(Range.getEnd());
  const StringRef Line =
      SM.getBufferData(File).substr(Offset).take_until(isVerticalWhitespace);
  const StringRef Rest = Line.ltrim(" \t;");
  return Range.getEnd().getLocWithOffset(
      Rest.empty() || Rest.starts_with("//") ? Line.size() : 0);
}

static void copyDeclaration(Fix &F, const FunctionDecl &D, const Fix &Draft,
                            CharSourceRange Range) {
  const SourceText &Source = F.source();
  Fix Own(D.getASTContext());
  for (const Fix::Edit &E : Draft.edits())
    if (Range.getBegin() <= E.Range.getBegin() &&
        E.Range.getEnd() <= Range.getEnd())
      Own.replace(E.Range, E.Text);
  const std::string Text = editedText(F, Own, Range);
  const bool IsLong = Source.text(Range).contains('\n');
  const SourceLocation End = afterTrailer(Range, Source.getSourceManager());
  F.insertAt(End, (IsLong ? "\n\n" : "\n") + Source.indentAt(Range.getBegin()) +
                      Text);
}

/// Whether a constructor template would take the tag as an ordinary argument.
static bool hasRivalForTag(const CXXConstructorDecl &Written) {
  return llvm::any_of(Written.getParent()->decls(), [&](const Decl *Member) {
    const auto *Rival =
        dyn_cast_if_present<CXXConstructorDecl>(Member->getAsFunction());
    if (!Rival || Rival == &Written || !isa<FunctionTemplateDecl>(Member) ||
        Rival->param_empty())
      return false;
    const QualType First = Rival->getParamDecl(0)->getType();
    return First.getNonPackExpansionType()
               .getNonReferenceType()
               ->isTemplateTypeParmType() &&
           (Rival->parameters().back()->isParameterPack() ||
            Rival->getNumParams() > Written.getMinRequiredArguments());
  });
}

/// Refuses what would not mean the same when it is written twice.
static void checkCopyable(Fix &F, const CXXConstructorDecl &Constructor,
                          Analyses &Unit) {
  if (Constructor.isCopyOrMoveConstructor() || Constructor.isVariadic() ||
      Constructor.getTemplateSpecializationKind() ==
          TSK_ExplicitSpecialization ||
      hasRivalForTag(*writtenForm(Constructor)) ||
      !isa<CompoundStmt>(Constructor.getBody()) ||
      executionSpaceOf(Constructor) == ExecutionSpace::Device)
    F.refuse(Constructor.getLocation(), "this constructor cannot have a twin");
  forEachVariable(Constructor, [&](const VarDecl &Variable) {
    if (Variable.isStaticLocal() && !Variable.getType().isConstQualified())
      F.refuse(Variable.getLocation(),
               "a twin would have its own copy of this");
  });
  for (const Use &U : Unit.get<Uses>().in(Constructor))
    if (U.What == Use::Kind::Try ||
        (U.function() && isUserCode(*U.function()) &&
         executionSpaceOf(*U.function()) == ExecutionSpace::Device))
      F.refuse(U.Loc, "this cannot go into both constructors");
}

void addTwin(Fix &F, const CXXConstructorDecl &Constructor, Fix Draft,
             StringRef Tag, Analyses &Unit) {
  checkCopyable(F, Constructor, Unit);
  if (F.isRefused())
    return;
  if (!isMarkedForDevice(Constructor))
    addHostDevice(Draft, Constructor, Unit);

  SmallVector<std::pair<const FunctionDecl *, CharSourceRange>, 2> Copies;
  for (const FunctionDecl *D : writtenForm(Constructor)->redecls()) {
    if (D->getFriendObjectKind())
      return F.refuse(D->getLocation(), "a twin would not be a friend");
    const std::optional<CharSourceRange> Range = wholeRange(*D, F.source());
    if (!Range)
      return F.refuse(D->getLocation(), "a macro declares the constructor");
    addTagParameter(Draft, *D, Tag);
    Copies.emplace_back(D, *Range);
  }

  if (const auto &Refusal = Draft.refusal())
    return F.refuse(Refusal->Loc, Refusal->Reason);
  // Includes and helpers are for the file, and not for the copies.
  for (const Fix::Edit &E : Draft.edits())
    if (llvm::none_of(llvm::make_second_range(Copies), [&](CharSourceRange R) {
          return R.getBegin() <= E.Range.getBegin() &&
                 E.Range.getEnd() <= R.getEnd();
        }))
      F.replace(E.Range, E.Text);
  for (const auto &[D, Range] : Copies)
    copyDeclaration(F, *D, Draft, Range);
}

} // namespace clang::cutidy::throwing_constructor
