//===- Successors.cpp - Rewrites that the table describes -----------------===//

#include "Differences.h"
#include "PortHelpers.h"
#include "Ports.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"

namespace clang::cutidy::removed_api {

/// The characters that spell \p M, its name among them.
static CharSourceRange textOf(Fix &F, const OldName &M) {
  const auto Instance = M.Type ? M.Type.getAs<TemplateSpecializationTypeLoc>()
                               : TemplateSpecializationTypeLoc();
  return textWith(F, M.Range,
                  {M.Range.getBegin(),
                   Instance ? Instance.getTemplateNameLoc() : M.Range.getEnd(),
                   Instance ? Instance.getLAngleLoc() : M.Range.getEnd()});
}

/// A space, if new text in place of \p Old could run into the token before it,
/// as in `return(*p).clockRate` or `near ? 0:cub::LaneId()`.
static StringRef gapBefore(Fix &F, CharSourceRange Old) {
  if (F.isRefused())
    return "";
  const char Last =
      F.source().getSourceManager().getCharacterData(Old.getBegin())[-1];
  return Last == ':' || isAsciiIdentifierContinue(Last) ? " " : "";
}

/// Whether any text could notice that a class has lost the base \p M.
static bool mayNeedTypedefs(const OldName &M, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  // In an aggregate, the base takes the first initialiser.
  return !SM.isWrittenInMainFile(M.Range.getBegin()) ||
         (M.Derived->isAggregate() && !M.Derived->field_empty()) ||
         llvm::any_of(Unit.get<Mentions>().All,
                      [&](const OldName &Other) {
                        return Other.Row.Name == M.Row.Name && !Other.Derived;
                      }) ||
         mentionsAny("result_type argument_type first_argument_type "
                     "second_argument_type",
                     Unit) ||
         llvm::any_of(Unit.get<UserCode>().referenced(), [](const Decl *D) {
           return isListed(nameOf(D), "not1 not2 bind1st bind2nd") &&
                  !removalOf(cast<NamedDecl>(D));
         });
}

/// Where a constructor of \p Class, which may be null, names a base without its
/// template arguments.
static std::optional<Obstacle> injectedNameIn(const CXXRecordDecl *Class) {
  if (Class)
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      for (const CXXCtorInitializer *Part :
           cast<CXXConstructorDecl>(definitionOf(*Constructor)).inits())
        if (Part->isWritten() && Part->isBaseInitializer() &&
            !Part->getBaseClassLoc().getAs<TemplateSpecializationTypeLoc>())
          return Obstacle{Part->getSourceLocation(),
                          "this names the base too; remove it"};
  return std::nullopt;
}

/// struct Square : thrust::unary_function<float, float> {
static bool dropBase(Fix &F, const OldName &M, Analyses &Unit) {
  if (!M.Derived || !StringRef(M.Row.Name).ends_with("_function") ||
      mayNeedTypedefs(M, Unit))
    return false;
  const SourceManager &SM = F.source().getSourceManager();
  const auto Previous = [&](const std::optional<Token> &Next,
                            SourceLocation Loc) {
    return Lexer::findPreviousToken(Next ? Next->getLocation() : Loc, SM,
                                    M.Derived->getLangOpts(),
                                    /*IncludeComments=*/true);
  };
  const SourceLocation Base = M.Derived->bases_begin()->getBeginLoc();
  const std::optional<Token> Colon = Previous({}, Base),
                             Head = Previous(Colon, Base);
  if (!Head || Colon->isNot(tok::colon) || Head->is(tok::comment))
    return false;
  const CharSourceRange Clause =
      CharSourceRange::getCharRange(Head->getEndLoc(), textOf(F, M).getEnd());
  if (F.isRefused() || F.source().hasDirective(Clause))
    return false;
  F.setTitle("remove the base class");
  F.replace(Clause, "");
  return true;
}

static void replaceName(Fix &F, const OldName &M, Analyses &Unit) {
  const CharSourceRange Written = textOf(F, M);
  const StringRef Name = M.Row.Text.split('<').first;
  std::string Text =
      Unit.get<PortHelpers>().provide(F, Name, M.Range.getBegin());
  F.setTitle("use '" + Text + "'");
  if (Text == Name && M.Call &&
      (userMacroAt(Name, M.Range.getBegin(), Unit.getPreprocessor()) ||
       llvm::any_of(
           Unit.get<UserCode>().functions(),
           [&](const FunctionDecl *Own) { return nameOf(Own) == Name; })))
    F.refuse(M.Range.getBegin(),
             "the project has a '" + Name + "' of its own; call the right one");
  const auto Instance = M.Type ? M.Type.getAs<TemplateSpecializationTypeLoc>()
                               : TemplateSpecializationTypeLoc();
  for (StringRef Rest = M.Row.Text.drop_front(Name.size()); !Rest.empty();) {
    const auto [Literal, Tail] = Rest.split('$');
    Text += Literal;
    if (unsigned Index; !(Rest = Tail).consumeInteger(10, Index)) {
      if (Index >= Instance.getNumArgs())
        return F.refuse(M.Range.getBegin(), "write out its template arguments");
      const CharSourceRange Argument =
          partOf(F, Written, Instance.getArgLoc(Index).getSourceRange());
      Text += F.isRefused()
                  ? ""
                  : F.source().text(F.source().withQualifiers(Argument));
    }
  }
  if (!M.Row.Header.empty())
    F.include(M.Range.getBegin(), M.Row.Header, Unit);
  F.replace(Written, gapBefore(F, Written) + Text);
}

static void widenCall(Fix &F, const OldName &M, unsigned Index,
                      Analyses &Unit) {
  F.setTitle("pass nothing for the new parameter");
  if (StringRef(M.Row.Name).starts_with("cuda"))
    return wrapArgument(
        F, *M.Call, Index,
        Unit.get<PortHelpers>().provide(F, "NO_EDGE_DATA", M.Range.getBegin()) +
            " ");
  // The driver's function has this name in the older toolkits too.
  F.replace(textOf(F, M), nameOf(M.Call->getDirectCallee()));
  wrapArgument(F, *M.Call, Index, "NULL, ");
}

/// Whether only the value of \p E is used, so that no reference to it is kept.
static bool isLoaded(const Expr &E, const ParentMap &Parents) {
  const Stmt *User = Parents.getParent(&E);
  if (const auto *Cast = dyn_cast_if_present<CastExpr>(User);
      Cast && Cast->isPRValue())
    return true;
  if (isa_and_present<UnaryExprOrTypeTraitExpr>(User))
    return true;
  if (!isa_and_present<CastExpr, ParenExpr, ConditionalOperator, CallExpr>(
          User))
    return false;
  const auto &Result = *cast<Expr>(User);
  const FunctionDecl *Callee = calleeOf(Result);
  if (isa<CallExpr>(Result) &&
      (!Callee || isUserCode(*Callee) || !isListed(nameOf(Callee), "min max")))
    return Callee && !isUserCode(*Callee) && prints(*Callee);
  return Result.isPRValue() || isLoaded(Result, Parents);
}

static void queryField(Fix &F, const OldName &M, Analyses &Unit) {
  F.setTitle("ask for '" + M.Row.Text + "'");
  const auto &Read = cast<MemberExpr>(*M.Name.Site);
  const UserCode &Code = Unit.get<UserCode>();
  for (const Occurrence Each : Code.referencesTo(*Read.getMemberDecl()))
    if (!onlyReads(Each, Code))
      F.refuse(Each.Site->getExprLoc(),
               "the field may be written here; keep the value in a variable");
  if (M.Name.In &&
      (Unit.get<DeviceCode>().contains(*M.Name.In) ||
       executionSpaceOf(*M.Name.In) == ExecutionSpace::HostDevice ||
       runsOnlyOnDevice(*M.Name.In)))
    F.refuse(Read.getExprLoc(), "the device may read it; ask for the attribute "
                                "on the host, and pass it");
  if (M.Name.In && !M.Name.In->isTemplated() && Read.isGLValue() &&
      !isLoaded(Read, Code.parents(*M.Name.In)))
    F.refuse(Read.getExprLoc(),
             "a reference to the field may be kept; copy its value");
  // A call of the runtime fails at exit, in a callback and in a forked process.
  const CallGraph &Calls = Unit.get<CallGraph>();
  const auto MayRunAnyTime = [&](const FunctionDecl *Caller) {
    return isa<CXXDestructorDecl>(Caller) ||
           Caller->hasAttr<DestructorAttr>() || enclosingFunction(*Caller) ||
           !Calls.hasOnlyCallsInView(*Caller);
  };
  if (mentionsAny("fork vfork", Unit) ||
      (M.Name.In && llvm::any_of(Calls.callers(M.Name.In), MayRunAnyTime)))
    F.assume("the runtime can be called wherever it is read");
  if (M.Name.In && M.Name.In->isConstexprSpecified())
    F.refuse(Read.getExprLoc(), "a constexpr function cannot call the runtime");
  if (Read.isImplicitAccess())
    F.refuse(Read.getExprLoc(), "write 'this->' before it");
  // The helper finds the device by its UUID.
  const auto *Id = cast<FieldDecl>(Read.getMemberDecl())
                       ->getParent()
                       ->lookup(&Unit.getASTContext().Idents.get("uuid"))
                       .find_first<FieldDecl>();
  if (Unit.get<Mentions>().SeesProperties ||
      (Id && !isNeverModified(*Id, Code)))
    F.assume("the properties are those of a device of this process");
  if (M.Name.In)
    needAllInstances(F, *M.Name.In, Unit);

  const std::string Helper =
      Unit.get<PortHelpers>().provide(F, "device_attribute", Read.getExprLoc());
  const CharSourceRange Whole = textWith(
                            F, Read.getSourceRange(),
                            {Read.getOperatorLoc(), Read.getMemberLoc()}),
                        Object =
                            partOf(F, Whole, Read.getBase()->getSourceRange());
  if (F.isRefused())
    return;
  needAllExpansions(F, Whole.getBegin(), Unit);
  // The base of `->` on a smart pointer is the call of its operator.
  F.insertAt(Whole.getBegin(),
             gapBefore(F, Whole) + Helper + (Read.isArrow() ? "(*" : "("));
  const auto *Smart =
      dyn_cast<CXXOperatorCallExpr>(Read.getBase()->IgnoreImpCasts());
  F.replace(
      CharSourceRange::getCharRange(
          Smart && Smart->getOperator() == OO_Arrow
              ? partOf(F, Whole, Smart->getArg(0)->getSourceRange()).getEnd()
              : Object.getEnd(),
          Whole.getEnd()),
      ", " + M.Row.Text + ")");
}

/// A place where the text of \p M names something else.
static std::optional<Obstacle> otherMeaningOf(const OldName &M,
                                              Analyses &Unit) {
  const auto NamedBy = [](const Expr &E) {
    const std::optional<Removal> Row =
        removalOf(cast_if_present<NamedDecl>(E.getReferencedDeclOfCallee()));
    return Row ? Row->Name : "";
  };
  for (const Occurrence Same : Unit.get<SameText>().of(*M.Name.Site))
    if (Same.Site->getStmtClass() == M.Name.Site->getStmtClass() &&
        NamedBy(*Same.Site) != NamedBy(*M.Name.Site))
      return Obstacle{Same.Site->getExprLoc(),
                      "the same text names something else in another "
                      "instantiation or expansion"};
  return std::nullopt;
}

Fix portMention(const OldName &M, Analyses &Unit) {
  // A successor means what its row did, wherever that was valid.
  Fix F(Unit.getASTContext(), "", Precondition::Uses);
  F.shown(Precondition::Uses,
          M.Name.Site ? otherMeaningOf(M, Unit) : injectedNameIn(M.Derived));
  if (const StringRef Doubt = doubtAbout(M, Unit); !Doubt.empty())
    F.assume(Doubt);
  unsigned Index = 0;
  if (!M.Row.Text.getAsInteger(10, Index) && !M.Call)
    F.refuse(M.Range.getBegin(), "its type has changed; call it by name");
  else if (M.Row.How == Removal::Widened)
    widenCall(F, M, Index, Unit);
  else if (M.Row.How == Removal::Located) {
    F.setTitle("pass a 'cudaMemLocation'");
    // A prefetch has gained flags too.
    wrapArgument(F, *M.Call, Index,
                 Unit.get<PortHelpers>().provide(F, "memory_location",
                                                 M.Range.getBegin()) +
                     "(",
                 Index + 1 < M.Call->getNumArgs() ? "), 0" : ")");
  } else if (M.Row.How == Removal::Queried)
    queryField(F, M, Unit);
  else if (M.Row.How != Removal::Replaced)
    F.refuse(M.Range.getBegin(), M.Row.Text);
  else if (!dropBase(F, M, Unit))
    replaceName(F, M, Unit);
  return F;
}

} // namespace clang::cutidy::removed_api
