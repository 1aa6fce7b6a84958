//===- Enclosures.cpp - The tests and loops around all of a kernel's work -===//

#include "Enclosures.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

/// Whether \p Start is `Index * k + rest` and \p Step is `Count * k`.
static bool sharesOut(const Polynomial &Start, const Polynomial &Step,
                      Builtin Index, Builtin Count, Axis A) {
  const Polynomial Factor = Start.factorOf(Atom::of(Index, A));
  return Start.mentions(Index, A) && !Start.mentions(Count, A) &&
         !Factor.mentions(Index, A) && Step == Factor * Polynomial(Count, A);
}

bool StrideLoop::isOverGrid(Axis A) const {
  return sharesOut(Start, Step, Builtin::BlockIdx, Builtin::GridDim, A);
}

bool StrideLoop::isOverBlock(Axis A) const {
  return sharesOut(Start, Step, Builtin::ThreadIdx, Builtin::BlockDim, A);
}

namespace {

class EnclosureFinder {
public:
  explicit EnclosureFinder(Analyses &Unit)
      : Code(Unit.get<UserCode>()), Reader(Unit) {}

  Enclosures find(const FunctionDecl &Kernel);

private:
  void scan(const Stmt *S, Enclosures &Here);
  void scanIf(const IfStmt &If, Enclosures &Here);
  void scanLoop(const Stmt &Loop, const Expr *Condition, const Stmt *Step,
                const Stmt *Body, Enclosures Here);
  void scanCondition(const Expr *Condition, bool Holds, Enclosures &Here);
  bool scanCallee(const CallExpr &Call, const Enclosures &Here);
  std::optional<StrideLoop>
  asStrideLoop(const Stmt &Loop, const Expr *Condition, const Stmt *Step);
  bool carriesState(const Stmt &Loop, const VarDecl &Counter) const;
  bool staysFixed(const Polynomial &P) const;
  void noteWork(const Enclosures &Here);

  const UserCode &Code;
  PolynomialReader Reader;
  std::optional<Enclosures> Common;
  std::vector<StrideLoop> Loops;
  llvm::DenseSet<const FunctionDecl *> Entered;
  const FunctionDecl *Function = nullptr;
  unsigned Depth = 0;
};

} // namespace

/// Whether \p Call only computes an index or a number.
static bool onlyComputes(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && (intrinsicOf(Callee) == Intrinsic::Coordinate ||
                    isMathFunction(*Callee) ||
                    (PolynomialReader::resultOf(Callee) && !hasEffects(Call)));
}

/// Whether \p Root may touch memory other than the thread's own variables.
static bool doesWork(const Stmt *Root) {
  bool Works = false;
  forEachStmt(Root, [&](const Stmt &S) {
    if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
      Works |= Unary->getOpcode() == UO_Deref;
    else if (const auto *Member = dyn_cast<MemberExpr>(&S))
      Works |= Member->isArrow() ||
               Member->getMemberDecl()->getType()->isReferenceType();
    else if (const auto *Call = dyn_cast<CallExpr>(&S))
      Works |= !onlyComputes(*Call);
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
      Works |= !Construct->getConstructor()->isTrivial();
    else if (const auto *Ref = dyn_cast<DeclRefExpr>(&S))
      if (const auto *Variable = dyn_cast<VarDecl>(Ref->getDecl()))
        Works |= Variable->getType()->isReferenceType() ||
                 (Variable->hasGlobalStorage() &&
                  !isDeclared(*Variable, Specifier::Constant) &&
                  !Variable->getType().isConstQualified());
    Works |=
        isa<ArraySubscriptExpr, AsmStmt, CXXNewExpr, CXXDeleteExpr, GotoStmt>(
            S);
  });
  return Works;
}

static bool alwaysReturns(const Stmt *S) {
  const auto *Block = dyn_cast_if_present<CompoundStmt>(S);
  return isa_and_present<ReturnStmt>(Block ? Block->body_back() : S);
}

Enclosures EnclosureFinder::find(const FunctionDecl &Kernel) {
  Function = &Kernel;
  Enclosures Start;
  scan(Kernel.getBody(), Start);
  Enclosures Result = Common.value_or(Enclosures());
  Result.Loops = std::move(Loops);
  return Result;
}

void EnclosureFinder::noteWork(const Enclosures &Here) {
  if (!Common)
    Common = Here;
  llvm::erase_if(Common->Negative, [&](const Polynomial &P) {
    return !llvm::is_contained(Here.Negative, P);
  });
  for (Axis A : Axes) {
    Common->InGridLoop[A] &= Here.InGridLoop[A];
    Common->InBlockLoop[A] &= Here.InBlockLoop[A];
  }
}

/// Adds to \p Here what holds after \p S.
void EnclosureFinder::scan(const Stmt *S, Enclosures &Here) {
  static constexpr unsigned MaxDepth = 100;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (!S)
    return;
  if (Depth > MaxDepth)
    return noteWork(Here);

  if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    for (const Stmt *Child : Block->body())
      scan(Child, Here);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    scanIf(*If, Here);
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    scan(For->getInit(), Here);
    scanLoop(*S, For->getCond(), For->getInc(), For->getBody(), Here);
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    const auto *Body = dyn_cast<CompoundStmt>(While->getBody());
    scanLoop(*S, While->getCond(), Body ? Body->body_back() : nullptr,
             While->getBody(), Here);
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    scan(Attributed->getSubStmt(), Here);
  } else if (const auto *Call = dyn_cast<CallExpr>(S);
             Call && scanCallee(*Call, Here)) {
    return;
  } else if (doesWork(S)) {
    noteWork(Here);
  }
}

void EnclosureFinder::scanIf(const IfStmt &If, Enclosures &Here) {
  scan(If.getInit(), Here);
  scan(If.getConditionVariableDeclStmt(), Here);
  Enclosures Then = Here, Else = Here;
  scanCondition(If.getCond(), true, Then);
  scanCondition(If.getCond(), false, Else);
  scan(If.getThen(), Then);
  scan(If.getElse(), Else);
  if (alwaysReturns(If.getThen()))
    Here = std::move(Else);
  else if (alwaysReturns(If.getElse()))
    Here = std::move(Then);
}

bool EnclosureFinder::staysFixed(const Polynomial &P) const {
  return llvm::all_of(P.products(), [&](const auto &Entry) {
    return llvm::all_of(Entry.first, [&](Atom A) {
      return !A.Variable || isNeverModified(*A.Variable, Code);
    });
  });
}

void EnclosureFinder::scanCondition(const Expr *Condition, bool Holds,
                                    Enclosures &Here) {
  if (!Condition)
    return;
  Condition = Condition->IgnoreParenImpCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Condition);
  const auto *Binary = dyn_cast<BinaryOperator>(Condition);
  const VarDecl *Flag = variableOf(Condition);
  if (Unary && Unary->getOpcode() == UO_LNot)
    return scanCondition(Unary->getSubExpr(), !Holds, Here);
  if (Binary && Binary->isLogicalOp()) {
    // The other outcome of the whole condition accounts for its work.
    if (Holds == (Binary->getOpcode() == BO_LAnd)) {
      scanCondition(Binary->getLHS(), Holds, Here);
      scanCondition(Binary->getRHS(), Holds, Here);
    } else {
      Enclosures Other = Here;
      scanCondition(Condition, !Holds, Other);
    }
    return;
  }
  if (Flag && Flag->getType()->isBooleanType() && Flag->isLocalVarDecl() &&
      Flag->hasLocalStorage() && isNeverModified(*Flag, Code) && Depth < 100) {
    const llvm::SaveAndRestore Deeper(Depth, Depth + 20);
    return scanCondition(Flag->getInit(), Holds, Here);
  }
  if (doesWork(Condition))
    noteWork(Here);
  if (!Binary || !Binary->isRelationalOp() ||
      !Binary->getLHS()->getType()->isIntegerType())
    return;

  const BinaryOperatorKind Opcode =
      Holds ? Binary->getOpcode()
            : BinaryOperator::negateComparisonOp(Binary->getOpcode());
  Polynomial Low = Reader.read(*Binary->getLHS()),
             High = Reader.read(*Binary->getRHS());
  if (Opcode == BO_GT || Opcode == BO_GE)
    std::swap(Low, High);
  // `n - i > 0` holds again once it has wrapped around.
  if (Binary->getLHS()->getType()->isUnsignedIntegerType() &&
      llvm::any_of(Axes, [&](Axis A) { return High.mentions(A); }))
    return;
  Polynomial Difference = Low - High;
  if (Opcode == BO_LE || Opcode == BO_GE)
    Difference = Difference - Polynomial(1);
  if (staysFixed(Difference))
    Here.Negative.push_back(std::move(Difference));
}

/// Whether a turn of \p Loop may leave a value for the next, which makes it
/// matter how the turns are shared among threads. A number that only the loop
/// ever sets is scratch space.
bool EnclosureFinder::carriesState(const Stmt &Loop,
                                   const VarDecl &Counter) const {
  const SourceManager &SM = Counter.getASTContext().getSourceManager();
  const auto IsInLoop = [&](SourceLocation Loc) {
    return isWithin(Loc, Loop.getSourceRange(), SM);
  };
  bool Carries = false;
  const auto Check = [&](const VarDecl &Variable) {
    if (&Variable == &Counter || !Variable.hasLocalStorage() ||
        IsInLoop(Variable.getLocation()))
      return;
    bool HasValue = Variable.hasInit() || isa<ParmVarDecl>(Variable) ||
                    !Variable.getType()->isScalarType(),
         IsSetInLoop = false;
    for (const Occurrence Name : Code.referencesTo(Variable)) {
      const Mutation What = mutationAt(Name, Code);
      if (What == Mutation::Reads)
        continue;
      // Through a pointer or a lambda, it may change anywhere.
      const bool IsIndirect = What == Mutation::Escapes || Name.In != Function,
                 IsInside = IsInLoop(Name.Site->getExprLoc());
      IsSetInLoop |= IsInside || IsIndirect;
      HasValue |= !IsInside;
    }
    Carries |= HasValue && IsSetInLoop;
  };
  forEachVariable(*Function, Check);
  for (const ParmVarDecl *Parameter : Function->parameters())
    Check(*Parameter);
  return Carries;
}

std::optional<StrideLoop> EnclosureFinder::asStrideLoop(const Stmt &Loop,
                                                        const Expr *Condition,
                                                        const Stmt *Step) {
  const auto *Test = dyn_cast_if_present<BinaryOperator>(
      Condition ? Condition->IgnoreParenImpCasts() : nullptr);
  const VarDecl *Counter =
      Test && (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE)
          ? variableOf(Test->getLHS())
          : nullptr;
  const std::optional<CounterStep> Stride = counterStepOf(Step);
  if (!Stride || Stride->Counter != Counter || !Stride->By ||
      Stride->Subtracts || !Counter->isLocalVarDecl() || !Counter->getInit())
    return std::nullopt;

  // The counter belongs to this loop, which runs to its end.
  size_t Inside = 0;
  forEach<DeclRefExpr>(&Loop, [&](const DeclRefExpr &Name) {
    Inside += Name.getDecl() == Counter;
  });
  const Exits Jumps = exitsOf(LoopParts(Loop).Body);
  if (Jumps.Breaks || Jumps.Leaves ||
      (Jumps.Continues && isa<WhileStmt>(Loop)) ||
      countChanges(*Counter, Code) != 1 ||
      Inside != Code.referencesTo(*Counter).size() ||
      carriesState(Loop, *Counter))
    return std::nullopt;
  const StrideLoop Result = {
      Counter->getInit(), cast<BinaryOperator>(Step)->getRHS(),
      Reader.read(*Counter->getInit()), Reader.read(*Stride->By)};
  if (!staysFixed(Result.Step))
    return std::nullopt;
  return Result;
}

void EnclosureFinder::scanLoop(const Stmt &Loop, const Expr *Condition,
                               const Stmt *Step, const Stmt *Body,
                               Enclosures Here) {
  scanCondition(Condition, true, Here);
  // Two loops that share out their turns alike run only the diagonal.
  if (std::optional<StrideLoop> Stride = asStrideLoop(Loop, Condition, Step);
      Stride && llvm::none_of(Axes, [&](Axis A) {
        return (Here.InGridLoop[A] && Stride->isOverGrid(A)) ||
               (Here.InBlockLoop[A] && Stride->isOverBlock(A));
      })) {
    for (Axis A : Axes) {
      Here.InGridLoop[A] |= Stride->isOverGrid(A);
      Here.InBlockLoop[A] |= Stride->isOverBlock(A);
    }
    Loops.push_back(std::move(*Stride));
  }
  Enclosures AtStep = Here;
  scan(Body, Here);
  if (isa<ForStmt>(Loop))
    scan(Step, AtStep);
}

/// Goes into a function that the kernel leaves its bounds test to.
bool EnclosureFinder::scanCallee(const CallExpr &Call, const Enclosures &Here) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  Callee = Callee ? Callee->getDefinition() : nullptr;
  if (!Callee || !Callee->getBody() || !isUserCode(*Callee) ||
      isa<CXXMethodDecl>(Callee) || isa<CUDAKernelCallExpr>(Call) ||
      llvm::any_of(Call.arguments(), doesWork) ||
      !Entered.insert(Callee).second)
    return false;
  for (auto [Parameter, Argument] :
       llvm::zip(Callee->parameters(), Call.arguments()))
    if (Parameter->getType()->isIntegerType() &&
        isNeverModified(*Parameter, Code))
      Reader.bind(Parameter, Reader.read(*Argument));
  const llvm::SaveAndRestore InCallee(Function, Callee);
  Enclosures Inside = Here;
  scan(Callee->getBody(), Inside);
  return true;
}

Enclosures findEnclosures(const FunctionDecl &Kernel, Analyses &Unit) {
  return EnclosureFinder(Unit).find(Kernel);
}

} // namespace clang::cutidy
