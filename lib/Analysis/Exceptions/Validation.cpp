//===- Validation.cpp - Code that does nothing but check ------------------===//

#include "cutidy/Analysis/Exceptions/Validation.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// Limits how deep calls are followed, and how many in all.
static constexpr unsigned MaxCalls = 32;

static bool isString(QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  return isNamed(Class, "std::basic_string");
}

/// The library functions whose signature shows that they only compute.
static bool isPureLibraryFunction(const FunctionDecl &Function) {
  if (isUserCode(Function))
    return false;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return isInHostStandardLibrary(Function) &&
           (Method->isConst() || isa<CXXConstructorDecl>(Method));
  if (isString(Function.getReturnType()))
    return true;
  // The mathematical functions. Names with underscores are intrinsics, some of
  // which synchronise threads.
  return Function.getIdentifier() && !Function.getName().starts_with("__") &&
         !Function.param_empty() && !Function.getReturnType()->isVoidType() &&
         llvm::all_of(Function.parameters(), [](const ParmVarDecl *Param) {
           return Param->getType()->isArithmeticType();
         });
}

/// Whether \p Function ends the program, as a failed assertion does. Callees
/// that guard themselves so still only compute.
static bool isTrap(const FunctionDecl *Function) {
  return isNamed(Function, "__trap") || isNamed(Function, "__assert_fail");
}

static bool isLocalValue(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParens());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType() &&
         !Name->refersToEnclosingVariableOrCapture();
}

static bool hasEffect(const Stmt &S, bool InCallee, unsigned &Budget);

static bool callHasEffects(const FunctionDecl *Callee, unsigned &Budget) {
  if (!Callee)
    return true;
  if (Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>() ||
      isPureLibraryFunction(*Callee) ||
      (Callee->isTrivial() && isa<CXXConstructorDecl>(Callee)))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Callee->getBody() || !Budget || (Method && Method->isVirtual()))
    return true;
  --Budget;
  bool Found = false;
  forEachStmt(definitionOf(*Callee), [&](const Stmt &S) {
    Found = Found || hasEffect(S, /*InCallee=*/true, Budget);
  });
  return Found;
}

static bool hasEffect(const Stmt &S, bool InCallee, unsigned &Budget) {
  if (const auto *Op = dyn_cast<BinaryOperator>(&S))
    return Op->isAssignmentOp() && !(InCallee && isLocalValue(*Op->getLHS()));
  if (const auto *Op = dyn_cast<UnaryOperator>(&S))
    return Op->isIncrementDecrementOp() &&
           !(InCallee && isLocalValue(*Op->getSubExpr()));
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return !(InCallee && isTrap(Callee)) && callHasEffects(Callee, Budget);
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return callHasEffects(Construct->getConstructor(), Budget);
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return Cast->getSubExpr()->getType().isVolatileQualified();
  return isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AsmStmt, AtomicExpr>(S);
}

bool hasEffects(const Expr &E) {
  unsigned Budget = MaxCalls;
  bool Found = false;
  forEachStmt(&E, [&](const Stmt &S) {
    Found = Found || hasEffect(S, /*InCallee=*/false, Budget);
  });
  return Found;
}

bool isOnlyRead(const Expr &Name, const ParentMap &Parents) {
  if (Name.getType().isConstQualified())
    return true;
  const Stmt *Parent = Parents.getParentIgnoreParens(&Name);
  if (const auto *Member = dyn_cast_if_present<MemberExpr>(Parent))
    return isa<FieldDecl>(Member->getMemberDecl()) &&
           isOnlyRead(*Member, Parents);
  if (const auto *Choice = dyn_cast_if_present<ConditionalOperator>(Parent))
    return isOnlyRead(*Choice, Parents);
  const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(Parent);
  return Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                  Cast->getType().isConstQualified());
}

const Expr *HelperCall::valueOf(const ValueDecl &D) const {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || Variable->getDeclContext() != Helper)
    return nullptr;
  if (const auto *Param = dyn_cast<ParmVarDecl>(Variable))
    return Site->getArg(Param->getFunctionScopeIndex());
  return Variable->getInit();
}

namespace {

/// Follows each path through a statement, and notes the tests along it.
class Reducer {
public:
  Reducer(const FunctionDecl &Function, Exceptions &Throws)
      : Function(Function), Throws(Throws) {}

  std::optional<Validation> run(const Stmt &S);

private:
  enum class Exit { Continues, Fails, Returns, Opaque };
  using Path = SmallVector<TestOutcome, 1>;
  using Scope = std::shared_ptr<const HelperCall>;

  Exit statement(const Stmt *S, const Scope &In, Path &Tests);
  Exit block(const CompoundStmt &Block, const Scope &In, Path &Tests);
  Exit branch(const Expr &Condition, const Stmt *Then, const Stmt *Else,
              const Scope &In, Path &Tests);
  Exit expression(const Expr &E, const Scope &In, Path &Tests);
  Exit call(const CallExpr &Call, const Scope &In, Path &Tests);
  const Failure *failureAt(const Stmt &S, const Scope &In);
  bool effectsAreTheTest() const;

  const FunctionDecl &Function;
  Exceptions &Throws;
  Validation Result;
  SmallVector<const Expr *> Effects;
  /// Whether the expression being read gives the value of the whole.
  bool WantsValue = false;
  unsigned Budget = MaxCalls;
};

} // namespace

const Failure *Reducer::failureAt(const Stmt &S, const Scope &In) {
  const auto *E = dyn_cast<Expr>(&S);
  for (const Failure &F : Throws.failuresIn(In ? *In->Helper : Function))
    if (E && F.Site == E->IgnoreParenImpCasts())
      return &F;
  return nullptr;
}

Reducer::Exit Reducer::block(const CompoundStmt &Block, const Scope &In,
                             Path &Tests) {
  const Failure *Last = nullptr;
  for (const Stmt *S : Block.body())
    Last = Last ? Last : failureAt(*S, In);
  for (const Stmt *S : Block.body()) {
    if (Last && llvm::is_contained(Last->Message, S))
      continue;
    if (Exit How = statement(S, In, Tests); How != Exit::Continues)
      return How;
  }
  return Exit::Continues;
}

Reducer::Exit Reducer::branch(const Expr &Condition, const Stmt *Then,
                              const Stmt *Else, const Scope &In, Path &Tests) {
  if (hasEffects(Condition))
    Effects.push_back(&Condition);
  Path IfTrue = Tests, IfFalse = Tests;
  IfTrue.push_back({{&Condition, In}, true});
  Exit First = statement(Then, In, IfTrue);
  // What has been rejected need not be excluded again.
  if (First != Exit::Fails)
    IfFalse.push_back({{&Condition, In}, false});
  size_t Lengths = IfTrue.size() + IfFalse.size();
  Exit Second = statement(Else, In, IfFalse);

  if (First == Exit::Opaque || Second == Exit::Opaque)
    return Exit::Opaque;
  // A return from a part of a branch would leave paths that are not one
  // conjunction.
  if (IfTrue.size() > Tests.size() + 1 ||
      IfTrue.size() + IfFalse.size() > Lengths)
    return Exit::Opaque;
  if (First == Exit::Fails || First == Second)
    return Second;
  if (Second == Exit::Fails)
    return First;
  Tests = First == Exit::Continues ? IfTrue : IfFalse;
  return Exit::Continues;
}

Reducer::Exit Reducer::call(const CallExpr &Call, const Scope &In,
                            Path &Tests) {
  const FunctionDecl &Helper = definitionOf(*Call.getDirectCallee());
  const auto *Method = dyn_cast<CXXMethodDecl>(&Helper);
  if (!Budget || !Helper.getBody() || isa<CXXOperatorCallExpr>(Call) ||
      (Method && Method->isVirtual()))
    return Exit::Opaque;
  --Budget;
  if (const auto *Member =
          dyn_cast<MemberExpr>(Call.getCallee()->IgnoreImpCasts()))
    if (!isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return Exit::Opaque;
  for (const Expr *Argument : Call.arguments())
    if (hasEffects(*Argument))
      Effects.push_back(Argument);

  Path Inner = Tests;
  Exit How = statement(
      Helper.getBody(),
      std::make_shared<HelperCall>(HelperCall{&Call, &Helper, In}), Inner);
  return How == Exit::Returns ? Exit::Continues : How;
}

Reducer::Exit Reducer::expression(const Expr &Whole, const Scope &In,
                                  Path &Tests) {
  if (failureAt(Whole, In)) {
    Result.Rejections.push_back(Tests);
    return Exit::Fails;
  }
  const Expr *E = Whole.IgnoreParenImpCasts();
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
    if (Cast->getCastKind() == CK_ToVoid)
      return expression(*Cast->getSubExpr(), In, Tests);

  bool IsVoid = E->getType()->isVoidType();
  // A conversion on the way out would be lost.
  bool KeepsType = IsVoid || Function.getASTContext().hasSameUnqualifiedType(
                                 E->getType(), Whole.getType());
  const auto *Choice = dyn_cast<ConditionalOperator>(E);
  if (Choice && KeepsType && hasEffects(*Choice))
    return branch(*Choice->getCond(), Choice->getTrueExpr(),
                  Choice->getFalseExpr(), In, Tests);
  const auto *Call = dyn_cast<CallExpr>(E);
  if (Call && KeepsType && Call->getDirectCallee() &&
      Throws.mayThrow(*Call->getDirectCallee()))
    return call(*Call, In, Tests);

  if (hasEffects(*E))
    return Exit::Opaque;
  if (IsVoid || !WantsValue)
    return Exit::Continues;
  if (Result.Value.E)
    return Exit::Opaque;
  Result.Value = {&Whole, In};
  return Exit::Continues;
}

static bool isPlainLocal(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable && Variable->hasLocalStorage() && Variable->getInit() &&
         Variable->getType()->isScalarType() &&
         !hasEffects(*Variable->getInit());
}

Reducer::Exit Reducer::statement(const Stmt *S, const Scope &In, Path &Tests) {
  if (!S || isa<NullStmt>(S))
    return Exit::Continues;
  if (const auto *E = dyn_cast<Expr>(S))
    return expression(*E, In, Tests);
  if (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    return statement(Attributed->getSubStmt(), In, Tests);
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return block(*Block, In, Tests);
  if (const auto *If = dyn_cast<IfStmt>(S)) {
    if (If->hasInitStorage() || If->hasVarStorage() || If->isConsteval() ||
        If->isConstexpr())
      return Exit::Opaque;
    return branch(*If->getCond(), If->getThen(), If->getElse(), In, Tests);
  }
  if (const auto *Loop = dyn_cast<DoStmt>(S)) {
    std::optional<llvm::APSInt> Repeats =
        Loop->getCond()->getIntegerConstantExpr(Function.getASTContext());
    return Repeats && Repeats->isZero() ? statement(Loop->getBody(), In, Tests)
                                        : Exit::Opaque;
  }
  if (!In)
    return Exit::Opaque;
  if (const auto *Declaration = dyn_cast<DeclStmt>(S))
    return llvm::all_of(Declaration->decls(), isPlainLocal) ? Exit::Continues
                                                            : Exit::Opaque;
  if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    Exit How = statement(Return->getRetValue(), In, Tests);
    return How == Exit::Continues ? Exit::Returns : How;
  }
  return Exit::Opaque;
}

/// Whether the one expression with effects is evaluated exactly once when the
/// one test is.
bool Reducer::effectsAreTheTest() const {
  if (Effects.size() != 1 || Result.Rejections.size() != 1 ||
      Result.Rejections[0].size() != 1 || (Result.Value.E && Result.Value.In))
    return false;
  const ScopedExpr &Condition = Result.Rejections[0][0].Condition;
  if (Condition.E == Effects[0])
    return !Condition.In;
  if (!Condition.In || Condition.In->Outer)
    return false;
  unsigned Reads = 0;
  bool MaySkip = false;
  forEachStmt(Condition.E, [&](const Stmt &S) {
    const auto *Op = dyn_cast<BinaryOperator>(&S);
    MaySkip |= isa<ConditionalOperator>(S) || (Op && Op->isLogicalOp());
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      Reads += Condition.In->valueOf(*Name->getDecl()) == Effects[0];
      MaySkip |= !isa<ParmVarDecl>(Name->getDecl());
    }
  });
  return Reads == 1 && !MaySkip;
}

std::optional<Validation> Reducer::run(const Stmt &S) {
  const auto *E = dyn_cast<Expr>(&S);
  WantsValue = E && !E->getType()->isVoidType();
  Path Tests;
  if (statement(&S, nullptr, Tests) == Exit::Opaque ||
      Result.Rejections.empty() || (WantsValue && !Result.Value.E))
    return std::nullopt;
  Result.HasEffects = !Effects.empty();
  if (Result.HasEffects && !effectsAreTheTest())
    return std::nullopt;
  return Result;
}

std::optional<Validation>
asValidation(const Stmt &S, const FunctionDecl &Function, Exceptions &Throws) {
  return Reducer(Function, Throws).run(S);
}

} // namespace clang::cutidy
