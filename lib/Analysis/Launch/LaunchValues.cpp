//===- LaunchValues.cpp - The values that reach each launch ---------------===//

#include "../Symbolic/Evaluator.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Launch/LaunchValues.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

using Kind = Term::Kind;

LaunchValues::LaunchValues(Analyses &Unit) {
  if (!Unit.get<LaunchSites>().all().empty())
    Interpreter(Unit, *this).run();
}

template <typename MapT, typename KeyT>
static auto lookUp(const MapT &Map, KeyT Key) {
  using ResultT = ArrayRef<typename MapT::mapped_type::value_type>;
  const auto Found = Map.find(Key);
  return Found == Map.end() ? ResultT() : ResultT(Found->second);
}

ArrayRef<const LaunchInstance *>
LaunchValues::at(const LaunchSite &Site) const {
  return lookUp(BySite, &Site);
}

ArrayRef<const LaunchInstance *>
LaunchValues::of(const FunctionDecl &Kernel) const {
  return lookUp(ByKernel, &definitionOrFirst(Kernel));
}

ArrayRef<SharedOptIn>
LaunchValues::optInsFor(const FunctionDecl *Kernel) const {
  return lookUp(OptIns, Kernel);
}

ArrayRef<const LaunchInstance *> LaunchValues::ofUnknownKernels() const {
  return lookUp(ByKernel, nullptr);
}

void LaunchValues::add(LaunchInstance Instance) {
  const LaunchInstance &Added = Instances.emplace_back(std::move(Instance));
  BySite[Added.Site].push_back(&Added);
  ByKernel[Added.Kernel].push_back(&Added);
}

std::vector<Scenario> scenariosOf(const LaunchInstance &Instance,
                                  ArrayRef<const Term *> Values) {
  Scenario Reached;
  if (!Reached.assume(Instance.When.Conditions))
    return {};
  return Reached.split(Values);
}

bool setsKernelAttribute(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && Callee->getIdentifier() && Call.getNumArgs() >= 3 &&
         llvm::is_contained<StringRef>(
             {"cudaFuncSetAttribute", "cudaKernelSetAttributeForDevice",
              "cuFuncSetAttribute", "cuKernelSetAttribute"},
             Callee->getName());
}

/// The limits of a block are the same on every GPU. The rest is unknown.
static const Term *deviceProperties(Terms &T) {
  const Term *Sides = T.unknown(Source::Device);
  for (Axis A : Axes)
    Sides =
        T.with(Sides, T.number(A), T.number(static_cast<double>(MaxBlock[A])));
  const Term *All =
      T.with(T.unknown(Source::Device), T.field("maxThreadsDim"), Sides);
  All =
      T.with(All, T.field("maxThreadsPerBlock"), T.number(MaxThreadsPerBlock));
  return T.temporary(T.with(All, T.field("warpSize"), T.number(WarpSize)));
}

Interpreter::Interpreter(Analyses &Unit, LaunchValues &Result)
    : Context(Unit.getASTContext()), Code(Unit.get<UserCode>()),
      Sites(Unit.get<LaunchSites>()), Result(Result), T(Result.terms()),
      Mem(T, Result.Paths,
          [this](const VarDecl &V) { return constantValue(V); }),
      Device(deviceProperties(T)), KernelAttributes(T.unknown(Source::Device)),
      ReturnSlot(T.unknown(Source::Other)) {}

void Interpreter::findFunctionsOfInterest() {
  for (const FunctionDecl *Function : Code.functions()) {
    HasMain |= Function->isMain();
    if (!Sites.in(*Function).empty())
      OfInterest.insert(Function);
    forEach<CallExpr>(*Function, [&](const CallExpr &Call) {
      if (setsKernelAttribute(Call))
        OfInterest.insert(Function);
    });
  }
  for (size_t Index = 0; Index < OfInterest.size(); ++Index) {
    const FunctionDecl *Function = OfInterest[Index];
    for (const Reference &Use : Code.referencesTo(*Function))
      if (Use.In)
        OfInterest.insert(Use.In);
    if (const FunctionDecl *Outer = enclosingFunction(*Function))
      OfInterest.insert(&definitionOrFirst(*Outer));
  }
}

bool Interpreter::isOnlyCalledDirectly(const FunctionDecl &Function) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Code.referencesTo(Function).empty() || (Method && Method->isVirtual()))
    return false;
  return llvm::none_of(Code.referencesTo(Function), [&](const Reference &Use) {
    if (!Use.In || isa<CXXConstructExpr>(Use.Site))
      return !Use.In;
    const auto *Call = dyn_cast_if_present<CallExpr>(
        Code.parents(*Use.In).getParentIgnoreParenImpCasts(
            const_cast<Expr *>(Use.Site)));
    return !Call || Call->getCallee()->IgnoreParenImpCasts() != Use.Site;
  });
}

bool Interpreter::isExported(const FunctionDecl &Function) const {
  return Function.isExternallyVisible() &&
         (isDeclaredInHeader(Function) ||
          (!HasMain && !Function.isInlined() &&
           !Function.isTemplateInstantiation()));
}

bool Interpreter::hasCallersOutOfView(const FunctionDecl &Function) const {
  if (isLambdaCallOperator(&Function))
    return false;
  return !isOnlyCalledDirectly(Function) || isExported(Function);
}

void Interpreter::run() {
  findFunctionsOfInterest();
  for (const FunctionDecl *Function : Code.functions())
    if (OfInterest.contains(Function) && hasCallersOutOfView(*Function))
      enqueueOpen(*Function);
  drainQueue();
  // What no run has called, such as a cycle of functions, is still checked.
  for (const FunctionDecl *Function : llvm::reverse(OfInterest))
    if (!RunCounts.lookup(Function) && Function->hasBody() &&
        !Function->isDependentContext()) {
      enqueueOpen(*Function);
      drainQueue();
    }
}

Source Interpreter::sourceOfArguments(const FunctionDecl &Function) const {
  if (Function.isMain())
    return Source::Input;
  if (isOnlyCalledDirectly(Function)) {
    const bool IsInHeader =
        !Context.getSourceManager().isInMainFile(Function.getLocation());
    return IsInHeader && !RunCounts.lookup(&Function) ? Source::CallerWithBody
                                                      : Source::Caller;
  }
  if (isa<CXXMethodDecl>(Function) || Code.referencesTo(Function).empty())
    return Source::Caller;
  const bool CallersSeeBody =
      Function.isInlined() || Function.isTemplateInstantiation();
  return CallersSeeBody || !isExported(Function) ? Source::CallerWithBody
                                                 : Source::Caller;
}

void Interpreter::enqueueOpen(const FunctionDecl &Function, State Entry,
                              const Term *This) {
  if (!This && !Opened.insert(&Function).second)
    return;
  Entry.IsLive = true;
  const Source From = sourceOfArguments(Function);
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    const QualType Type = Parameter->getType();
    const Term *Value =
        Type->isReferenceType() ? T.unknown(From) : unknown(Type, From);
    Entry.Objects[T.storage(*Parameter)] = name(Value, *Parameter, nullptr);
    if (Function.isMain() && Type->isIntegerType())
      Entry.Conditions =
          Mem.extend(nullptr, T.operation(Operator::Less, NumberType::boolean(),
                                          T.number(0), Value));
  }
  ++RunCounts[&Function];
  Queue.push_back(
      {&Function, This ? This : T.unknown(Source::Caller), std::move(Entry)});
}

void Interpreter::copyCaptures(const FunctionDecl &Function, State &To) {
  if (!isLambdaCallOperator(&Function))
    return;
  Mem.copyReachable(Now, Current->This, To);
  for (const LambdaCapture &Capture :
       cast<CXXMethodDecl>(Function).getParent()->captures()) {
    const auto *Variable = Capture.capturesVariable()
                               ? dyn_cast<VarDecl>(Capture.getCapturedVar())
                               : nullptr;
    if (Variable && (Capture.getCaptureKind() == LCK_ByRef ||
                     isNeverModified(*Variable, Code)))
      Mem.copyReachable(Now, T.storage(*Variable), To);
  }
}

bool Interpreter::isUnderWay(const FunctionDecl &Function) const {
  for (unsigned Each = Run; Each != 0; Each = Lineage[Each - 1].second)
    if (Lineage[Each - 1].first == &Function)
      return true;
  return false;
}

void Interpreter::enqueue(const Call &C) {
  const FunctionDecl &Callee = definitionOrFirst(*C.Callee);
  if (IsRehearsal || !Now.IsLive || !Callee.hasBody())
    return;
  State Entry = {.Conditions = Now.Conditions, .IsLive = true};
  for (const Term *Root : llvm::concat<const Term *const>(
           C.Arguments, WrittenGlobals.getArrayRef()))
    Mem.copyReachable(Now, Root, Entry);
  if (C.This)
    Mem.copyReachable(Now, C.This, Entry);
  copyCaptures(Callee, Entry);
  bindParameters(C, Callee, Entry);

  SmallVector<const Term *> Values(llvm::make_second_range(Entry.Objects));
  llvm::sort(Values,
             [](const Term *A, const Term *B) { return A->Id < B->Id; });
  // A call through a pointer has more than one callee.
  Values.push_back(T.function(Callee));
  if (!isNew(C.Site, Values))
    return;
  llvm::erase_if(Values, [](const Term *V) {
    return !V->isConstant() && V->Plain->What != Kind::With;
  });
  noteProgress(C.Site, Values);

  // Call paths can be exponentially many, and a recursion on an unknown number
  // would be followed past its end. One run with unknown arguments stands for
  // the rest.
  const bool RecursesBlindly =
      RunCounts.lookup(&Callee) && isUnderWay(Callee) &&
      llvm::any_of(C.Arguments, [](const Term *Argument) {
        return Argument->Type.isInteger() && !Argument->isConstant();
      });
  if (RecursesBlindly ||
      RunCounts[&Callee] >= 64 + 4 * Code.referencesTo(Callee).size()) {
    enqueueOpen(Callee);
    return;
  }
  ++RunCounts[&Callee];
  Queue.push_back(
      {&Callee, C.This ? C.This : Current->This, std::move(Entry), Run});
}

void Interpreter::drainQueue() {
  for (; !Queue.empty(); Queue.pop_front()) {
    Activation &Next = Queue.front();
    Frame Top = {.Function = Next.Function, .This = Next.This};
    const llvm::SaveAndRestore InTop(Current, &Top);
    Now = std::move(Next.Entry);
    ++Run;
    Lineage.emplace_back(Next.Function, Next.Caller);
    Thread = T.unknown(Source::Other);
    Steps = 0;
    const unsigned TermsBefore = T.count();
    TermLimit = TermsBefore + TermBudget -
                std::min(TermBudget, TermsByFunction[Next.Function]);
    Recorded.clear();
    RecordedSizes.clear();
    runBody();
    TermsByFunction[Next.Function] += T.count() - TermsBefore;
  }
}

static std::vector<const void *> keyOf(const Expr &Site,
                                       ArrayRef<const Term *> Values) {
  std::vector<const void *> Key = {&Site};
  for (const Term *Value : Values)
    Key.push_back(Value->Plain);
  return Key;
}

bool Interpreter::isNew(const Expr &Site, ArrayRef<const Term *> Values) {
  return Recorded.insert(keyOf(Site, Values)).second;
}

void Interpreter::noteProgress(const Expr &Site,
                               ArrayRef<const Term *> Values) {
  RecordedSizes.insert(keyOf(Site, Values));
}

void Interpreter::forEachKernel(
    const Term *Pointer,
    llvm::function_ref<void(const FunctionDecl *, Moment)> Add) {
  SmallVector<std::pair<const Term *, const Path *>> Cases = {
      {Pointer->Plain, Now.Conditions}};
  for (size_t Index = 0; Index < Cases.size(); ++Index) {
    const auto [Case, Conditions] = Cases[Index];
    const auto [Condition, Then, Else] = Case->Operands;
    if (Case->What == Kind::Select && Cases.size() < 64) {
      Cases.push_back({Then, Mem.extend(Conditions, Condition)});
      Cases.push_back({Else, Mem.extend(Conditions, T.negation(Condition))});
    } else if (Case->What == Kind::Function) {
      Add(&definitionOrFirst(*cast<FunctionDecl>(Case->Decl)),
          {Conditions, Run, Steps});
    } else if (!Case->isConstant(0)) {
      Add(nullptr, {Conditions, Run, Steps});
    }
  }
}

void Interpreter::recordLaunch(const LaunchSite &Site) {
  static constexpr NumberType Unsigned = {32, false};
  LaunchInstance Instance = {.Site = &Site};
  const Term *Kernel = Site.KernelOperand->getType()->isFunctionType()
                           ? evaluate(Site.KernelOperand)
                           : valueOf(Site.KernelOperand);
  const Term *Grid, *Block;
  if (Site.Config) {
    const Term *Config = Mem.load(Now, evaluate(Site.Config));
    Grid = T.part(Config, T.field("gridDim"));
    Block = T.part(Config, T.field("blockDim"));
    Instance.SharedBytes =
        T.part(Config, T.field("dynamicSmemBytes"), NumberType::wide());
  } else {
    Grid = evaluate(Site.Grid);
    Block = evaluate(Site.Block);
    Instance.SharedBytes =
        Site.SharedBytes ? evaluate(Site.SharedBytes) : T.number(0);
    evaluate(Site.Stream);
  }
  Instance.Threads = T.number(1);
  for (Axis A : Axes) {
    Instance.Grid[A] = T.part(Grid, T.field(axisName(A)), Unsigned);
    Instance.Block[A] = T.part(Block, T.field(axisName(A)), Unsigned);
    Instance.Threads = T.operation(Operator::Mul, NumberType::wide(),
                                   Instance.Threads, Instance.Block[A]);
  }
  for (const Expr *Argument : Site.Arguments)
    Instance.Arguments.push_back(valueOf(Argument));
  if (IsRehearsal || !Now.IsLive)
    return;

  SmallVector<const Term *> Values = Instance.shape();
  Values.append({Instance.SharedBytes, Kernel});
  noteProgress(*Site.Call, Values);
  Values.append(Instance.Arguments);
  if (!isNew(*Site.Call, Values))
    return;
  forEachKernel(Kernel, [&](const FunctionDecl *Target, Moment When) {
    Instance.Kernel = Target ? Target : Site.Kernel;
    Instance.When = When;
    Result.add(Instance);
    if (Target && OfInterest.contains(Target))
      enqueue({*Site.KernelOperand, Target, nullptr, Site.Arguments,
               Instance.Arguments});
  });
}

void Interpreter::recordOptIn(const CallExpr &Site) {
  // Both the runtime and the driver give the attribute this number.
  static constexpr double MaxDynamicSharedMemorySize = 8;
  const bool KernelIsLast =
      isNamed(Site.getDirectCallee(), "cuKernelSetAttribute");
  const Term *Kernel = evaluate(Site.getArg(KernelIsLast ? 2 : 0));
  const Term *Attribute = evaluate(Site.getArg(KernelIsLast ? 0 : 1));
  const Term *Bytes = evaluate(Site.getArg(KernelIsLast ? 1 : 2));
  if (IsRehearsal || !Now.IsLive ||
      (Attribute->isConstant() &&
       !Attribute->isConstant(MaxDynamicSharedMemorySize)) ||
      !isNew(Site, {Kernel, Bytes}))
    return;
  noteProgress(Site, {Kernel, Bytes});
  forEachKernel(Kernel, [&](const FunctionDecl *Target, Moment When) {
    Result.OptIns[Target].push_back({Target, Bytes, &Site, When});
  });
}

const Term *Interpreter::constantValue(const VarDecl &Variable) {
  if (const auto Known = Constants.find(&Variable); Known != Constants.end())
    return Known->second;
  Constants[&Variable] = nullptr;

  const Expr *Init = Variable.getAnyInitializer();
  if (!Init || isa<ParmVarDecl>(Variable) || Init->isValueDependent() ||
      Variable.getType().isVolatileQualified())
    return nullptr;
  // Another file may set a global that it can name.
  const bool IsPrivate = !Variable.isExternallyVisible() ||
                         (HasMain && !isDeclaredInHeader(Variable));
  if (!Variable.isUsableInConstantExpressions(Context) &&
      !(Variable.isFileVarDecl() && (Variable.getType().isConstant(Context) ||
                                     (IsPrivate && livesOnHost(Variable) &&
                                      isNeverModified(Variable, Code)))))
    return nullptr;

  const llvm::SaveAndRestore Elsewhere(Now, State{.IsLive = true});
  const llvm::SaveAndRestore Quietly(IsRehearsal, true);
  const Term *Value = name(evaluate(Init), Variable, Init);
  return Constants[&Variable] = Value;
}

} // namespace clang::cutidy
