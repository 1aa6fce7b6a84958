//===- Dependents.cpp - What changes when an expression does --------------===//

#include "cutidy/Analysis/Launch/Dependents.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Kernel/KernelShape.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {
namespace {

class DependentFinder {
public:
  explicit DependentFinder(Analyses &Unit)
      : Unit(Unit), Code(Unit.get<UserCode>()), Sites(Unit.get<LaunchSites>()) {
  }

  std::optional<Dependents> find(ArrayRef<Occurrence> Sources);

private:
  /// Where a value goes from one expression.
  enum class Flow { ToParent, Ends, Escapes };

  struct Item {
    Occurrence Use;
    /// It came in as an argument, so a result goes back to that call alone.
    bool FromArgument;
  };

  bool follow(const Expr *E, const FunctionDecl &Function);
  Flow step(const Expr &E, const Stmt &Parent, const FunctionDecl &Function);
  Flow stepIntoCall(const Expr &E, const CallExpr &Call);
  Flow taint(const ValueDecl *Variable, bool AsArgument);
  Flow taintCalls(const FunctionDecl &Function);
  bool isPitch(const Expr &E, const FunctionDecl &Function);

  Analyses &Unit;
  const UserCode &Code;
  const LaunchSites &Sites;
  Dependents Result;
  SmallVector<Item> Pending;
  llvm::DenseSet<const Decl *> Tainted[2];
  bool FromArgument = false;
};

} // namespace

static bool isShapeType(QualType Type) {
  return Type->isArithmeticType() || Type->isEnumeralType() ||
         Type->isRecordType();
}

/// The variable that \p Target is, or is a member of.
static const VarDecl *assignedVariable(const Expr *Target) {
  while (const auto *Member = dyn_cast<MemberExpr>(Target->IgnoreParens())) {
    if (Member->isArrow())
      return nullptr;
    Target = Member->getBase();
  }
  return variableOf(*Target);
}

DependentFinder::Flow DependentFinder::taint(const ValueDecl *Variable,
                                             bool AsArgument) {
  if (!Variable)
    return Flow::Escapes;
  const QualType Type = Variable->getType();
  const bool IsLocal = Variable->getParentFunctionOrMethod();
  if (!isShapeType(Type.getNonReferenceType()) ||
      (Type->isReferenceType() && !Type->getPointeeType().isConstQualified()) ||
      (!IsLocal && isDeclaredInHeader(*Variable)))
    return Flow::Escapes;
  if (!Tainted[AsArgument].insert(Variable).second)
    return Flow::Ends;
  for (const Reference &Use : Code.referencesTo(*Variable)) {
    if (Use.In) {
      Pending.push_back({{Use.Site, Use.In}, AsArgument && IsLocal});
      continue;
    }
    const SmallVector<Occurrence> Places =
        Unit.get<Spellings>().instancesOf(*Use.Site);
    if (Places.empty())
      return Flow::Escapes;
    for (const Occurrence &Place : Places)
      Pending.push_back({Place, false});
  }
  return Flow::Ends;
}

DependentFinder::Flow
DependentFinder::taintCalls(const FunctionDecl &Function) {
  if (isDeclaredInHeader(Function))
    return Flow::Escapes;
  if (!Tainted[false].insert(&Function).second)
    return Flow::Ends;
  for (const Reference &Use : Code.referencesTo(Function)) {
    const auto *Call =
        Use.In ? dyn_cast_if_present<CallExpr>(
                     Code.parents(*Use.In).getParentIgnoreParenImpCasts(
                         const_cast<Expr *>(Use.Site)))
               : nullptr;
    if (!Call || Call->getCallee()->IgnoreParenImpCasts() != Use.Site)
      return Flow::Escapes;
    Pending.push_back({{Call, Use.In}, false});
  }
  return Flow::Ends;
}

DependentFinder::Flow DependentFinder::stepIntoCall(const Expr &E,
                                                    const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
  if (!Callee || isa<CUDAKernelCallExpr>(Call))
    return Flow::Escapes;
  if (Method && Method->isTrivial() && isa<CXXOperatorCallExpr>(Call)) {
    if (&E != Call.getArg(0) &&
        taint(assignedVariable(Call.getArg(0)), FromArgument) == Flow::Escapes)
      return Flow::Escapes;
    return Flow::ToParent;
  }
  if (!isUserCode(*Callee)) {
    const StringRef Name = Callee->getIdentifier() ? Callee->getName() : "";
    if (Name == "printf" || Name == "fprintf" ||
        (Callee->getOverloadedOperator() == OO_LessLess &&
         isInHostStandardLibrary(*Callee)))
      return Flow::Ends;
    return llvm::is_contained<StringRef>(
               {"min", "max", "ceil", "ceilf", "floor", "floorf", "ceil_div"},
               Name)
               ? Flow::ToParent
               : Flow::Escapes;
  }

  const FunctionDecl *Definition = Callee->getDefinition();
  const size_t Index = llvm::find(Call.arguments(), &E) - Call.arg_begin() -
                       (Method && isa<CXXOperatorCallExpr>(Call));
  if (!Definition || !Definition->getBody() ||
      (Method && Method->isVirtual()) || Index >= Definition->getNumParams() ||
      taint(Definition->getParamDecl(Index), /*AsArgument=*/true) ==
          Flow::Escapes)
    return Flow::Escapes;
  // An error code or a flag is no size; one that is computed from a size would
  // have come by way of a comparison.
  const QualType Type = Call.getType();
  return isShapeType(Type) && !Type->isBooleanType() && !Type->isEnumeralType()
             ? Flow::ToParent
             : Flow::Ends;
}

DependentFinder::Flow DependentFinder::step(const Expr &E, const Stmt &Parent,
                                            const FunctionDecl &Function) {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Parent)) {
    for (const Decl *D : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit() == &E)
        return taint(Variable, FromArgument);
    return Flow::Escapes;
  }
  if (isa<ReturnStmt>(Parent)) {
    if (E.getType()->isBooleanType() || E.getType()->isEnumeralType())
      return Flow::Escapes;
    return FromArgument ? Flow::Ends : taintCalls(Function);
  }
  if (isa<CompoundStmt, LambdaExpr>(Parent))
    return isa_and_present<StmtExpr>(Code.parents(Function).getParent(&Parent))
               ? Flow::Escapes
               : Flow::Ends;
  if (const auto *Call = dyn_cast<CallExpr>(&Parent))
    return stepIntoCall(E, *Call);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Parent))
    return isDim3(Construct->getType()) ||
                   Construct->getConstructor()->isTrivial()
               ? Flow::ToParent
               : Flow::Escapes;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent)) {
    if (Binary->isAssignmentOp() && &E == Binary->getRHS() &&
        taint(assignedVariable(Binary->getLHS()), FromArgument) ==
            Flow::Escapes)
      return Flow::Escapes;
    return Binary->getType()->isArithmeticType() &&
                   (!Binary->isLogicalOp() ||
                    !Binary->HasSideEffects(Unit.getASTContext()))
               ? Flow::ToParent
               : Flow::Escapes;
  }
  if (const auto *Conditional = dyn_cast<ConditionalOperator>(&Parent))
    return Conditional->HasSideEffects(Unit.getASTContext()) ? Flow::Escapes
                                                             : Flow::ToParent;
  if (const auto *Member = dyn_cast<MemberExpr>(&Parent))
    return isa<FieldDecl>(Member->getMemberDecl()) ? Flow::ToParent
                                                   : Flow::Escapes;
  return isa<ParenExpr, CastExpr, UnaryOperator, InitListExpr, FullExpr,
             MaterializeTemporaryExpr, CXXBindTemporaryExpr>(Parent)
             ? Flow::ToParent
             : Flow::Escapes;
}

bool DependentFinder::isPitch(const Expr &E, const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() &&
         llvm::any_of(Unit.get<KernelShapes>().of(Function),
                      [&](const AxisShape &Shape) {
                        return llvm::is_contained(Shape.PitchSites, &E);
                      });
}

bool DependentFinder::follow(const Expr *E, const FunctionDecl &Function) {
  const ParentMap &Parents = Code.parents(Function);
  for (;;) {
    if (isPitch(*E, Function)) {
      Result.Pitches.insert(E);
      Result.PitchedKernels.insert(&Function);
      return !isDeclaredInHeader(Function);
    }
    const Stmt *Parent = Parents.getParent(E);
    if (!Parent)
      return false;
    // With chevrons, the operands belong to a call that configures the launch.
    for (const Stmt *Call : {Parent, Parents.getParent(Parent)})
      if (const LaunchSite *Site =
              isa_and_present<CallExpr>(Call)
                  ? Sites.find(*cast<CallExpr>(Call), Function)
                  : nullptr;
          Site &&
          llvm::is_contained({Site->Grid, Site->Block, Site->Config}, E)) {
        Result.Launches.insert(Site);
        return true;
      }
    if (const Flow Next = step(*E, *Parent, Function); Next != Flow::ToParent)
      return Next == Flow::Ends;
    E = cast<Expr>(Parent);
  }
}

std::optional<Dependents> DependentFinder::find(ArrayRef<Occurrence> Sources) {
  for (const Occurrence &Source : Sources)
    Pending.push_back({Source, false});
  while (!Pending.empty()) {
    const Item Next = Pending.pop_back_val();
    FromArgument = Next.FromArgument;
    const auto *Function = dyn_cast<FunctionDecl>(Next.Use.In);
    if (Function ? !follow(Next.Use.Site, *Function)
                 : taint(Next.Use.In, false) == Flow::Escapes)
      return std::nullopt;
  }
  return Result;
}

std::optional<Dependents> findDependents(ArrayRef<Occurrence> Sources,
                                         Analyses &Unit) {
  return DependentFinder(Unit).find(Sources);
}

} // namespace clang::cutidy
