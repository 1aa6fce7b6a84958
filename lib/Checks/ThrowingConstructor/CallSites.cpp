//===- CallSites.cpp - Passing the tag to a construction ------------------===//

#include "../Shared/CheckText.h"
#include "CallSites.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy::throwing_constructor {

namespace {

class TagPasser {
public:
  TagPasser(Fix &F, const ConstructorCall &Site, StringRef Tag, Analyses &Unit)
      : F(F), Site(Site), E(*Site.E), Tag(Tag.str() + "{}"), Unit(Unit),
        Parents(Unit.get<UserCode>().parents(*Site.In)) {}

  void run();

private:
  bool isSameInEveryInstantiation() const;
  const Stmt *writtenParent() const;
  const VarDecl *initializedVariable() const;
  void passInBrackets(SourceRange Brackets);
  void passAsOnlyArgument();
  void makeConversionExplicit();

  Fix &F;
  const ConstructorCall &Site;
  const CXXConstructExpr &E;
  std::string Tag;
  Analyses &Unit;
  const ParentMap &Parents;
};

} // namespace

bool TagPasser::isSameInEveryInstantiation() const {
  auto IsSame = [&](const Use &U) {
    const auto *Other = dyn_cast_if_present<CXXConstructorDecl>(U.Target);
    return Other && U.Loc == Site.Loc &&
           writtenForm(*Other) == writtenForm(*Site.Constructor);
  };
  return !isTemplateParameter(E.getType()) &&
         llvm::all_of(Unit.get<UserCode>().instantiationsOf(*Site.In),
                      [&](const FunctionDecl *Function) {
                        return llvm::any_of(Unit.get<Uses>().in(*Function),
                                            IsSame);
                      });
}

const Stmt *TagPasser::writtenParent() const {
  const Stmt *Parent = Parents.getParent(&E);
  auto IsElided = [](const Stmt *S) {
    const auto *Copy = dyn_cast_if_present<CXXConstructExpr>(S);
    return Copy && Copy->isElidable();
  };
  while (isa_and_present<ImplicitCastExpr, FullExpr, CXXBindTemporaryExpr,
                         MaterializeTemporaryExpr>(Parent) ||
         IsElided(Parent))
    Parent = Parents.getParent(Parent);
  return Parent;
}

/// The object that the construction initialises, if a statement declares it.
const VarDecl *TagPasser::initializedVariable() const {
  const auto *Declaration = dyn_cast_if_present<DeclStmt>(writtenParent());
  if (!Declaration ||
      !isa_and_present<CompoundStmt>(Parents.getParent(Declaration)))
    return nullptr;
  const VarDecl *Found = nullptr;
  for (const Decl *D : Declaration->decls())
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Variable->getType()->isRecordType())
      forEachStmt(Variable->getInit(), [&](const Stmt &S) {
        if (&S == &E)
          Found = Variable;
      });
  return Found;
}

/// The bracket in \p Tokens that the last of them closes.
static SourceLocation findOpeningBracket(SourceRange Tokens,
                                         const SourceText &Source) {
  const std::optional<CharSourceRange> Range = Source.fileRange(Tokens);
  SmallVector<SourceLocation> Open;
  for (SourceLocation Loc = Range ? Range->getBegin() : SourceLocation();
       Loc.isValid();) {
    const std::optional<Token> Next = Lexer::findNextToken(
        Loc, Source.getSourceManager(), Source.getASTContext().getLangOpts());
    if (!Next || Range->getEnd() <= Next->getLocation())
      break;
    Loc = Next->getLocation();
    if (Next->isOneOf(tok::l_paren, tok::l_brace))
      Open.push_back(Loc);
    else if (Next->isOneOf(tok::r_paren, tok::r_brace) && !Open.empty())
      if (const SourceLocation Match = Open.pop_back_val();
          Next->getEndLoc() == Range->getEnd())
        return Match;
  }
  return {};
}

void TagPasser::passInBrackets(SourceRange Brackets) {
  const SourceManager &SM = F.source().getSourceManager();
  auto Opener = [&] { return *SM.getCharacterData(Brackets.getBegin()); };
  // In a template instantiation, Clang's brackets may begin within the type.
  if (!StringRef("({").contains(Opener()))
    Brackets.setBegin(findOpeningBracket(Brackets, F.source()));
  if (Brackets.isInvalid())
    return F.refuse(Site.Loc, "a macro writes this construction");
  if (Opener() == '{' && Brackets.getEnd().isMacroID())
    F.refuse(Site.Loc, "another comma would split the argument of this macro; "
                       "build the object outside it");
  if (E.isStdInitListInitialization()) {
    F.insertBefore(Brackets.getBegin(), "{" + Tag + ", ");
    return F.insertAfter(Brackets.getEnd(), "}");
  }
  // Replacing the bracket keeps the tag ahead of any insertion after it.
  auto PassFirst = [&](StringRef Separator) {
    F.replace(SourceRange(Brackets.getBegin()), Opener() + Tag + Separator);
  };
  if (E.getNumArgs() == 0 || E.getArg(0)->isDefaultArgument())
    return PassFirst("");
  // The first argument may be on a line of its own, or come from a macro.
  const auto Open = F.source().fileRange(Brackets.getBegin());
  const auto Next =
      Open ? Lexer::findNextToken(Open->getBegin(), SM,
                                  Unit.getASTContext().getLangOpts())
           : std::nullopt;
  if (Next && F.source().startsLine(Next->getLocation()))
    return PassFirst(",");
  PassFirst(", ");
}

void TagPasser::passAsOnlyArgument() {
  if (const auto *New = dyn_cast_if_present<CXXNewExpr>(writtenParent()))
    return F.insertAfter(
        New->isParenTypeId()
            ? New->getTypeIdParens().getEnd()
            : New->getAllocatedTypeSourceInfo()->getTypeLoc().getEndLoc(),
        "(" + Tag + ")");
  if (const VarDecl *Variable = initializedVariable())
    return F.insertAfter(Variable->getLocation(), "(" + Tag + ")");
  F.refuse(Site.Loc, "this object is built by default, with no place for an "
                     "argument; initialise it explicitly");
}

/// Whether another implicit conversion ends where \p Argument does. The two
/// closing parentheses would be one edit.
static bool endsInConversion(const Expr &Argument) {
  bool Found = false;
  forEach<CXXConstructExpr>(&Argument, [&](const CXXConstructExpr &Inner) {
    Found |= Inner.getEndLoc() == Argument.getEndLoc() &&
             Inner.getParenOrBraceRange().isInvalid() &&
             !Inner.getConstructor()->isCopyOrMoveConstructor();
  });
  return Found;
}

void TagPasser::makeConversionExplicit() {
  const Expr &Argument = *E.getArg(0);
  if (endsInConversion(Argument))
    F.refuse(Site.Loc, "two implicit conversions meet here; write one out");
  // With the tag it is a direct initialisation, which has more candidates.
  if (llvm::any_of(
          Site.Constructor->getParent()->decls(), [&](const Decl *Member) {
            const auto *Rival = dyn_cast_if_present<CXXConstructorDecl>(
                Member->getAsFunction());
            return Rival && !Site.Constructor->isExplicit() &&
                   Rival->isExplicit() && !Rival->param_empty() &&
                   Rival->getMinRequiredArguments() <= 1;
          }))
    F.refuse(Site.Loc, "an explicit constructor could take over this "
                       "conversion; write the conversion out");
  const SourceText &Source = F.source();
  const VarDecl *Variable = initializedVariable();
  const auto Name =
      Variable ? Source.fileRange(Variable->getLocation()) : std::nullopt;
  if (const auto Value = Source.fileRange(Argument.getSourceRange());
      Name && Value) {
    const auto Equals =
        CharSourceRange::getCharRange(Name->getEnd(), Value->getBegin());
    if (Source.text(Equals).trim() == "=") {
      F.replace(Equals, "(" + Tag + ", ");
      return F.insertAfter(Argument.getEndLoc(), ")");
    }
  }

  const CXXRecordDecl &Class = *Site.Constructor->getParent();
  if ((Class.getTemplateInstantiationPattern() &&
       ownerOf(*Site.In).isTemplateInstantiation()) ||
      (Class.getAccess() != AS_none && Class.getAccess() != AS_public))
    F.refuse(Site.Loc, "the type of this implicit conversion cannot be named "
                       "here; write the conversion out");
  ASTContext &Context = Unit.getASTContext();
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  const std::string Open =
      QualType(Context.getCanonicalTagType(&Class)).getAsString(Policy) + "(" +
      Tag + ", ";
  if (const auto *Cast =
          dyn_cast_if_present<CXXStaticCastExpr>(writtenParent());
      Cast && Cast->isPRValue())
    return F.replace(Cast->getSourceRange(), Open + F.text(Argument) + ")");
  F.insertBefore(Argument.getBeginLoc(), Open);
  F.insertAfter(Argument.getEndLoc(), ")");
}

/// Whether \p E leaves its template arguments to a class with deduction guides,
/// which the user wrote for other parameters than the twin's.
static bool reliesOnGuides(const CXXConstructExpr &E) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(
      E.getConstructor()->getParent());
  if (!Class || !isa_and_present<DeducedTemplateSpecializationType>(
                    E.getType()->getContainedDeducedType()))
    return false;
  ClassTemplateDecl *Template = Class->getSpecializedTemplate();
  return llvm::any_of(
      Template->getDeclContext()->lookup(
          Class->getASTContext().DeclarationNames.getCXXDeductionGuideName(
              Template)),
      [](const NamedDecl *Guide) { return !Guide->isImplicit(); });
}

void TagPasser::run() {
  if (reliesOnGuides(E))
    return F.refuse(Site.Loc, "no deduction guide takes the tag; write the "
                              "template arguments out");
  const CXXCtorInitializer *Init = Site.initializer();
  if (E.getType()->isArrayType() || (Init && !Init->isWritten()))
    return F.refuse(Site.Loc, "this object is built by default, with no place "
                              "for an argument; initialise it explicitly");
  if (!isSameInEveryInstantiation())
    return F.refuse(Site.Loc, "this template builds other types as well, "
                              "which would not take the tag");
  const Stmt *Parent = writtenParent();
  const bool IsCast =
      isa_and_present<CXXNamedCastExpr, CStyleCastExpr>(Parent) &&
      !isa<CXXTemporaryObjectExpr>(E);
  const bool HasArgument = E.getNumArgs() && !E.getArg(0)->isDefaultArgument();
  const SourceRange Brackets = E.getParenOrBraceRange();
  if (isa_and_present<InitListExpr>(Parent) && !HasArgument &&
      Brackets.getBegin() == Brackets.getEnd())
    F.refuse(Site.Loc, "this list leaves an element to be built by default; "
                       "initialise it explicitly");
  else if (Brackets.isValid() && !IsCast)
    passInBrackets(Brackets);
  else if (HasArgument)
    makeConversionExplicit();
  else
    passAsOnlyArgument();
}

void passTag(Fix &F, const ConstructorCall &Site, StringRef Tag,
             Analyses &Unit) {
  if (!Site.E)
    return F.refuse(Site.Loc, "the object is built inside a library or by the "
                              "compiler, where no tag can be passed; build it "
                              "here and copy it");
  TagPasser(F, Site, Tag, Unit).run();
}

} // namespace clang::cutidy::throwing_constructor
