//===- FailingCheck.cpp - Arguments that are always rejected --------------===//
//
// Clang evaluates a call only if the callee is constexpr. So each test is
// rebuilt with the arguments in place of the parameters, and evaluated alone.
//
//===----------------------------------------------------------------------===//

#include "cutidy/Analysis/Exceptions/Validation.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

/// How many constructors one construction is followed through.
static constexpr unsigned MaxConstructors = 16;

namespace {

/// What is known of the variables and fields in one call of a function.
class KnownValues {
public:
  KnownValues(const FunctionDecl &Function, Analyses &Unit)
      : Function(Function), Unit(Unit), Context(Unit.getASTContext()) {}

  const Stmt *construct(const CXXConstructExpr &Site, unsigned &Budget);

private:
  const Stmt *runConstructor(unsigned &Budget);
  const Stmt *failingCheckIn(const Stmt &S);
  bool holds(const TestOutcome &T);
  Expr *substitute(const Expr &E, const HelperCall *In);
  Expr *valueOf(const ValueDecl &D, const HelperCall *In);
  bool neverChanges(const ValueDecl &D) const;

  const FunctionDecl &Function;
  Analyses &Unit;
  ASTContext &Context;
  llvm::DenseMap<const ValueDecl *, Expr *> Values;
};

} // namespace

bool KnownValues::neverChanges(const ValueDecl &D) const {
  UserCode &User = Unit.get<UserCode>();
  return llvm::all_of(User.referencesTo(D), [&](const Reference &Ref) {
    return Ref.In && isOnlyRead(*Ref.Site, User.parents(*Ref.In));
  });
}

Expr *KnownValues::valueOf(const ValueDecl &D, const HelperCall *In) {
  if (const Expr *Value = In ? In->valueOf(D) : nullptr)
    return substitute(*Value, isa<ParmVarDecl>(D) ? In->Outer.get() : In);
  // The null entry ends the search in `int x = x`.
  if (auto [Known, IsNew] = Values.try_emplace(&D); !IsNew)
    return Known->second;
  const auto *Local = dyn_cast<VarDecl>(&D);
  if (!Local || !Local->isLocalVarDecl() || !Local->hasLocalStorage() ||
      !Local->getInit() || !neverChanges(D))
    return nullptr;
  Expr *Value = substitute(*Local->getInit(), nullptr);
  return Values[&D] = Value;
}

/// What cannot be rebuilt is kept, and then fails to evaluate.
Expr *KnownValues::substitute(const Expr &Whole, const HelperCall *In) {
  Expr *E = const_cast<Expr *>(Whole.IgnoreParens());
  auto Sub = [&](const Expr *Part) { return substitute(*Part, In); };
  auto OrSelf = [&](Expr *Value) { return Value ? Value : E; };

  if (auto *Name = dyn_cast<DeclRefExpr>(E))
    return OrSelf(valueOf(*Name->getDecl(), In));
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

bool KnownValues::holds(const TestOutcome &T) {
  bool Value;
  return substitute(*T.Condition.E, T.Condition.In.get())
             ->EvaluateAsBooleanCondition(Value, Context) &&
         Value == T.Outcome;
}

/// Looks at the checks that run whenever \p S does.
const Stmt *KnownValues::failingCheckIn(const Stmt &S) {
  if (auto Check = asValidation(S, Function, Unit.get<Exceptions>())) {
    for (ArrayRef<TestOutcome> Tests : Check->Rejections)
      if (llvm::all_of(Tests, [&](const TestOutcome &T) { return holds(T); }))
        return &S;
    return nullptr;
  }
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    for (bool Outcome : {true, false}) {
      const Stmt *Taken = Outcome ? If->getThen() : If->getElse();
      if (Taken && If->getCond() && holds({{If->getCond(), nullptr}, Outcome}))
        return failingCheckIn(*Taken) ? &S : nullptr;
    }
    return nullptr;
  }
  const auto *Op = dyn_cast<BinaryOperator>(&S);
  if (!isa<CompoundStmt, DeclStmt, Expr>(S) ||
      isa<AbstractConditionalOperator, LambdaExpr>(S) ||
      (Op && Op->isLogicalOp()))
    return nullptr;
  for (const Stmt *Child : S.children()) {
    if (const Stmt *Found = Child ? failingCheckIn(*Child) : nullptr)
      return Found;
    bool MayLeave = false;
    forEachStmt(Child, [&](const Stmt &Inner) {
      MayLeave |= isa<ReturnStmt, GotoStmt>(Inner);
    });
    if (MayLeave)
      break;
  }
  return nullptr;
}

const Stmt *KnownValues::runConstructor(unsigned &Budget) {
  for (const auto *Init : cast<CXXConstructorDecl>(Function).inits()) {
    const Expr &Value = *Init->getInit();
    if (const Stmt *Found = failingCheckIn(Value))
      return Found;
    if (const auto *Inner = dyn_cast<CXXConstructExpr>(Value.IgnoreImplicit()))
      if (const Stmt *Found = construct(*Inner, Budget))
        return Found;
    const FieldDecl *Field = Init->getMember();
    if (Field && !Field->isBitField() && neverChanges(*Field)) {
      Expr *Known = substitute(Value, nullptr);
      Values[Field] = Known;
    }
  }
  return failingCheckIn(*Function.getBody());
}

const Stmt *KnownValues::construct(const CXXConstructExpr &Site,
                                   unsigned &Budget) {
  const FunctionDecl &Constructor = definitionOf(*Site.getConstructor());
  if (!Budget || !Constructor.getBody() || !isUserCode(Constructor))
    return nullptr;
  --Budget;
  KnownValues Callee(Constructor, Unit);
  for (auto [Param, Argument] :
       llvm::zip(Constructor.parameters(), Site.arguments()))
    if (neverChanges(*Param))
      Callee.Values[Param] = substitute(*Argument, nullptr);
  return Callee.runConstructor(Budget);
}

const Stmt *findFailingCheck(const CXXConstructExpr &Site,
                             const FunctionDecl &Function, Analyses &Unit) {
  unsigned Budget = MaxConstructors;
  return KnownValues(Function, Unit).construct(Site, Budget);
}

} // namespace clang::cutidy
