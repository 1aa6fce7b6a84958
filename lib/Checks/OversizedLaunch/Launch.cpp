//===- Launch.cpp - A launch as it is written -----------------------------===//

#include "Launch.h"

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

namespace {

/// The launch sites that share their text.
class SitesByText {
public:
  explicit SitesByText(Analyses &Unit)
      : SM(Unit.getASTContext().getSourceManager()) {
    for (const LaunchSite &Site : Unit.get<LaunchSites>().all())
      Sites[SM.getSpellingLoc(anchorOf(Site))].push_back(&Site);
  }

  SmallVector<const LaunchSite *, 1> of(const LaunchSite &Site,
                                        bool AllExpansions) const {
    const SourceLocation Anchor = anchorOf(Site);
    SmallVector<const LaunchSite *, 1> Result =
        Sites.lookup(SM.getSpellingLoc(Anchor));
    if (!AllExpansions)
      llvm::erase_if(Result, [&](const LaunchSite *Other) {
        return anchorOf(*Other) != Anchor;
      });
    return Result;
  }

private:
  static SourceLocation anchorOf(const LaunchSite &Site) {
    return Site.Call->getRParenLoc();
  }

  const SourceManager &SM;
  llvm::DenseMap<SourceLocation, SmallVector<const LaunchSite *, 1>> Sites;
};

} // namespace

Launch::Launch(const LaunchSite &Site, Analyses &Unit, bool InMacroBody)
    : Unit(Unit), Site(Site), InMacroBody(InMacroBody),
      Sites(Unit.get<SitesByText>().of(Site, InMacroBody)) {
  for (const LaunchSite *Same : Sites)
    llvm::append_range(Instances, Unit.get<LaunchValues>().at(*Same));
  for (const LaunchInstance *Instance : Instances)
    Kernels.insert(Instance->Kernel);
}

std::optional<Obstacle>
Launch::obstacle(std::optional<Obstacle> KernelBody::*Which) const {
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

std::optional<Obstacle> Launch::blockObstacle() const {
  return obstacle(&KernelBody::NeedsBlock);
}

std::optional<Obstacle> Launch::gridObstacle() const {
  return obstacle(&KernelBody::HidesGrid);
}

uint64_t Launch::maxThreads() const {
  uint64_t Least = MaxThreadsPerBlock;
  for (const FunctionDecl *Kernel : Kernels)
    Least = std::min(Least, maxThreadsOf(Kernel));
  return Least;
}

SmallVector<uint64_t, 2> Launch::blockBudgets() const {
  // A block has 64K registers, and a thread at most 255.
  static constexpr uint64_t AlwaysFits = 256;
  const uint64_t Most = maxThreads();
  if (Most <= AlwaysFits ||
      llvm::all_of(Kernels, [](const FunctionDecl *Kernel) {
        return maxThreadsOf(Kernel) < MaxThreadsPerBlock;
      }))
    return {Most};
  return {AlwaysFits, Most};
}

Interval Launch::range(SizeTerms Sizes, Axis A) const {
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

bool Launch::allShapes(Axis A,
                       llvm::function_ref<bool(const AxisShape &)> Test) const {
  return llvm::all_of(Kernels, [&](const FunctionDecl *Kernel) {
    return Test(Unit.get<KernelShapes>().of(*Kernel)[A]);
  });
}

bool Launch::uses(Builtin What, Axis A) const {
  return llvm::any_of(Kernels, [&](const FunctionDecl *Kernel) {
    return Unit.get<KernelBodies>().of(*Kernel).uses(What, A);
  });
}

bool Launch::isGuarded(Axis A, bool AgainstBlocks) const {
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

bool Launch::toleratesMoreBlocks(Axis A) const {
  return !uses(Builtin::GridDim, A) && isGuarded(A, /*AgainstBlocks=*/true);
}

bool Launch::toleratesMoreThreads(Axis A) const {
  return !uses(Builtin::BlockDim, A) && isGuarded(A, /*AgainstBlocks=*/false);
}

} // namespace clang::cutidy::oversized_launch
