//===- SharedBody.cpp - Statements that two constructors have in common ---===//

#include "../Shared/CheckText.h"
#include "Constructions.h"
#include "SharedBody.h"
#include "cutidy/Analysis/Exceptions/Validation.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Sides.h"

namespace clang::cutidy::throwing_constructor {

/// Fewer lines than this read better twice than behind a call.
static constexpr size_t MinSharedLines = 6;

namespace {

/// Consecutive statements of a constructor's body.
struct Run {
  ArrayRef<Stmt *> Statements;
  CharSourceRange Range;
  size_t Lines = 0;

  SourceRange tokens() const {
    return {Statements.front()->getBeginLoc(), Statements.back()->getEndLoc()};
  }
};

} // namespace

static Run longestUneditedRun(const CompoundStmt &Body, const Fix &Draft) {
  const SourceText &Source = Draft.source();
  ArrayRef<Stmt *> All(Body.body_begin(), Body.body_end());
  Run Best;
  for (size_t Begin = 0, End = 0; End != All.size(); ++End) {
    const auto Range = Source.fileRange(
        {All[Begin]->getBeginLoc(), Source.withSemicolon(*All[End]).getEnd()});
    if (!Range || llvm::any_of(Draft.edits(), [&](const Fix::Edit &E) {
          return E.Range.getBegin() < Range->getEnd() &&
                 (Range->getBegin() < E.Range.getEnd() ||
                  Range->getBegin() == E.Range.getBegin());
        })) {
      Begin = End + 1;
      continue;
    }
    if (const size_t Lines = Source.text(*Range).count('\n') + 1;
        Lines > Best.Lines)
      Best = {All.slice(Begin, End + 1 - Begin), *Range, Lines};
  }
  return Best;
}

/// Whether \p R shares no local with the rest of the body, and ends where it
/// would in a function of its own.
static bool standsAlone(const Run &R, const CXXConstructorDecl &Constructor) {
  const SourceManager &SM = Constructor.getASTContext().getSourceManager();
  const bool IsLast = R.Statements.back() ==
                      cast<CompoundStmt>(Constructor.getBody())->body_back();
  bool Alone = true;
  for (const Stmt *Top : Constructor.getBody()->children()) {
    const bool Inside = llvm::is_contained(R.Statements, Top);
    if (const auto *Declaration = dyn_cast<DeclStmt>(Top))
      for (const Decl *D : Declaration->decls()) {
        const auto *Variable = dyn_cast<VarDecl>(D);
        // Uses of a type or a constant may leave no expression behind.
        Alone &= (Inside && IsLast) ||
                 (Variable && !Variable->isConstexpr() &&
                  !(Inside && Variable->getType().isDestructedType()));
      }
    forEachStmt(Top, [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      if (Local && Local->isLocalVarDecl())
        Alone &= Inside == isWithin(Local->getLocation(), R.tokens(), SM);
      Alone &= !isa<GotoStmt, PredefinedExpr>(S) ||
               (!Inside && isa<PredefinedExpr>(S));
      Alone &= !Inside || IsLast || !isa<ReturnStmt>(S);
    });
  }
  return Alone;
}

/// The declaration by which \p Param is handed on, or "" if it cannot be.
static std::string handOn(const ParmVarDecl &Param, const SourceText &Source,
                          UserCode &User) {
  const auto Type =
      Source.fileRange({Param.getBeginLoc(), Param.getLocation()});
  const QualType Written = Param.getOriginalType();
  if (!Type || Written->isRValueReferenceType() || Written->isArrayType() ||
      Written->isFunctionType() || Written->isFunctionPointerType() ||
      Param.getTypeSourceInfo()->getTypeLoc().getEndLoc() > Param.getLocation())
    return "";
  const StringRef Text = Source.text(*Type);
  const bool IsOnlyRead =
      llvm::all_of(User.referencesTo(Param), [&](const Reference &Ref) {
        return isOnlyRead(*Ref.Site, User.parents(*Ref.In));
      });
  if (Written->isReferenceType() || (Written->isScalarType() && IsOnlyRead))
    return Text.str();
  return (Text.drop_back(Param.getName().size()) + "&" + Param.getName()).str();
}

/// \p Member under `private:`, after which the access of \p Neighbour resumes.
static std::string asPrivate(StringRef Member,
                             const CXXConstructorDecl &Neighbour,
                             const SourceText &Source) {
  const std::string Indent = Source.indentAt(Neighbour.getLocation()).str();
  if (Neighbour.getAccess() == AS_private)
    return "\n\n" + Indent + Member.str();
  SourceLocation Label = Neighbour.getParent()->getLocation();
  for (const Decl *D : Neighbour.getParent()->decls())
    if (isa<AccessSpecDecl>(D) && Source.startsLine(D->getLocation()))
      Label = D->getLocation();
  const std::string Break = "\n\n" + Source.indentAt(Label).str();
  return Break + "private:\n" + Indent + Member.str() + Break +
         getAccessSpelling(Neighbour.getAccess()).str() + ":";
}

/// Overloads would do for several constructors, but a name of its own cannot
/// be chosen by mistake.
static std::string freshName(const CXXConstructorDecl &Written) {
  const IdentifierTable &Names = Written.getASTContext().Idents;
  unsigned Number = 1;
  for (const CXXConstructorDecl *Other : Written.getParent()->ctors()) {
    if (Other == &Written)
      break;
    Number += !Other->isImplicit() && !Other->isDefaulted();
  }
  std::string Name =
      "finishConstruction" + (Number > 1 ? std::to_string(Number) : "");
  return Names.find(Name) == Names.end() ||
                 Written.getParent()->lookup(Names.find(Name)->second).empty()
             ? Name
             : "";
}

std::optional<SharedBody> findSharedBody(Fix &F, const Fix &Draft,
                                         const CXXConstructorDecl &Constructor,
                                         Analyses &Unit) {
  const SourceText &Source = F.source();
  const CXXConstructorDecl &Declaration = *writtenForm(Constructor);
  const FunctionDecl &Definition = definitionOf(Declaration);
  const auto &Body = *cast<CompoundStmt>(Constructor.getBody());
  const Run R = longestUneditedRun(Body, Draft);
  const std::string Name = freshName(Declaration);
  if (R.Lines < MinSharedLines || Declaration.getDescribedFunctionTemplate() ||
      Name.empty() || Source.hasDirective(R.Range) ||
      !standsAlone(R, Constructor))
    return std::nullopt;

  SmallVector<std::string> Parameters, Arguments;
  for (const ParmVarDecl *Param : Constructor.parameters()) {
    if (!Param->getIdentifier() ||
        !mentions(Source.text(R.Range), Param->getName()))
      continue;
    Parameters.push_back(handOn(*Param, Source, Unit.get<UserCode>()));
    Arguments.push_back(Param->getNameAsString());
  }
  if (llvm::is_contained(Parameters, ""))
    return std::nullopt;

  auto Head = [&](const FunctionDecl &Like, StringRef Qualifier) {
    return hostDeviceAnnotation(F, Like.getLocation(), Unit) +
           (Like.isConstexpr()                               ? " constexpr"
            : Like.isOutOfLine() && Like.isInlineSpecified() ? " inline"
                                                             : "") +
           " void " + Qualifier.str() + Name + "(" +
           llvm::join(Parameters, ", ") + ")";
  };
  const std::string Indent = Source.indentAt(Body.getRBracLoc()).str();
  const std::string Block =
      (Source.startsLine(Body.getLBracLoc()) ? "\n" + Indent : " ") + "{\n" +
      Source.indentAt(R.Range.getBegin()).str() + Source.text(R.Range).str() +
      "\n" + Indent + "}";

  SharedBody Shared{R.Range, Name + "(" + llvm::join(Arguments, ", ") + ");",
                    asPrivate(Head(Declaration, "") +
                                  (Definition.isOutOfLine() ? ";" : Block),
                              Declaration, Source),
                    ""};
  if (Definition.isOutOfLine()) {
    Shared.OutOfClass = "\n\n" + Indent;
    for (unsigned I = 0; I != Definition.getNumTemplateParameterLists(); ++I)
      Shared.OutOfClass +=
          F.text(Definition.getTemplateParameterList(I)->getSourceRange()) +
          "\n" + Indent;
    Shared.OutOfClass +=
        Head(Definition,
             F.text(Definition.getQualifierLoc().getSourceRange())) +
        Block;
  }
  return Shared;
}

} // namespace clang::cutidy::throwing_constructor
