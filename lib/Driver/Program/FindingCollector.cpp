//===- FindingCollector.cpp - What diagnostics leave out ------------------===//

#include "../Run/Compiler.h"
#include "FindingCollector.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Kernel/KernelBody.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

bool FindingCollector::isRequested(const FunctionDecl &Function) const {
  return !CompleteFiles.empty() && !Function.isMain() &&
         !enclosingFunction(Function) && !isLambdaCallOperator(&Function) &&
         llvm::any_of(Function.redecls(), [&](const FunctionDecl *D) {
           return llvm::is_contained(
               llvm::split(CompleteFiles, '\n'),
               positionOf(D->getLocation(),
                          D->getASTContext().getSourceManager())
                   .File);
         });
}

void FindingCollector::requestEntries(Analyses &Unit) {
  OtherParses &Others = Unit.get<OtherParses>();
  Others.AreRequested = true;
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions())
    if (isRequested(*Function) && !Blocked.contains(symbolOf(*Function)))
      Others.Entries.push_back(Function);
}

void FindingCollector::prepare(CheckedUnit &Unit) {
  OtherParses &Others = Unit.get<OtherParses>();
  Others.AreJoined = true;
  Others.Entries = Entries;
  if (!CompleteFiles.empty())
    requestEntries(Unit);
  Unit.get<Registers>().Ask = Passes.CountRegisters;
  if (Passes.IsHost)
    Others.Kernels = Passes.Kernels;
}

bool FindingCollector::admit(StringRef Check, const Finding &F,
                             CheckedUnit &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  Standing Basis = F.standing();
  if (!CompleteFiles.empty()) {
    const bool IsEntry = Basis.What == Standing::Entry;
    if (!KnowsBlocked) {
      if (!IsEntry || !F.fixes().front().isRefused() ||
          F.fixes().front().refusal()->Reason == WaitingReason)
        return false;
      Blocked.insert_range(Basis.Functions);
    }
    if (IsEntry)
      Basis = {};
  }
  if (!Entries.empty() && Basis.What != Standing::Entry) {
    if (Basis.What > Standing::OfAllUses)
      return false;
    Basis = {Standing::IfReached};
    for (const auto &[Function, Roots] : ReachedFrom)
      if (isWithin(F.location(), Function->getSourceRange(), SM))
        mergeInto(Basis.Functions, Roots);
    if (Basis.Functions.empty())
      return false;
  }

  // Findings that look alike become one diagnostic.
  const auto [Known, IsNew] = Extras.try_emplace(
      {positionOf(F.location(), SM), Check.str(), F.message().str()});
  ParsedFinding &Extra = Known->second;
  if (IsNew || Basis.What < Extra.Basis.What)
    Extra.Basis = std::move(Basis);
  else if (Basis.What == Extra.Basis.What)
    llvm::append_range(Extra.Basis.Limits, Basis.Limits);
  else
    return false;

  if (F.fixes().empty() || F.fixes().front().isRefused())
    return true;
  Extra.FixTitle = F.fixes().front().title();
  for (const Assumption &A : F.fixes().front().assumptions())
    Extra.Premises.push_back(
        {A.What, A.Text, positionOf(A.Loc, SM), A.Subject, A.Word});
  return true;
}

ParsedFinding FindingCollector::complete(FindingRecord Record) const {
  const auto Known = Extras.find({Record.Where, Record.Check, Record.Message});
  ParsedFinding Result =
      Known == Extras.end() ? ParsedFinding() : Known->second;
  static_cast<FindingRecord &>(Result) = std::move(Record);
  if (!Result.fix())
    Result.Premises.clear();
  return Result;
}

void FindingCollector::noteKernels(Analyses &Unit) {
  for (const FunctionDecl *Kernel : Unit.get<DeviceCode>().functions()) {
    if (!isKernel(*Kernel))
      continue;
    const KernelLimits Own = {
        maxThreadsOf(Kernel, Unit),
        Unit.get<KernelBodies>().of(*Kernel).StaticSharedBytes};
    KernelLimits &All =
        Passes.Kernels.try_emplace(instanceOf(*Kernel), Own).first->second;
    All = {std::min(All.MaxThreads, Own.MaxThreads),
           std::max(All.StaticSharedBytes, Own.StaticSharedBytes)};
  }
}

static void addCallsToOtherFiles(const FunctionDecl &Function,
                                 std::vector<Symbol> &Callees, Analyses &Unit) {
  for (const Use &U : Unit.get<Uses>().in(Function))
    if (const FunctionDecl *Callee = U.function();
        Callee && !Callee->isDefined() && isUserCode(*Callee))
      mergeInto(Callees, {symbolOf(*Callee)});
}

void FindingCollector::chooseEntries(Analyses &Unit) {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  // What launches a kernel is the host's, unless it says otherwise.
  const FunctionSet Launchers =
      Unit.get<CallGraph>().callers(llvm::map_to_vector(
          Unit.get<LaunchSites>().all(), std::mem_fn(&LaunchSite::In)));
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions()) {
    if (!Exposure::hasOneDefinition(*Function) || Function->isMain() ||
        Device.contains(*Function) ||
        (Launchers.contains(Function) &&
         executionSpaceOf(*Function) == ExecutionSpace::Host))
      continue;
    Entries.push_back(Function);
    const Symbol Root = symbolOf(*Function);
    for (const FunctionDecl *Reached : Unit.get<CallGraph>().callees(
             Function, [&](const FunctionDecl &, const Use &U) {
               return isUserCode(*U.function()) &&
                      !Device.contains(*U.function());
             })) {
      ReachedFrom[Reached].push_back(Root);
      addCallsToOtherFiles(*Reached, Result.Summary.DeviceCalls[Root], Unit);
    }
  }
}

bool FindingCollector::finish(CheckedUnit &Unit) {
  if (!CompleteFiles.empty() && !std::exchange(KnowsBlocked, true))
    return true;
  if (Passes.IsHost || !Entries.empty())
    return false;
  const SpentBudgets &Spent = Unit.get<SpentBudgets>();
  for (const FunctionDecl *Function :
       llvm::concat<const FunctionDecl *const>(Spent.Functions, Spent.Traces))
    Result.Unfinished.push_back(
        {positionOf(Function->getLocation(),
                    Unit.getASTContext().getSourceManager()),
         quotedName(*Function)});
  Passes.Tests.scan(Unit);
  if (Passes.Tests.differsOnHost())
    noteKernels(Unit);
  if (!Unit.get<BuildFlags>().hasRelocatableDeviceCode() ||
      !CompleteFiles.empty())
    return false;
  for (const FunctionDecl *Function : Unit.get<DeviceCode>().functions())
    addCallsToOtherFiles(*Function, Result.Summary.DeviceCalls[0], Unit);
  chooseEntries(Unit);
  return !Entries.empty();
}

} // namespace clang::cutidy
