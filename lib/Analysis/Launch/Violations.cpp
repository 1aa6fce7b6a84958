//===- Violations.cpp - The limits that a launch breaks -------------------===//

#include "Growth.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Kernel/KernelBody.h"
#include "cutidy/Analysis/Kernel/Registers.h"
#include "cutidy/Analysis/Launch/Violations.h"
#include "cutidy/Analysis/Symbolic/Formula.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

/// A -1 on one branch of several marks a case that is not meant to happen.
static bool isErrorValue(const Violation &V) {
  bool Found = false;
  if (V.When.isOneOfSeveral())
    V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
      Found |= T.is(Operator::Convert) && V.When.range(T.Operands[0]).is(-1);
    });
  return Found;
}

static bool isSurelyOver(const Violation &V, Analyses &Unit) {
  return V.When.range(V.Value).Min > static_cast<double>(V.Limit) &&
         !isErrorValue(V) && !isCheckedAtRunTime(V, Unit);
}

static bool isSurelyEmpty(const Violation &V) {
  if (!V.When.range(V.Value).is(0))
    return false;
  // A zero on one branch of several is as a rule a placeholder, on a path that
  // the program never takes.
  bool IsComputed = !V.When.isOneOfSeveral();
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
    IsComputed |=
        T.is(Operator::Div) && V.When.range(&T).is(0) &&
        V.When.range(T.Operands[0]).Min > 0 &&
        V.When.range(T.Operands[1]).Min > V.When.range(T.Operands[0]).Max + 1;
  });
  return IsComputed;
}

static bool dependsOnDevice(const Scenario &When) {
  return llvm::any_of(When.assumptions(), [](const Scenario::Assumption &A) {
    // The result of a call is an error code, and says nothing of the device.
    // The number of its processors says nothing of its limits.
    return llvm::any_of(symbolsOf(A.Condition), [](const Term *Symbol) {
      return Symbol->From == Source::Device && Symbol->Operands[0] &&
             Symbol->Name != "multiProcessorCount";
    });
  });
}

static bool isAboutEmptiness(const Violation &V) {
  return V.What == Violation::Kind::EmptyBlock ||
         V.What == Violation::Kind::EmptyGrid;
}

static bool mayBreak(const Violation &V, Interval Range) {
  return isAboutEmptiness(V) ? Range.Min <= 0
                             : Range.Max > static_cast<double>(V.Limit);
}

namespace {
/// Each limit of a launch asks what its conditions imply, and they may be
/// hundreds. Only the last answer is kept, as it is large.
class ReachedScenario {
public:
  explicit ReachedScenario(Analyses &) {}

  /// Nothing if \p Conditions cannot all hold. It is a copy, since a scenario
  /// grows with each range that it is asked for.
  std::optional<Scenario> of(const Path *Conditions) {
    if (std::exchange(Last, Conditions) != Conditions &&
        !Answer.emplace().assume(Conditions))
      Answer.reset();
    return Answer;
  }

private:
  const Path *Last = nullptr;
  std::optional<Scenario> Answer = Scenario();
};
} // namespace

/// The first case of \p V for which \p Test holds.
static std::optional<Violation>
findCase(Violation V, Analyses &Unit,
         llvm::function_ref<bool(Violation &)> Test, bool Splits = true) {
  // Cases only narrow a range, and there may be dozens of them.
  if (!mayBreak(V, Scenario().range(V.Value)))
    return std::nullopt;
  const std::optional<Scenario> Reached =
      Unit.get<ReachedScenario>().of(V.Instance->When.Conditions);
  if (!Reached || !mayBreak(V, Reached->range(V.Value)))
    return std::nullopt;
  for (Scenario &Case : Reached->split(Splits ? V.Value : nullptr)) {
    V.When = std::move(Case);
    if (Test(V))
      return V;
  }
  return std::nullopt;
}

/// The host may pick a block that suits the bounds for the GPU that it finds.
static bool mayFollowBounds(const Violation &V, Analyses &Unit) {
  return V.What == Violation::Kind::BlockThreads &&
         V.When.range(V.Value).Min <= MaxThreadsPerBlock &&
         dependsOnDevice(V.When) &&
         !Unit.get<OtherBuilds>()
              .settingIn(launchBoundsOf(*V.Instance->Kernel))
              .empty();
}

static std::optional<Violation> check(Violation V, bool Unbounded, bool Splits,
                                      Analyses &Unit) {
  if (isAboutEmptiness(V))
    return Unbounded ? std::nullopt : findCase(V, Unit, isSurelyEmpty, Splits);
  if (!Unbounded)
    return findCase(
        V, Unit,
        [&](Violation &Case) {
          return isSurelyOver(Case, Unit) && !mayFollowBounds(Case, Unit);
        },
        Splits);
  // Grid x is ample.
  if (V.What == Violation::Kind::GridAxis ? V.Along == 0
                                          : V.What == Violation::Kind::Cluster)
    return std::nullopt;
  return findCase(
      V, Unit,
      [&](Violation &Case) {
        Case.Grows = findGrowth(Case, Unit);
        return Case.Grows.has_value();
      },
      Splits);
}

static bool staysInView(const ValueDecl &, Occurrence Use,
                        const UserCode &Code) {
  if (!Use.In)
    return false;
  const auto *Call = dyn_cast_if_present<CallExpr>(
      Code.parents(*Use.In).getParentIgnoreParenCasts(
          const_cast<Expr *>(Use.Site)));
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return !Callee || Callee->getBody() || !isUserCode(*Callee);
}

/// Whether an opt-in may hide in code that is not analysed.
static bool escapesFromView(const FunctionDecl &Kernel, const UserCode &Code) {
  return !Kernel.hasBody() || !Code.allReferences(Kernel, staysInView);
}

static SmallVector<Violation, 0> blockLimits(const LaunchInstance &I,
                                             Analyses &Unit) {
  SmallVector<Violation, 0> Limits = {{Violation::Kind::BlockThreads, &I,
                                       I.Threads,
                                       maxThreadsOf(I.Kernel, Unit)}};
  for (Axis A : Axes) {
    Limits.push_back(
        {Violation::Kind::BlockAxis, &I, I.Block[A], MaxBlock[A], A});
    Limits.push_back({Violation::Kind::EmptyBlock, &I, I.Block[A], 0, A});
  }
  return Limits;
}

static SmallVector<Violation, 0> gridLimits(const LaunchInstance &I,
                                            Analyses &Unit) {
  SmallVector<Violation, 0> Limits;
  for (Axis A : Axes)
    Limits.push_back({Violation::Kind::EmptyGrid, &I, I.Grid[A], 0, A});
  for (Axis A : Axes)
    Limits.push_back({Violation::Kind::GridAxis, &I, I.Grid[A], MaxGrid[A], A});
  if (I.IsCooperative) {
    Terms &T = Unit.get<TermPool>();
    const Term *Blocks = I.Grid[0];
    for (const Term *Size : llvm::drop_begin(I.Grid))
      Blocks = T.operation(Operator::Mul, NumberType::wide(), Blocks, Size);
    const double Threads = std::clamp<double>(Scenario().range(I.Threads).Min,
                                              1, MaxThreadsPerBlock);
    Limits.push_back({Violation::Kind::Residency, &I, Blocks,
                      maxResidentBlocks(static_cast<uint64_t>(Threads))});
  }
  if (!I.Cluster->isConstant(1)) {
    const bool IsAllowed =
        !I.Kernel || escapesFromView(*I.Kernel, Unit.get<UserCode>()) ||
        Unit.get<LaunchValues>().mayHaveLargeClusters(I.Kernel) ||
        Scenario().range(I.Cluster).Min > 2 * MaxPortableCluster;
    Limits.push_back({Violation::Kind::Cluster, &I, I.Cluster,
                      (IsAllowed ? 2 : 1) * MaxPortableCluster});
  }
  return Limits;
}

static bool lacksOptIn(Violation &V, const LaunchValues &Values) {
  const RunPoint &Launch = V.Instance->When;
  V.SmallOptIn = nullptr;
  for (const SharedOptIn &OptIn : llvm::concat<const SharedOptIn>(
           Values.optInsFor(V.Instance->Kernel), Values.optInsFor(nullptr))) {
    Scenario Both = V.When;
    if ((OptIn.When.Run == Launch.Run && OptIn.When.Step > Launch.Step) ||
        !Both.assume(OptIn.When.Conditions))
      continue;
    if (Both.range(OptIn.Bytes).Max >= Both.range(V.Value).Min)
      return false;
    V.SmallOptIn = &OptIn;
  }
  return true;
}

static std::optional<Violation> checkRegisters(const LaunchInstance &I, bool,
                                               Analyses &Unit) {
  if (!I.Kernel || runsOnlyOnDevice(*I.Site->In))
    return std::nullopt;
  return findCase(
      {Violation::Kind::Registers, &I, I.Threads, maxThreadsFor(255)}, Unit,
      [&](Violation &V) {
        const double Threads = std::clamp<double>(V.When.range(V.Value).Min, 0,
                                                  MaxThreadsPerBlock);
        // The program may have asked how many threads the kernel can have.
        if (dependsOnDevice(V.When))
          return false;
        V.Detail =
            Unit.get<Registers>().of(*I.Kernel, static_cast<uint64_t>(Threads));
        V.Limit = maxThreadsFor(V.Detail);
        return isSurelyOver(V, Unit);
      });
}

static std::optional<Violation> checkEmptyInput(const LaunchInstance &I, bool,
                                                Analyses &Unit) {
  for (Axis A : Axes)
    if (auto Found = findCase({Violation::Kind::EmptyGrid, &I, I.Grid[A], 0, A},
                              Unit, [&](Violation &V) {
                                V.Grows = findEmptyInput(V, Unit);
                                return V.Grows.has_value();
                              }))
      return Found;
  return std::nullopt;
}

static std::optional<Violation>
checkSharedMemory(const LaunchInstance &I, bool IsStrict, Analyses &Unit) {
  if (I.SharedBytes->isConstant(0))
    return std::nullopt;
  const uint64_t Static =
      I.Kernel ? Unit.get<KernelBodies>().of(*I.Kernel).StaticSharedBytes : 0;
  const auto Candidate = [&](Violation::Kind What, uint64_t Total) {
    return Violation{.What = What,
                     .Instance = &I,
                     .Value = I.SharedBytes,
                     .Limit = Total - std::min(Total, Static),
                     .StaticSharedBytes = Static};
  };
  if (Scenario().range(I.SharedBytes).Max + static_cast<double>(Static) <=
      MaxSharedWithoutOptIn)
    return std::nullopt;

  const auto PassesLimitOf = [&](const SharedMemoryLimit &Target,
                                 unsigned Detail) {
    Violation V =
        Candidate(Violation::Kind::SharedMemory, Target.BytesPerBlock);
    V.Detail = Detail;
    return findCase(V, Unit, [&](Violation &Case) {
      return isSurelyOver(Case, Unit) && !dependsOnDevice(Case.When);
    });
  };
  const BuildFlags &Flags = Unit.get<BuildFlags>();
  if (const auto All =
          sharedMemoryLimits(Flags.architectures(), Flags.runsFrom());
      !All.empty())
    if (auto Found = PassesLimitOf(
            All.back(), Flags.runsFrom() ? 0 : All.back().Architecture))
      return Found;

  const LaunchValues &Values = Unit.get<LaunchValues>();
  if (I.Kernel && !escapesFromView(*I.Kernel, Unit.get<UserCode>()))
    if (auto Found = findCase(Candidate(Violation::Kind::SharedWithoutOptIn,
                                        MaxSharedWithoutOptIn),
                              Unit, [&](Violation &V) {
                                if (isSurelyOver(V, Unit))
                                  return lacksOptIn(V, Values);
                                if (IsStrict &&
                                    Values.optInsFor(I.Kernel).empty() &&
                                    Values.optInsFor(nullptr).empty())
                                  V.Grows = findGrowth(V, Unit);
                                return V.Grows.has_value();
                              }))
      return Found;

  const auto Named = sharedMemoryLimits(Flags.architectures(), std::nullopt);
  return IsStrict && Named.size() > 1
             ? PassesLimitOf(Named.front(), Named.front().Architecture)
             : std::nullopt;
}

namespace {
/// For each function, the launches that only some paths reach.
struct ConditionalLaunches
    : llvm::DenseMap<const FunctionDecl *,
                     SmallVector<const LaunchInstance *, 0>> {
  explicit ConditionalLaunches(Analyses &) {}
};
} // namespace

/// Whether the program launches again when \p Failed fails, and only then.
static bool isRetried(const LaunchInstance &Failed, Analyses &Unit) {
  constexpr unsigned MaxConditions = 16;
  const auto [Known, IsNew] =
      Unit.get<ConditionalLaunches>().try_emplace(Failed.Site->In);
  if (IsNew)
    for (const LaunchSite &Site : Unit.get<LaunchSites>().in(*Failed.Site->In))
      for (const LaunchInstance *Each : Unit.get<LaunchValues>().at(Site))
        if (Each->When.Conditions)
          Known->second.push_back(Each);

  const unsigned Shared =
      Failed.When.Conditions ? Failed.When.Conditions->Length : 0;
  return llvm::any_of(Known->second, [&](const LaunchInstance *Next) {
    Scenario Reached;
    return Next->When.Run == Failed.When.Run &&
           Next->When.Step >= Failed.When.Step &&
           Next->When.Conditions->Length <= Shared + MaxConditions &&
           Reached.assume(Next->When.Conditions) &&
           Reached.range(Failed.Status).isTrue();
  });
}

/// The first limit that one of \p Instances breaks. Of those that grow, it is
/// the one that the smallest input passes.
static std::optional<Violation> findFirst(
    ArrayRef<const LaunchInstance *> Instances,
    SmallVector<Violation, 0> (*LimitsOf)(const LaunchInstance &, Analyses &),
    bool Unbounded, Analyses &Unit) {
  // A benchmark's loops can reach one launch in hundreds of ways, which all
  // have the same branches. Later ones are judged by their whole range.
  static constexpr size_t MaxSplitInstances = 8;
  for (const auto [Index, Instance] : llvm::enumerate(Instances)) {
    std::vector<Violation> All;
    for (Violation &Limit : LimitsOf(*Instance, Unit))
      // Block x and y have the limit of the whole block, which comes first.
      if (All.empty() ||
          (Unbounded &&
           (Limit.What != Violation::Kind::BlockAxis || Limit.Along == 2)))
        if (std::optional<Violation> Found = check(
                std::move(Limit), Unbounded, Index < MaxSplitInstances, Unit))
          All.push_back(std::move(*Found));
    if (All.empty() || isRetried(*Instance, Unit))
      continue;
    llvm::stable_sort(All, [](const Violation &A, const Violation &B) {
      return A.Grows->FailsFrom < B.Grows->FailsFrom;
    });
    All.front().Others.assign(All.begin() + 1, All.end());
    return std::move(All.front());
  }
  return std::nullopt;
}

static void addViolations(ArrayRef<const LaunchInstance *> Instances,
                          bool IsStrict, Analyses &Unit,
                          SmallVector<Violation, 0> &Violations) {
  const auto FindShape = [&](auto LimitsOf) {
    std::optional<Violation> Found =
        findFirst(Instances, LimitsOf, false, Unit);
    return Found || !IsStrict ? Found
                              : findFirst(Instances, LimitsOf, true, Unit);
  };
  const auto FindAny = [&](auto Check,
                           bool Strictly) -> std::optional<Violation> {
    for (const LaunchInstance *Instance : Instances)
      if (std::optional<Violation> Found = Check(*Instance, Strictly, Unit);
          Found && !isRetried(*Instance, Unit))
        return Found;
    return std::nullopt;
  };
  std::optional<Violation> Block = FindShape(blockLimits),
                           Grid = FindShape(gridLimits);
  if (!Block)
    Block = FindAny(checkRegisters, false);
  if (!Block && !Grid && IsStrict)
    Grid = FindAny(checkEmptyInput, true);
  // Shared memory that grows with such a block never gets to its own limit.
  for (const std::optional<Violation> &Found :
       {Block, Grid,
        FindAny(checkSharedMemory, IsStrict && !(Block && Block->Grows))})
    if (Found)
      Violations.push_back(*Found);
}

SmallVector<Violation, 0> findViolations(const LaunchSite &Site, Analyses &Unit,
                                         bool IncludeUnbounded) {
  llvm::MapVector<const CallExpr *, SmallVector<const LaunchInstance *>> ByCall;
  for (const LaunchInstance *Instance : Unit.get<LaunchValues>().at(Site))
    ByCall[Instance->Via].push_back(Instance);
  SmallVector<Violation, 0> Violations;
  for (const auto &Instances : llvm::make_second_range(ByCall))
    addViolations(Instances, IncludeUnbounded, Unit, Violations);
  return Violations;
}

SmallVector<Violation, 0> findAllGrowing(const Violation &Found,
                                         Analyses &Unit) {
  if (Found.isOfSharedMemory())
    return {Found};
  SmallVector<Violation, 0> All;
  for (const LaunchInstance *I :
       Unit.get<LaunchValues>().at(*Found.Instance->Site))
    for (Violation &Limit :
         (Found.isOfBlock() ? blockLimits : gridLimits)(*I, Unit))
      if (std::optional<Violation> V = check(
              std::move(Limit), /*Unbounded=*/true, /*Splits=*/true, Unit))
        All.push_back(std::move(*V));
  return All;
}

SmallVector<Violation, 0> findPossibleViolations(const LaunchSite &Site,
                                                 Analyses &Unit) {
  const auto IsExported = [&](const FunctionDecl *Function) {
    return Exposure::hasOneDefinition(*Function) && !Function->isMain() &&
           !Function->param_empty();
  };
  SmallVector<Violation, 0> All;
  if (llvm::none_of(Unit.get<CallGraph>().callers(Site.In), IsExported))
    return All;

  const LaunchValues &Values = Unit.get<OpenLaunchValues>();
  for (const LaunchInstance *I : Values.at(Site)) {
    SmallVector<Violation, 0> Limits = blockLimits(*I, Unit);
    Limits.append(gridLimits(*I, Unit));
    // A caller that can name the kernel may opt in itself.
    if (I->Kernel && Values.optInsFor(I->Kernel).empty() &&
        Values.optInsFor(nullptr).empty() &&
        !escapesFromView(*I->Kernel, Unit.get<UserCode>()) &&
        Unit.get<Exposure>().of(*I->Kernel) != Exposure::Users::Includers)
      Limits.push_back({Violation::Kind::SharedWithoutOptIn, I, I->SharedBytes,
                        MaxSharedWithoutOptIn});

    for (Violation &Limit : Limits) {
      // Nearly every grid is empty for some size, no size fills grid x, and
      // block x and y have the limit of the whole block.
      if (isAboutEmptiness(Limit) ||
          (Limit.What == Violation::Kind::BlockAxis && Limit.Along != 2) ||
          Limit.Limit == MaxGrid[0] || Limit.What == Violation::Kind::Cluster ||
          !functionBehind(*Limit.Value))
        continue;
      if (std::optional<Violation> V = findCase(
              std::move(Limit), Unit,
              [&](Violation &Case) { return !isCheckedAtRunTime(Case, Unit); },
              /*Splits=*/false))
        All.push_back(std::move(*V));
    }
  }
  return All;
}

} // namespace clang::cutidy
