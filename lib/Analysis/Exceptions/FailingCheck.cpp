//===- FailingCheck.cpp - Arguments that are always rejected --------------===//
//
// Clang evaluates a call only if the callee is constexpr. So each test is
// rebuilt with the arguments in place of the parameters, and evaluated alone.
//
//===----------------------------------------------------------------------===//

#include "cutidy/Analysis/Exceptions/FailingCheck.h"
#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

/// How many calls one construction is followed through.
static constexpr unsigned MaxCalls = 32;

namespace {

/// What is known of the variables and fields in one call of a function.
class KnownValues {
public:
  KnownValues(Analyses &Unit, unsigned &Budget)
      : Unit(Unit), Context(Unit.getASTContext()), Budget(Budget) {}

  bool failsInCall(const Expr &Call);

private:
  bool fails(const Stmt *S);
  Expr *substitute(const Expr &E);
  Expr *valueOf(const ValueDecl &D);
  bool neverChanges(const ValueDecl &D) const {
    return isNeverModified(D, Unit.get<UserCode>());
  }

  Analyses &Unit;
  ASTContext &Context;
  unsigned &Budget;
  /// Whether the function may have returned by now.
  bool MayHaveLeft = false;
  llvm::DenseMap<const ValueDecl *, Expr *> Values;
};

} // namespace

Expr *KnownValues::valueOf(const ValueDecl &D) {
  // The null entry ends the search in `int x = x`.
  if (auto [Known, IsNew] = Values.try_emplace(&D); !IsNew)
    return Known->second;
  const auto *Local = dyn_cast<VarDecl>(&D);
  if (!Local || !Local->isLocalVarDecl() || !Local->hasLocalStorage() ||
      !Local->getInit() || !neverChanges(D))
    return nullptr;
  Expr *Value = substitute(*Local->getInit());
  return Values[&D] = Value;
}

/// What cannot be rebuilt is kept, and then fails to evaluate.
Expr *KnownValues::substitute(const Expr &Whole) {
  Expr *E = const_cast<Expr *>(Whole.IgnoreParens());
  auto Sub = [&](const Expr *Part) { return substitute(*Part); };
  auto OrSelf = [&](Expr *Value) { return Value ? Value : E; };

  if (auto *Name = dyn_cast<DeclRefExpr>(E))
    return OrSelf(valueOf(*Name->getDecl()));
  if (auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Sub(Default->getExpr());
  if (auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return Sub(Temporary->getSubExpr());
  if (auto *Full = dyn_cast<FullExpr>(E))
    return Sub(Full->getSubExpr());
  if (auto *Copy = dyn_cast<CXXConstructExpr>(E))
    if (Copy->getConstructor()->isTrivial() && Copy->getNumArgs() == 1)
      return Sub(Copy->getArg(0));
  if (auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (Field && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return OrSelf(Values.lookup(Field));
    auto *List = dyn_cast<InitListExpr>(Sub(Member->getBase()));
    if (Field && List && !Field->isBitField() &&
        List->getNumInits() == Field->getParent()->getNumFields() &&
        !Field->getParent()->isUnion())
      return Sub(List->getInit(Field->getFieldIndex()));
    return E;
  }
  if (auto *Cast = dyn_cast<CastExpr>(E)) {
    Expr *From = Sub(Cast->getSubExpr());
    CastKind Kind = Cast->getCastKind();
    if (Kind == CK_NoOp || (Kind == CK_LValueToRValue && From->isPRValue()))
      return From;
    if (!Cast->isPRValue() || !Cast->path_empty() ||
        From->isPRValue() != Cast->getSubExpr()->isPRValue())
      return E;
    return ImplicitCastExpr::Create(Context, Cast->getType(), Kind, From,
                                    nullptr, VK_PRValue, {});
  }
  if (auto *Op = dyn_cast<UnaryOperator>(E))
    if (Op->isArithmeticOp())
      return UnaryOperator::Create(Context, Sub(Op->getSubExpr()),
                                   Op->getOpcode(), Op->getType(), VK_PRValue,
                                   OK_Ordinary, {}, Op->canOverflow(), {});
  if (auto *Op = dyn_cast<BinaryOperator>(E))
    if (Op->getLHS()->isPRValue() && Op->getRHS()->isPRValue())
      return BinaryOperator::Create(
          Context, Sub(Op->getLHS()), Sub(Op->getRHS()), Op->getOpcode(),
          Op->getType(), VK_PRValue, OK_Ordinary, {}, {});
  if (auto *Call = dyn_cast<CallExpr>(E))
    if (Call->getStmtClass() == Stmt::CallExprClass &&
        llvm::all_of(Call->arguments(), std::mem_fn(&Expr::isPRValue)))
      return CallExpr::Create(Context, Call->getCallee(),
                              llvm::map_to_vector(Call->arguments(), Sub),
                              Call->getType(), Call->getValueKind(), {}, {});
  return E;
}

/// Looks at the checks that run whenever \p S does.
bool KnownValues::fails(const Stmt *S) {
  if (!S || MayHaveLeft || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(S))
    return false;
  if (isa<CXXThrowExpr>(S))
    return true;
  const auto *If = dyn_cast<IfStmt>(S);
  const auto *Choice = dyn_cast<ConditionalOperator>(S);
  if (const Expr *Test = Choice ? Choice->getCond()
                         : If   ? If->getCond()
                                : nullptr) {
    if (bool Holds;
        substitute(*Test)->EvaluateAsBooleanCondition(Holds, Context))
      return Choice
                 ? fails(Holds ? Choice->getTrueExpr() : Choice->getFalseExpr())
                 : fails(Holds ? If->getThen() : If->getElse());
  } else if (const auto *Op = dyn_cast<BinaryOperator>(S);
             Op && Op->isLogicalOp()) {
    return fails(Op->getLHS());
  } else if (runsOnce(*S) ||
             isa<CompoundStmt, DeclStmt, ReturnStmt, AttributedStmt, Expr>(S)) {
    if (llvm::any_of(S->children(),
                     [&](const Stmt *Child) { return fails(Child); }) ||
        (calleeOf(*S) && failsInCall(*cast<Expr>(S))))
      return true;
    if (!isa<ReturnStmt>(S))
      return false;
  }
  MayHaveLeft |= exitsOf(S).any();
  return false;
}

bool KnownValues::failsInCall(const Expr &Call) {
  const auto [Named, Object, Arguments] = partsOf(Call);
  const FunctionDecl &Callee = definitionOf(*Named);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
  const Exceptions &Throws = Unit.get<Exceptions>();
  if (Throws.alwaysThrows(Callee))
    return true;
  if (!Budget || !Callee.getBody() || !isUserCode(Callee) ||
      !(Constructor || Throws.mayThrow(Callee)))
    return false;
  --Budget;
  KnownValues Inside(Unit, Budget);
  if (Object && isa<CXXThisExpr>(Object->IgnoreParenImpCasts()))
    Inside.Values = Values;
  for (auto [Param, Argument] : llvm::zip(Callee.parameters(), Arguments))
    if (neverChanges(*Param))
      Inside.Values[Param] = substitute(*Argument);
  for (const auto *Init : Constructor
                              ? Constructor->inits()
                              : CXXConstructorDecl::init_const_range({}, {})) {
    if (Inside.fails(Init->getInit()))
      return true;
    if (const FieldDecl *Field = Init->getMember();
        Field && !Field->isBitField() && neverChanges(*Field)) {
      Expr *Known = Inside.substitute(*Init->getInit());
      Inside.Values[Field] = Known;
    }
  }
  return Inside.fails(Callee.getBody());
}

bool alwaysFails(const CXXConstructExpr &Site, Analyses &Unit) {
  unsigned Budget = MaxCalls;
  return KnownValues(Unit, Budget).failsInCall(Site);
}

} // namespace clang::cutidy
