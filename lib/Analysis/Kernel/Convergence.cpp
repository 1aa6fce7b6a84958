//===- Convergence.cpp - Whether a warp gets there as one -----------------===//

#include "cutidy/Analysis/Kernel/Convergence.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

namespace {

/// The jumps of each function, which every shuffle in it asks for.
struct Jumps {
  explicit Jumps(Analyses &) {}
  const std::vector<const Stmt *> &in(const FunctionDecl &Function) {
    const auto [Entry, IsNew] = Known.try_emplace(&Function);
    if (IsNew)
      forEachStmt(Function, [&List = Entry->second](const Stmt &S) {
        if (isa<GotoStmt, IndirectGotoStmt, ReturnStmt, BreakStmt,
                ContinueStmt>(S))
          List.push_back(&S);
      });
    return Entry->second;
  }

  std::map<const FunctionDecl *, std::vector<const Stmt *>> Known;
};

/// Every question is one that has to hold, so the first doubt settles them all,
/// and one that is asked again may be taken to hold.
class WarpProof {
public:
  WarpProof(FunctionSet &Trusted, Analyses &Unit)
      : Trusted(Trusted), Unit(Unit), Code(Unit.get<UserCode>()) {}

  void needEntry(const FunctionDecl &Function);
  void needArrival(const Stmt &S, const FunctionDecl &In);

  std::optional<Obstacle> Doubt;

private:
  void needUniform(const Expr &Value, const FunctionDecl &In);
  void needUniform(const VarDecl &Variable, SourceLocation Use,
                   const FunctionDecl &In);
  void needWarpsAlongX(SourceLocation Use, const FunctionDecl &In,
                       bool AreAllWhole = false);
  bool isBuiltinX(const Expr &E, Builtin What) const;
  bool isGlobalIndex(const Expr &E) const;
  bool picksWarps(const BinaryOperator &Operation) const;
  const Expr *valueOf(const Expr &E) const;
  std::optional<int64_t> fixedValue(const Expr &E) const;

  bool isNew(const void *Question, const FunctionDecl *In) {
    return !Doubt && Asked.insert({Question, In}).second;
  }
  void doubt(SourceLocation Loc, const Twine &Reason) {
    if (!Doubt)
      Doubt = {Loc, Reason.str()};
  }
  void differs(SourceLocation Loc) {
    doubt(Loc, "this may differ among the lanes of a warp");
  }

  static constexpr int64_t Lanes = 32;
  FunctionSet &Trusted;
  Analyses &Unit;
  const UserCode &Code;
  llvm::DenseSet<std::pair<const void *, const FunctionDecl *>> Asked;
};

} // namespace

void WarpProof::needEntry(const FunctionDecl &Function) {
  if (isKernel(Function) || !isNew(&Function, nullptr))
    return;
  const CallGraph &Calls = Unit.get<CallGraph>();
  // A library may call an operator, and with any lanes.
  if (!Function.getIdentifier() || !Calls.hasOnlyCallsInView(Function))
    return doubt(Function.getLocation(), "not all its callers are in view");
  Trusted.insert(&Function);
  for (const Occurrence Name : Code.referencesTo(Function)) {
    if (!Name.In)
      return doubt(Name.Site->getExprLoc(), "it is named outside a function");
    needArrival(*Name.Site, *Name.In);
    needEntry(*Name.In);
  }
}

/// What decides whether \p Parent runs \p Child, or null.
static const Expr *controllerOf(const Stmt &Parent, const Stmt &Child) {
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Parent))
    return &Child == Choice->getCond() ? nullptr : Choice->getCond();
  if (const auto *Logic = dyn_cast<BinaryOperator>(&Parent))
    return Logic->isLogicalOp() && &Child == Logic->getRHS() ? Logic->getLHS()
                                                             : nullptr;
  const Expr *Condition = conditionOf(Parent);
  return Condition != &Child || isLoop(&Parent) ? Condition : nullptr;
}

/// The lanes that enter \p In together have to get to \p S together.
void WarpProof::needArrival(const Stmt &S, const FunctionDecl &In) {
  if (!isNew(&S, &In))
    return;
  const ParentMap &Parents = Code.parents(In);
  llvm::SmallPtrSet<const Stmt *, 8> Around;
  for (const Stmt *Child = &S, *Parent; (Parent = Parents.getParent(Child));
       Child = Parent) {
    Around.insert(Parent);
    if (const Expr *Condition = controllerOf(*Parent, *Child))
      needUniform(*Condition, In);
  }
  const SourceManager &SM = Code.context().getSourceManager();
  for (const Stmt *Jump : Unit.get<Jumps>().in(In)) {
    if (isa<GotoStmt, IndirectGotoStmt>(Jump))
      return doubt(Jump->getBeginLoc(),
                   "a 'goto' may part the lanes of a warp");
    bool Skips =
        isa<ReturnStmt>(Jump) &&
        SM.isBeforeInTranslationUnit(Jump->getBeginLoc(), S.getBeginLoc());
    for (const Stmt *Left = Jump; (Left = Parents.getParent(Left));)
      if (isLoop(Left) || (isa<SwitchStmt>(Left) && isa<BreakStmt>(Jump))) {
        Skips |= Around.contains(Left);
        if (!isa<ReturnStmt>(Jump))
          break;
      }
    if (Skips)
      needArrival(*Jump, In);
  }
}

/// \p E, or what the variable that it names always holds.
const Expr *WarpProof::valueOf(const Expr &E) const {
  const VarDecl *Variable = variableOf(&E);
  return Variable && Variable->isLocalVarDecl() && Variable->hasInit() &&
                 isNeverModified(*Variable, Code) &&
                 variableOf(Variable->getInit()) != Variable
             ? valueOf(*Variable->getInit())
             : E.IgnoreParenCasts();
}

std::optional<int64_t> WarpProof::fixedValue(const Expr &E) const {
  // A template's argument may have been a setting where it was written.
  const VarDecl *Variable = variableOf(&E);
  return Unit.get<OtherBuilds>().settingIn(&E).empty() &&
                 !containsNode<SubstNonTypeTemplateParmExpr>(
                     Variable ? Variable->getInit() : &E)
             ? constantValue(*valueOf(E), Unit.getASTContext())
             : std::nullopt;
}

bool WarpProof::isBuiltinX(const Expr &E, Builtin What) const {
  const std::optional<BuiltinUse> Use = asBuiltinUse(*valueOf(E));
  return Use && Use->What == What && Use->Along == 0;
}

/// `blockIdx.x * blockDim.x + threadIdx.x`, in any order.
bool WarpProof::isGlobalIndex(const Expr &E) const {
  const auto Has = [&](const Expr &Whole, BinaryOperatorKind Op, Builtin One,
                       auto IsOther) {
    const auto *Both = dyn_cast<BinaryOperator>(valueOf(Whole));
    return Both && Both->getOpcode() == Op &&
           ((isBuiltinX(*Both->getLHS(), One) && IsOther(*Both->getRHS())) ||
            (isBuiltinX(*Both->getRHS(), One) && IsOther(*Both->getLHS())));
  };
  return Has(E, BO_Add, Builtin::ThreadIdx, [&](const Expr &Start) {
    return Has(Start, BO_Mul, Builtin::BlockIdx, [&](const Expr &Size) {
      return isBuiltinX(Size, Builtin::BlockDim);
    });
  });
}

/// `threadIdx.x / 32`, `threadIdx.x >> 5`, `threadIdx.x < 64`
bool WarpProof::picksWarps(const BinaryOperator &Operation) const {
  const Expr &Left = *Operation.getLHS();
  const std::optional<int64_t> Right = fixedValue(*Operation.getRHS());
  if (!(isBuiltinX(Left, Builtin::ThreadIdx) || isGlobalIndex(Left)) ||
      !Right || !Operation.getLHS()->getType()->isIntegerType())
    return false;
  if (Operation.getOpcode() == BO_Shr)
    return *Right >= llvm::Log2_64(Lanes);
  return llvm::is_contained({BO_Div, BO_LT, BO_GE}, Operation.getOpcode()) &&
         *Right % Lanes == 0;
}

/// No warp may span two rows of a block, nor may the last be short if they \p
/// AreAllWhole.
void WarpProof::needWarpsAlongX(SourceLocation Use, const FunctionDecl &In,
                                bool AreAllWhole) {
  for (const FunctionDecl *Kernel :
       Unit.get<CallGraph>().callers(&In, isKernel)) {
    if (!isKernel(*Kernel))
      continue;
    Trusted.insert(Kernel);
    const auto Launches = Unit.get<LaunchSites>().of(*Kernel);
    const auto HasWholeRows = [&](const LaunchSite *Launch) {
      const auto *Block = dyn_cast_if_present<CXXConstructExpr>(
          Launch->Block ? valueOf(*Launch->Block) : nullptr);
      if (Launch->Block && Launch->Block->IgnoreUnlessSpelledInSource()
                               ->getType()
                               ->isIntegerType())
        return !AreAllWhole ||
               fixedValue(*Launch->Block->IgnoreUnlessSpelledInSource())
                           .value_or(1) %
                       Lanes ==
                   0;
      return Block && Block->getNumArgs() == 3 && isDim3(Block->getType()) &&
             Unit.get<OtherBuilds>()
                 .settingAt(*Launch->Block->IgnoreUnlessSpelledInSource())
                 .empty() &&
             (fixedValue(*Block->getArg(0)).value_or(1) % Lanes == 0 ||
              (!AreAllWhole && fixedValue(*Block->getArg(1)) == 1 &&
               fixedValue(*Block->getArg(2)) == 1));
    };
    if (Launches.size() != Code.referencesTo(*Kernel).size() ||
        !llvm::all_of(Launches, HasWholeRows))
      differs(Use);
  }
}

void WarpProof::needUniform(const Expr &Value, const FunctionDecl &In) {
  const Expr &E = *Value.IgnoreParens();
  if (Doubt || isa<IntegerLiteral, FloatingLiteral, CharacterLiteral,
                   CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr,
                   UnaryExprOrTypeTraitExpr, SubstNonTypeTemplateParmExpr>(E))
    return;
  if (const std::optional<BuiltinUse> Use = asBuiltinUse(E)) {
    if (Use->What == Builtin::ThreadIdx)
      Use->Along == 0 ? differs(E.getExprLoc())
                      : needWarpsAlongX(E.getExprLoc(), In);
    return;
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      needUniform(*Variable, E.getExprLoc(), In);
    else if (!isa<EnumConstantDecl, FunctionDecl>(Name->getDecl()))
      differs(E.getExprLoc());
    return;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  if (Binary && picksWarps(*Binary))
    return needWarpsAlongX(E.getExprLoc(), In,
                           isGlobalIndex(*Binary->getLHS()));

  const FunctionDecl *Callee = calleeOf(E);
  if (Callee && !isUserCode(*Callee) &&
      isListed(nameOf(Callee), "__any __all __ballot"))
    return needArrival(E, In);
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  const auto *Member = dyn_cast<MemberExpr>(&E);
  const auto *Cast = dyn_cast<CastExpr>(&E);
  if (!Binary && !(Member && !Member->isArrow()) &&
      !(Unary && Unary->getOpcode() != UO_Deref &&
        Unary->getOpcode() != UO_AddrOf) &&
      !(Cast && Cast->getCastKind() != CK_ArrayToPointerDecay) &&
      !(Callee && !isUserCode(*Callee) &&
        isListed(nameOf(Callee), "min max abs")) &&
      !isa<ConditionalOperator, FullExpr, MaterializeTemporaryExpr>(E))
    return differs(E.getExprLoc());
  for (const Stmt *Operand : E.children())
    needUniform(*cast<Expr>(Operand), In);
}

void WarpProof::needUniform(const VarDecl &Variable, SourceLocation Use,
                            const FunctionDecl &In) {
  if (!isNew(&Variable, &In))
    return;
  if (!Variable.hasLocalStorage()) {
    if (!isDeclared(Variable, Specifier::Constant) &&
        !(Variable.getAnyInitializer() &&
          Variable.getType().isConstQualified()))
      differs(Use);
    return;
  }
  if (Variable.getType()->isReferenceType() || Variable.getDeclContext() != &In)
    return differs(Use);
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable)) {
    if (!isKernel(In))
      for (const Occurrence Name : Code.referencesTo(In))
        if (const Expr *Call = Unit.get<CallGraph>().callAt(Name);
            Call && Name.In)
          needUniform(
              *partsOf(*Call).Arguments[Parameter->getFunctionScopeIndex()],
              *Name.In);
  } else if (Variable.hasInit()) {
    needUniform(*Variable.getInit(), In);
  }
  for (const Occurrence Name : Code.referencesTo(Variable)) {
    if (onlyReads(Name, Code))
      continue;
    const auto *Write = dyn_cast_if_present<Expr>(
        Name.In == &In ? consumerOf(*Name.Site, Code.parents(In)) : nullptr);
    if (!isa_and_present<BinaryOperator, UnaryOperator>(Write) ||
        mutationAt(Name, Code) != Mutation::Writes)
      return differs(Use);
    needUniform(*Write, In);
    needArrival(*Write, In);
  }
}

std::optional<Obstacle> againstWholeWarp(Occurrence Site, FunctionSet &Trusted,
                                         Analyses &Unit) {
  WarpProof Proof(Trusted, Unit);
  Proof.needArrival(*Site.Site, *Site.In);
  Proof.needEntry(*Site.In);
  return Proof.Doubt;
}

} // namespace clang::cutidy
