//===- Interpreter.cpp - Time, memory and variables of a run --------------===//

#include "Interpreter.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::trace {

/// The AST nodes that a run may visit, and again all of its replays together.
static constexpr uint64_t MaxWork = 1'000'000;
/// A step of a search through memory costs this much less than a node.
static constexpr uint64_t SearchStepsPerNode = 32;
static constexpr unsigned MaxNesting = 300;

Interpreter::Interpreter(Analyses &Unit, Trace &Out,
                         const llvm::DenseSet<const Stmt *> &Watched)
    : Unit(Unit), Context(Unit.getASTContext()), Out(Out), History(Out.History),
      Watched(Watched), WorkLimit(MaxWork), Accesses(&Out.Accesses) {}

void Interpreter::run(const FunctionDecl &Root) {
  StartsProgram = Root.isMain();
  Frame Outside;
  const llvm::SaveAndRestore InFrame(Current, &Outside);
  const auto External = [&] {
    return allocate(Storage::External, Region::Unbounded);
  };
  const IntegerLiteral Nowhere(Context, llvm::APInt(32, 0), Context.IntTy,
                               Root.getLocation());
  Call Start{Nowhere, &Root, Value::pointer(External())};
  for (const ParmVarDecl *Parameter : Root.parameters())
    Start.Arguments.push_back(Parameter->getType()->isPointerOrReferenceType()
                                  ? Value::pointer(External())
                                  : Value::contents(External(), now()));
  enter(Root, Start);
  if (isExhausted())
    Unit.get<SpentBudgets>().Traces.insert(&Root);
  escapeGlobalsUsedElsewhere();
  if (!Out.Misuses.empty())
    settleMisuses();
  WorkLimit = Work + History.work() / SearchStepsPerNode + MaxWork;
}

/// A function that the run never entered may run at any time, on another thread
/// or before the root.
void Interpreter::escapeGlobalsUsedElsewhere() {
  const UserCode &Code = Unit.get<UserCode>();
  for (const auto &[D, Where] : Globals) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || Variable->getType().isConstQualified())
      continue;
    const auto MayRunUnseen = [&](const Occurrence &R) {
      if (!R.In || Entered.contains(R.In))
        return false;
      return !StartsProgram || !Code.referencesTo(*R.In).empty() ||
             enclosingFunction(*R.In);
    };
    if (llvm::any_of(Code.referencesTo(*Variable), MayRunUnseen))
      History.escape(Value::pointer(Where), 0);
  }
}

Replay Interpreter::replay(unsigned Loop, ArrayRef<Access> Writes,
                           unsigned Rounds, bool AnyRound) {
  const LoopRun &Run = Out.Loops[Loop];
  Checkpoint Start = Checkpoints[Loop];
  Replay Result{Replay::Outcome::Unknown};
  const llvm::SaveAndRestore InFrame(Current, &Start.Locals);
  const llvm::SaveAndRestore ToResult(Accesses, &Result.Accesses);
  Doing = Mode::Replaying;
  Launch = Run.Launch;
  GridDim = Start.GridDim;
  BlockDim = Start.BlockDim;
  HasPresumed = false;
  TimeLimit = 0;
  Now.Branch = Run.Begin.Branch;
  History.rewind(Run.Begin.Time, Now.Time);
  for (const Access &Write : Writes)
    History.store(Write.Where, *Write.Stored, tick());

  if (!isa<CallExpr>(Run.Loop)) {
    Result.Result = replayLoop(*Run.Loop, Rounds, AnyRound);
  } else if (const std::optional<bool> Same = truth(combine(
                 BO_EQ,
                 read(Start.Awaited, Start.AwaitedType, Run.Loop->getEndLoc()),
                 Start.Old, Start.AwaitedType))) {
    Result.Result = *Same ? Replay::Outcome::Stays : Replay::Outcome::Leaves;
  }
  History.rewind(0, 0);
  Result.IsPresumed = HasPresumed;
  Result.TimeLimit = TimeLimit;
  if (isExhausted())
    Result.Result = Replay::Outcome::Unknown;
  return Result;
}

bool Interpreter::isExhausted() const {
  return Work + History.work() / SearchStepsPerNode >= WorkLimit;
}

/// Whether there is room to visit one more node.
bool Interpreter::spend() {
  ++Work;
  if (Nesting < MaxNesting && !isExhausted())
    return true;
  // What was skipped may have written anything, so the run ends here.
  if (WorkLimit != 0)
    log({Operation::Kind::Unseen, Current->Function->getLocation()});
  WorkLimit = 0;
  return false;
}

Moment Interpreter::now() const {
  return Doing == Mode::InitializingGlobal ? Moment() : Now;
}

Moment Interpreter::tick() {
  ++Now.Time;
  return now();
}

int64_t Interpreter::sizeOf(QualType Type) const {
  if (Type->isReferenceType())
    Type = Context.VoidPtrTy;
  if (Type->isVoidType() || Type->isFunctionType())
    return 1;
  if (Type->isIncompleteType() || Type->isDependentType() ||
      Type->isUndeducedType() || Type->isPlaceholderType() ||
      !Type->isConstantSizeType())
    return Region::Unbounded;
  return Context.getTypeSizeInChars(Type).getQuantity();
}

Region Interpreter::allocate(Storage Kind, int64_t Size) {
  Region Result = Region{History.create(Kind, tick().Time)}.sized(Size);
  Result.Limit = Result.Size;
  return Result;
}

Region Interpreter::temporary(QualType Type) {
  const Region Place = allocate(Storage::Local, sizeOf(Type));
  if (!onDevice())
    History.originOf(Place.Object).Where = Home::Stack;
  return Place;
}

void Interpreter::log(const Region &Where, std::optional<Value> Stored,
                      SourceLocation Loc) {
  if (Doing != Mode::InitializingGlobal)
    Accesses->push_back({Where, Stored, Loc, tick(),
                         onDevice() ? Launch : Transfer, CurrentStep});
}

unsigned Interpreter::log(Operation Op) {
  if (Doing != Mode::Tracing)
    return None;
  Op.At = tick();
  if (Op.What == Operation::Kind::Unseen)
    History.noteUnseen(Op.At.Time);
  Out.Operations.push_back(Op);
  return Out.Operations.size() - 1;
}

Value Interpreter::read(const Region &Place, QualType Type,
                        SourceLocation Loc) {
  const Region Where = Place.sized(sizeOf(Type));
  Value V = Type->isScalarType() && Where.Size <= 8
                ? History.load(Where, now())
                : Value::contents(Where, now());
  touch(Where, /*Writes=*/false, Loc);
  const bool IsLocal = History.storageOf(Where.Object) == Storage::Local;
  // A thread's own variables matter only as copies of what others can change.
  if (!onDevice() || !IsLocal || V.From == Value::Basis::Memory)
    log(Where, std::nullopt, Loc);

  if (V.isUnset() && Type->isPointerType()) {
    // A pointer that came from outside: name its target on first use.
    V = Value::pointer(allocate(Storage::External, Region::Unbounded));
    if (!Where.isExact())
      return {};
    History.store(Where, V, {});
  }
  // A flag in the device's memory may be what keeps a kernel off a pointer.
  if (onDevice() && V.isInteger() && !IsLocal && !History.keepsOrigins())
    V.From = std::max(V.From, Value::Basis::Memory);
  if (V.isUnset())
    V = {};
  return convert(V.What == Value::Kind::Unknown &&
                         Type->isIntegralOrEnumerationType() && !onDevice()
                     ? name(Where, V)
                     : V,
                 Type);
}

Value Interpreter::readPointer(const Region &Where, SourceLocation Loc) {
  return read(Where, Context.VoidPtrTy, Loc);
}

void Interpreter::write(const Region &Where, Value V, SourceLocation Loc) {
  if (V.isInteger() && !number(V) &&
      History.storageOf(Where.Object) != Storage::Local)
    V = {};
  touch(Where, /*Writes=*/true, Loc);
  log(Where, V, Loc);
  History.store(Where, V, tick());
}

void Interpreter::write(const Region &Where, QualType Type, const Value &V,
                        SourceLocation Loc) {
  write(Where.sized(sizeOf(Type)), V, Loc);
}

std::optional<int64_t> Interpreter::number(const Value &V) const {
  if (V.isInteger() &&
      (V.From == Value::Basis::Certain || Doing == Mode::Replaying))
    return V.Number;
  return std::nullopt;
}

std::optional<bool> Interpreter::truth(const Value &V) const {
  if (const std::optional<int64_t> N = number(V))
    return *N != 0;
  if (V.isPointer() && History.storageOf(V.Target.Object) != Storage::External)
    return true;
  return assumedTruth(V);
}

Region Interpreter::locate(const ValueDecl &D) {
  if (const auto Found = Current->Variables.find(&D);
      Found != Current->Variables.end())
    return Found->second;
  if (const auto *Binding = dyn_cast<BindingDecl>(&D))
    return evaluate(Binding->getBinding()).pointee();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return locateGlobal(*Variable);
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function)
    return {};
  Region &Code = Globals[Function->getCanonicalDecl()];
  if (!Code.isKnown()) {
    Code = allocate(Storage::Shared, 1);
    Functions[Code.Object] = Function;
  }
  return Code;
}

Region Interpreter::locateGlobal(const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  if (isDeclared(Variable, Specifier::Shared)) {
    Region &Place = BlockShared[Variable.getCanonicalDecl()];
    if (!Place.isKnown())
      Place = allocate(Storage::Block, sizeOf(Type));
    return Place;
  }
  if (const Region Known = Globals.lookup(Variable.getCanonicalDecl());
      Known.isKnown())
    return Known;

  // A lambda may name a constant local without capturing it.
  const bool IsConstant = Variable.isUsableInConstantExpressions(Context);
  if (Type->isReferenceType() || (Variable.hasLocalStorage() && !IsConstant))
    return {};
  const Expr *Init = Variable.getAnyInitializer();
  const bool IsAsDeclared =
      IsConstant || (StartsProgram && Variable.getDefinition() &&
                     !(Init && Variable.isStaticLocal() &&
                       !Variable.hasConstantInitialization()));
  const Region Place = allocate(
      IsAsDeclared ? Storage::Shared : Storage::External, sizeOf(Type));
  Globals[Variable.getCanonicalDecl()] = Place;
  if (Variable.hasGlobalStorage() && livesOnHost(Variable) &&
      isUserCode(Variable))
    History.originOf(Place.Object) = {.Where = Home::Global,
                                      .Loc = Variable.getLocation(),
                                      .Declaration = &Variable};
  if (IsAsDeclared) {
    const llvm::SaveAndRestore AtStart(Doing, Mode::InitializingGlobal);
    write(Place, Value::fill(0), Variable.getLocation());
    initialize(Place, Type, Init);
  }
  return Place;
}

void Interpreter::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage())
    return;
  if (Variable.isInvalidDecl()) {
    log({Operation::Kind::Unseen, Variable.getLocation()});
    return;
  }
  const QualType Type = Variable.getType();
  if (Type->isReferenceType()) {
    const Region Referent = evaluate(Variable.getInit()).pointee();
    Current->Variables[&Variable] = Referent;
  } else {
    const Region Place = temporary(Type);
    History.originOf(Place.Object).Declaration = &Variable;
    History.originOf(Place.Object).Loc = Variable.getLocation();
    Current->Variables[&Variable] = Place;
    initialize(Place, Type, Variable.getInit());
  }
  if (const auto *Tuple = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Binding : Tuple->flat_bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declare(*Holder);
}

} // namespace clang::cutidy::trace
