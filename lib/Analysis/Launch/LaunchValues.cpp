//===- LaunchValues.cpp - The values that reach each launch ---------------===//

#include "../Symbolic/Evaluator.h"
#include "cutidy/Analysis/Launch/LaunchValues.h"
#include "cutidy/Platform/Limits.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/ScopeExit.h"

namespace clang::cutidy {

class LaunchValues::Recorder : public Evaluator::Client {
public:
  Recorder(Analyses &Unit, LaunchValues &Result)
      : Sites(Unit.get<LaunchSites>()), Result(Result), T(Unit.get<TermPool>()),
        Log(Unit.get<StateLog>()) {}

  bool wants(const CallExpr &Call, const FunctionDecl &In) const override {
    return Sites.find(Call, In) ||
           (Call.getNumArgs() >= 3 &&
            runtimeCallOf(Call.getDirectCallee()) == RuntimeCall::SetAttribute);
  }

  void call(const CallExpr &Call, const FunctionDecl &In,
            Evaluator &Machine) override {
    if (const LaunchSite *Site = Sites.find(Call, In))
      recordLaunch(*Site, Machine);
    else
      recordOptIn(Call, Machine);
  }

private:
  void recordLaunch(const LaunchSite &Site, Evaluator &Machine);
  void recordOptIn(const CallExpr &Site, Evaluator &Machine);

  const LaunchSites &Sites;
  LaunchValues &Result;
  Terms &T;
  const StateLog &Log;
};

LaunchValues::LaunchValues(Analyses &Unit, bool IsOpen) {
  if (Unit.get<LaunchSites>().all().empty())
    return;
  Recorder Launches(Unit, *this);
  Evaluator(Unit, Paths, Launches, IsOpen).run();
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
  return lookUp(ByKernel, &definitionOf(Kernel));
}

ArrayRef<SharedOptIn>
LaunchValues::optInsFor(const FunctionDecl *Kernel) const {
  return lookUp(OptIns, Kernel);
}

ArrayRef<const LaunchInstance *> LaunchValues::ofUnknownKernels() const {
  return lookUp(ByKernel, nullptr);
}

std::vector<Scenario> scenariosOf(const LaunchInstance &Instance,
                                  ArrayRef<const Term *> Values) {
  Scenario Reached;
  if (!Reached.assume(Instance.When.Conditions))
    return {};
  return Reached.split(Values);
}

void LaunchValues::Recorder::recordLaunch(const LaunchSite &Site,
                                          Evaluator &Machine) {
  static constexpr NumberType Unsigned = {32, false};
  LaunchInstance Instance = {.Site = &Site};
  const Term *Kernel = Site.KernelOperand->getType()->isFunctionType()
                           ? Machine.evaluate(Site.KernelOperand)
                           : Machine.valueOf(Site.KernelOperand);
  const Term *Grid, *Block;
  if (Site.Config) {
    const Term *Config = Machine.load(Machine.evaluate(Site.Config));
    Grid = T.part(Config, T.field("gridDim"));
    Block = T.part(Config, T.field("blockDim"));
    Instance.SharedBytes =
        T.part(Config, T.field("dynamicSmemBytes"), NumberType::wide());
    Instance.HasAttributes =
        !T.part(Config, T.field("numAttrs"), Unsigned)->isConstant(0);
  } else {
    Grid = Machine.evaluate(Site.Grid);
    Block = Machine.evaluate(Site.Block);
    Instance.SharedBytes =
        Site.SharedBytes ? Machine.evaluate(Site.SharedBytes) : T.number(0);
    Machine.evaluate(Site.Stream);
  }
  Instance.Threads = T.number(1);
  for (Axis A : Axes) {
    Instance.Grid[A] = T.part(Grid, T.field(axisName(A)), Unsigned);
    Instance.Block[A] = T.part(Block, T.field(axisName(A)), Unsigned);
    Instance.Threads = T.operation(Operator::Mul, NumberType::wide(),
                                   Instance.Threads, Instance.Block[A]);
  }
  for (const Expr *Argument : Site.Arguments)
    Instance.Arguments.push_back(Machine.valueOf(Argument));
  SmallVector<const Term *> Values = Instance.shape();
  Values.append({Instance.SharedBytes, Kernel});
  Machine.noteProgress(*Site.Call, Values);
  Values.append(Instance.Arguments);
  Instance.Status = T.unknown(Source::Device, Unsigned);
  const llvm::scope_exit Afterwards(
      [&] { Machine.noteLaunch(Instance.Arguments, Instance.Status); });
  if (!Machine.isNew(*Site.Call, Values))
    return;
  if (Log.IsOn)
    Machine.print(llvm::errs());
  Machine.forEachTarget(Kernel, [&](const FunctionDecl *Target, RunPoint When) {
    Instance.Kernel = Target ? Target : Site.Kernel;
    Instance.When = When;
    const LaunchInstance &Added = Result.Instances.emplace_back(Instance);
    Result.BySite[Added.Site].push_back(&Added);
    Result.ByKernel[Added.Kernel].push_back(&Added);
    if (Target)
      Machine.startLater(*Target, *Site.KernelOperand, Site.Arguments,
                         Instance.Arguments);
  });
}

void LaunchValues::Recorder::recordOptIn(const CallExpr &Site,
                                         Evaluator &Machine) {
  // Both the runtime and the driver give the attribute this number.
  static constexpr double MaxDynamicSharedMemorySize = 8;
  const bool KernelIsLast =
      isNamed(Site.getDirectCallee(), "cuKernelSetAttribute");
  const Term *Kernel = Machine.evaluate(Site.getArg(KernelIsLast ? 2 : 0));
  const Term *Attribute = Machine.evaluate(Site.getArg(KernelIsLast ? 0 : 1));
  const Term *Bytes = Machine.evaluate(Site.getArg(KernelIsLast ? 1 : 2));
  if ((Attribute->isConstant() &&
       !Attribute->isConstant(MaxDynamicSharedMemorySize)) ||
      !Machine.isNew(Site, {Kernel, Bytes}))
    return;
  Machine.noteProgress(Site, {Kernel, Bytes});
  Machine.forEachTarget(Kernel, [&](const FunctionDecl *Target, RunPoint When) {
    Result.OptIns[Target].push_back({Target, Bytes, &Site, When});
  });
}

} // namespace clang::cutidy
