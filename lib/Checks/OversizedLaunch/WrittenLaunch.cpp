//===- WrittenLaunch.cpp - A launch as it is written ----------------------===//

#include "WrittenLaunch.h"
#include "cutidy/Analysis/Index/SameText.h"

namespace clang::cutidy::oversized_launch {

Extents extentsOf(const std::array<const Term *, 3> &Sizes,
                  const Scenario &When) {
  Extents Result;
  for (Axis A : Axes)
    Result[A] = static_cast<uint64_t>(
        std::clamp(When.range(Sizes[A]).Min, 0.0, 4294967295.0));
  return Result;
}

bool holdsForSamples(const LaunchInstance &Instance,
                     ArrayRef<const Term *> Extra,
                     llvm::function_ref<bool(const Scenario &)> Test) {
  Scenario Reached;
  if (!Reached.assume(Instance.When.Conditions))
    return true;
  SmallVector<const Term *> Values = Instance.shape();
  llvm::append_range(Values, Extra);
  const std::vector<Scenario> Samples = sample(Reached, Values);
  return !Samples.empty() && llvm::all_of(Samples, Test);
}

WrittenLaunch::WrittenLaunch(const LaunchSite &Site, const LaunchValues &Values,
                             Analyses &Unit, bool InMacroBody)
    : Unit(Unit), Site(Site), Values(Values), InMacroBody(InMacroBody) {
  const auto &Text = Unit.get<SameText>();
  for (const auto [Call, In] : InMacroBody ? to_vector(Text.of(*Site.Call))
                                           : Text.instancesOf(*Site.Call))
    if (const LaunchSite *Same =
            In && isa<CallExpr>(Call)
                ? Unit.get<LaunchSites>().find(*cast<CallExpr>(Call), *In)
                : nullptr)
      Sites.push_back(Same);
  for (const LaunchSite *Same : Sites)
    llvm::append_range(Instances, Values.at(*Same));
  for (const LaunchInstance *Instance : Instances)
    Kernels.insert(Instance->Kernel);
}

std::optional<Obstacle>
WrittenLaunch::obstacle(std::optional<Obstacle> KernelBody::*Which) const {
  for (const FunctionDecl *Kernel : Kernels) {
    if (!Kernel)
      return Obstacle{Site.KernelOperand->getBeginLoc(),
                      "is chosen at run time"};
    if (!Kernel->getBody())
      return Obstacle{Kernel->getLocation(), "is defined in another file"};
    if (const std::optional<Obstacle> &Found =
            Unit.get<KernelBodies>().of(*Kernel).*Which)
      return Found;
  }
  return std::nullopt;
}

std::optional<Obstacle> WrittenLaunch::blockObstacle() const {
  return obstacle(&KernelBody::NeedsBlock);
}

std::optional<Obstacle> WrittenLaunch::gridObstacle() const {
  return obstacle(&KernelBody::HidesGrid);
}

uint64_t WrittenLaunch::maxThreads() const {
  uint64_t Least = MaxThreadsPerBlock;
  for (const FunctionDecl *Kernel : Kernels)
    Least = std::min(Least, maxThreadsOf(Kernel, Unit));
  return Least;
}

SmallVector<uint64_t, 2> WrittenLaunch::blockBudgets() const {
  // A block has 64K registers, and a thread at most 255.
  static constexpr uint64_t AlwaysFits = 256;
  const uint64_t Most = maxThreads();
  if (Most <= AlwaysFits ||
      llvm::all_of(Kernels, [&](const FunctionDecl *Kernel) {
        return maxThreadsOf(Kernel, Unit) < MaxThreadsPerBlock;
      }))
    return {Most};
  return {AlwaysFits, Most};
}

Interval WrittenLaunch::range(SizeTerms Sizes, Axis A) const {
  Interval All = {Interval::Infinity, -Interval::Infinity};
  for (const LaunchInstance *Instance : Instances) {
    const Term *Size = (Instance->*Sizes)[A];
    if (Size->isConstant())
      All = All.hull(Interval::exactly(Size->Plain->Value));
    else
      for (const Scenario &Case : scenariosOf(*Instance, Size))
        All = All.hull(Case.range(Size));
  }
  return All.isEmpty() ? Interval() : All;
}

bool WrittenLaunch::allShapes(
    Axis A, llvm::function_ref<bool(const AxisShape &)> Test) const {
  return llvm::all_of(Kernels, [&](const FunctionDecl *Kernel) {
    return Test(Unit.get<KernelShapes>().of(*Kernel)[A]);
  });
}

bool WrittenLaunch::uses(Builtin What, Axis A) const {
  return llvm::any_of(Kernels, [&](const FunctionDecl *Kernel) {
    return Unit.get<KernelBodies>().of(*Kernel).uses(What, A);
  });
}

bool WrittenLaunch::isGuarded(Axis A, bool AgainstBlocks) const {
  return llvm::all_of(Instances, [&](const LaunchInstance *I) {
    return llvm::any_of(
        Unit.get<KernelShapes>().of(*I->Kernel)[A].Guards, [&](const Guard &G) {
          const Term *Bound = boundOf(G, *I, Unit);
          if (!Bound || (AgainstBlocks ? !G.testsBlock() : G.Thread == 0))
            return false;
          return holdsForSamples(*I, Bound, [&](const Scenario &When) {
            const double Blocks = When.range(I->Grid[A]).Min;
            const double Threads = When.range(I->Block[A]).Min;
            const double FirstSurplus = AgainstBlocks
                                            ? G.indexOf(Blocks, Threads, 0)
                                            : G.indexOf(0, Threads, Threads);
            return Blocks == 0 || Threads == 0 ||
                   FirstSurplus >= When.range(Bound).Min;
          });
        });
  });
}

bool WrittenLaunch::toleratesMoreBlocks(Axis A) const {
  return !uses(Builtin::GridDim, A) && isGuarded(A, /*AgainstBlocks=*/true);
}

bool WrittenLaunch::toleratesMoreThreads(Axis A) const {
  return !uses(Builtin::BlockDim, A) && isGuarded(A, /*AgainstBlocks=*/false);
}

} // namespace clang::cutidy::oversized_launch
