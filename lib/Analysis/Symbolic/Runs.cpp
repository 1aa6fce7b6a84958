//===- Runs.cpp - Which functions are run, and with what ------------------===//

#include "Evaluator.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

using Kind = Term::Kind;

Evaluator::Evaluator(Analyses &Unit, std::deque<Path> &Paths, Client &Watcher,
                     bool IsOpen)
    : Context(Unit.getASTContext()), Code(Unit.get<UserCode>()),
      Calls(Unit.get<CallGraph>()), Exposed(Unit.get<Exposure>()),
      Spent(Unit.get<SpentBudgets>()),
      Builds(IsOpen ? &Unit.get<OtherBuilds>() : nullptr), Watcher(Watcher),
      T(Unit.get<TermPool>()),
      Mem(T, Paths, [this](const VarDecl &V) { return lastingValue(V); }),
      Device(deviceProperties()), KernelAttributes(T.unknown(Source::Device)),
      ReturnSlot(T.unknown(Source::Other)),
      ErrorSlot(T.unknown(Source::Other)) {}

bool Evaluator::isOnlyCalledDirectly(const FunctionDecl &Function) const {
  return !Code.referencesTo(Function).empty() &&
         Calls.isOnlyCalledByName(Function);
}

bool Evaluator::hasCallersOutOfView(const FunctionDecl &Function) const {
  if (isLambdaCallOperator(&Function))
    return false;
  return !isOnlyCalledDirectly(Function) || Exposed.isExported(Function) ||
         (Builds && (Exposed.of(Function) != Exposure::Users::ThisFile ||
                     !Builds->mentionsOf(Function).empty()));
}

void Evaluator::run() {
  OfInterest = Calls.callers(llvm::filter_to_vector(
      Code.functions(), [&](const FunctionDecl *Function) {
        return anyStmt(*Function, [&](const Stmt &S) {
          return isa<CallExpr>(S) &&
                 Watcher.wants(cast<CallExpr>(S), *Function);
        });
      }));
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

Source Evaluator::sourceOfArguments(const FunctionDecl &Function) const {
  if (Function.isMain())
    return Source::Input;
  if (isOnlyCalledDirectly(Function)) {
    const bool IsInHeader = Exposed.isSharedText(
        Context.getSourceManager().getExpansionLoc(Function.getLocation()));
    return IsInHeader && !RunCounts.lookup(&Function) ? Source::CallerWithBody
                                                      : Source::Caller;
  }
  if (isa<CXXMethodDecl>(Function) || Code.referencesTo(Function).empty())
    return Source::Caller;
  const bool CallersSeeBody =
      Function.isInlined() || Function.isTemplateInstantiation();
  return CallersSeeBody || !Exposed.isExported(Function)
             ? Source::CallerWithBody
             : Source::Caller;
}

void Evaluator::enqueueOpen(const FunctionDecl &Function, State Entry,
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

void Evaluator::copyCaptures(const FunctionDecl &Function, State &To) {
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

bool Evaluator::isUnderWay(const FunctionDecl &Function) const {
  for (unsigned Each = Run; Each != 0; Each = Lineage[Each - 1].second)
    if (Lineage[Each - 1].first == &Function)
      return true;
  return false;
}

void Evaluator::startLater(const FunctionDecl &Function, const Expr &Site,
                           ArrayRef<const Expr *> Operands,
                           ArrayRef<const Term *> Arguments) {
  if (OfInterest.contains(&Function))
    enqueue({Site, &Function, nullptr, Operands, to_vector<4>(Arguments)});
}

void Evaluator::enqueue(const Call &C) {
  const FunctionDecl &Callee = definitionOf(*C.Callee);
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
  // Templates that dispatch on a size make thousands of functions.
  static constexpr size_t ManyRuns = 2000;
  const size_t Callers = Code.referencesTo(Callee).size();
  if (RecursesBlindly ||
      RunCounts[&Callee] >=
          (Run + Queue.size() < ManyRuns ? 64 + 4 * Callers : Callers)) {
    enqueueOpen(Callee);
    return;
  }
  ++RunCounts[&Callee];
  Queue.push_back(
      {&Callee, C.This ? C.This : Current->This, std::move(Entry), Run});
}

void Evaluator::drainQueue() {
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
    const unsigned Budget = TermsBefore - TermsAtStart < TotalTermBudget
                                ? TermBudget
                                : TermBudget / 16;
    TermLimit =
        TermsBefore + Budget - std::min(Budget, TermsByFunction[Next.Function]);
    Recorded.clear();
    RecordedSizes.clear();
    runBody();
    if (isOverBudget())
      Spent.Functions.insert(Next.Function);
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

bool Evaluator::isNew(const Expr &Site, ArrayRef<const Term *> Values) {
  return !IsRehearsal && Now.IsLive &&
         Recorded.insert(keyOf(Site, Values)).second;
}

void Evaluator::noteProgress(const Expr &Site, ArrayRef<const Term *> Values) {
  if (!IsRehearsal && Now.IsLive)
    RecordedSizes.insert(keyOf(Site, Values));
}

void Evaluator::forEachTarget(
    const Term *Pointer,
    llvm::function_ref<void(const FunctionDecl *, RunPoint)> Add) {
  SmallVector<std::pair<const Term *, const Path *>> Cases = {
      {Pointer->Plain, Now.Conditions}};
  for (size_t Index = 0; Index < Cases.size(); ++Index) {
    const auto [Case, Conditions] = Cases[Index];
    const auto [Condition, Then, Else] = Case->Operands;
    if (Case->What == Kind::Select && Cases.size() < 64) {
      Cases.push_back({Then, Mem.extend(Conditions, Condition)});
      Cases.push_back({Else, Mem.extend(Conditions, T.negation(Condition))});
    } else if (Case->What == Kind::Function) {
      Add(&definitionOf(*cast<FunctionDecl>(Case->Decl)),
          {Conditions, Run, Steps});
    } else if (!Case->isConstant(0)) {
      Add(nullptr, {Conditions, Run, Steps});
    }
  }
}

const Term *Evaluator::lastingValue(const VarDecl &Variable) {
  if (const auto Known = Constants.find(&Variable); Known != Constants.end())
    return Known->second;
  Constants[&Variable] = nullptr;

  const Expr *Init = Variable.getAnyInitializer();
  if (!Init || isa<ParmVarDecl>(Variable) || Init->isValueDependent() ||
      Variable.getType().isVolatileQualified())
    return nullptr;
  if (!Variable.isUsableInConstantExpressions(Context) &&
      !(Variable.isFileVarDecl() &&
        (Variable.getType().isConstant(Context) ||
         ((Builds ? Exposed.of(Variable) == Exposure::Users::ThisFile
                  : !Exposed.isExported(Variable)) &&
          livesOnHost(Variable) && isNeverModified(Variable, Code)))))
    return nullptr;

  const llvm::SaveAndRestore Elsewhere(Now, State{.IsLive = true});
  const llvm::SaveAndRestore Quietly(IsRehearsal, true);
  const Term *Value = name(evaluate(Init), Variable, Init);
  return Constants[&Variable] = Value;
}

void Evaluator::print(raw_ostream &OS) const {
  OS << "run " << Run << " in " << quotedName(*Current->Function) << '\n';
  for (const Path *Step = Now.Conditions; Step; Step = Step->Before)
    OS << "  given " << *Step->Condition << '\n';
  SmallVector<const Term *> Addresses(llvm::make_first_range(Now.Objects));
  llvm::sort(Addresses,
             [](const Term *A, const Term *B) { return A->Id < B->Id; });
  for (const Term *Address : Addresses)
    if (Address->Decl)
      OS << "  " << *Address->Decl << " = " << *Now.Objects.lookup(Address)
         << '\n';
}

} // namespace clang::cutidy
