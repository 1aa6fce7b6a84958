//===- OversizedLaunchCheck.cpp - cuda-oversized-launch -------------------===//

#include "Fixes.h"
#include "Messages.h"
#include "OversizedLaunchCheck.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Edit/UnseenCode.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::oversized_launch {

using Kind = Violation::Kind;

Fix firstThatWorks(ArrayRef<llvm::function_ref<Fix()>> Attempts) {
  std::optional<Fix> Best;
  for (const auto &Attempt : Attempts) {
    Fix F = Attempt();
    if (F.mayProveSafe())
      return F;
    if (!Best || Best->isRefused())
      Best = std::move(F);
  }
  return *Best;
}

/// Runs \p Attempt on the launch where it stands, and then on the body of the
/// macro that it comes from.
static Fix
hereOrInMacro(const WrittenLaunch &L,
              llvm::function_ref<Fix(const WrittenLaunch &)> Attempt) {
  const SourceManager &SM = L.Unit.getASTContext().getSourceManager();
  const SourceLocation Anchor = L.Site.Call->getRParenLoc();
  Fix Here = Attempt(L);
  if (!Here.isRefused() || !SM.isMacroBodyExpansion(Anchor) || L.Site.Config)
    return Here;
  Fix InMacro =
      Attempt(WrittenLaunch(L.Site, L.Values, L.Unit, /*InMacroBody=*/true));
  needAllExpansions(InMacro, Anchor, L.Unit);
  return InMacro.isRefused() ? Here : InMacro;
}

/// A grid that is also rounded down would run after \p R, and silently skip its
/// last elements. That is mended first, while the division is in plain view.
static Repair roundUpBefore(Repair R, const WrittenLaunch &L,
                            const Violation &V, bool IsExchanged) {
  Repair Rounded = roundUpGrid(L, V, IsExchanged);
  return R.Edits.mayProveSafe() && Rounded.Edits.mayProveSafe() &&
                 !Rounded.Edits.edits().empty()
             ? Rounded
             : R;
}

/// The edits of \p F to \p Kernel and to what it calls.
static std::vector<Fix::Edit> editsIn(const FunctionDecl &Kernel, const Fix &F,
                                      Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  std::vector<Fix::Edit> Edits;
  llvm::copy_if(F.edits(), std::back_inserter(Edits), [&](const Fix::Edit &E) {
    return llvm::any_of(
        Unit.get<KernelBodies>().of(Kernel).Functions,
        [&](const FunctionDecl *Function) {
          const CharSourceRange Body =
              SM.getExpansionRange(Function->getBody()->getSourceRange());
          return SM.isPointWithin(E.Range.getBegin(), Body.getBegin(),
                                  Body.getEnd());
        });
  });
  return Edits;
}

static Repair repairBlock(const WrittenLaunch &L, const Violation &V) {
  std::optional<Fix> Exchange = exchangeOperands(L, V);
  if (Exchange && !Exchange->isRefused())
    return roundUpBefore({*Exchange}, L, V, /*IsExchanged=*/true);
  if (std::optional<Fix> Retuned = retuneConstant(L))
    return {*Retuned};
  Fix Split = hereOrInMacro(L, splitBlock);
  // No run can show who else launches a library's kernel.
  if (llvm::any_of(L.kernels(), [&](const FunctionDecl *Kernel) {
        return Kernel && Kernel->getBody() &&
               L.Unit.get<Exposure>().isExported(*Kernel) &&
               !editsIn(*Kernel, Split, L.Unit).empty();
      }))
    if (std::optional<Fix> Divided = divideBlockWherePossible(L, V);
        Divided && Divided->mayProveSafe())
      return {*Divided};
  return {Split};
}

static Repair repairShape(const WrittenLaunch &L, const Violation &V) {
  if (V.What == Kind::EmptyBlock || V.What == Kind::EmptyGrid)
    return fillEmpty(L, V);
  if (std::optional<Fix> Skip = skipWhenWrapping(L, V))
    return {*Skip};
  Repair R = V.isOfBlock()
                 ? repairBlock(L, V)
                 : Repair{hereOrInMacro(L, [&](const WrittenLaunch &Text) {
                     return spreadGrid(Text, V.Along);
                   })};
  return roundUpBefore(std::move(R), L, V, /*IsExchanged=*/false);
}

/// Notes what \p F has taken from the kernels of \p L.
static void needKernels(Fix &F, const WrittenLaunch &L, const Violation &V) {
  for (const FunctionDecl *Kernel : L.kernels()) {
    if (!Kernel || !Kernel->getBody())
      continue;
    for (const FunctionDecl *Function :
         L.Unit.get<KernelBodies>().of(*Kernel).Functions)
      needWholeBody(F, *Function, L.Unit);
    if (const StringRef Bounds =
            L.Unit.get<OtherBuilds>().settingIn(launchBoundsOf(*Kernel));
        !Bounds.empty() && V.isOfBlock())
      F.assume("'" + Bounds + "' has the same value in every build");
    if (!editsIn(*Kernel, F, L.Unit).empty())
      needAllUses(F, *Kernel, L.Unit);
  }
}

/// Notes that \p F suits only the calls that are in view, and the present
/// values of the settings in \p Open.
static void needPresentValues(Fix &F, const WrittenLaunch &Open) {
  for (const FunctionDecl *Caller :
       Open.Unit.get<CallGraph>().callers(Open.Site.In)) {
    needWholeBody(F, *Caller, Open.Unit);
    if (!Caller->isMain())
      needAllUses(F, *Caller, Open.Unit);
  }
  for (const LaunchInstance *I : Open.instances()) {
    SmallVector<const Term *> Values = I->shape();
    Values.append(I->Arguments);
    for (const Term *Unknown : symbolsOf(Values))
      if (Unknown->From == Source::Build)
        F.assume("'" + Unknown->Name + "' has the same value in every build");
  }
}

/// A fix for every caller and every build, or else one for those in view.
static Repair repairLaunch(const WrittenLaunch &Open, const Violation &V) {
  Repair General = repairShape(Open, V);
  needKernels(General.Edits, Open, V);
  if (General.Edits.mayProveSafe())
    return General;

  const WrittenLaunch Known(Open.Site, Open.Unit.get<LaunchValues>(),
                            Open.Unit);
  if (!llvm::is_contained(Known.instances(), V.Instance))
    return General;
  Repair Special = repairShape(Known, V);
  needKernels(Special.Edits, Known, V);
  needPresentValues(Special.Edits, Open);
  return Special.Edits.mayProveSafe() || General.Edits.isRefused() ? Special
                                                                   : General;
}

/// The fix for \p V if it leaves the grid and the block as they are.
static std::optional<Fix> repairResources(const WrittenLaunch &L,
                                          const Violation &V) {
  const auto Refuse = [&](StringRef Reason) {
    return Fix::refused(L.Unit.getASTContext(), L.Site.Call->getBeginLoc(),
                        Reason);
  };
  switch (V.What) {
  case Kind::BlockAxis:
    // This side grows and the whole block does not, so another ends up empty.
    if (!V.Grows || V.Along == 2)
      return std::nullopt;
    return Refuse("another side of the block shrinks as this one grows; use a "
                  "fixed block, and give the kernel a stride loop");
  case Kind::SharedWithoutOptIn:
    return hereOrInMacro(
        L, [&](const WrittenLaunch &Text) { return addOptIn(Text, V); });
  case Kind::SharedMemory:
    return Refuse("no setting raises this limit; work on smaller tiles, or "
                  "keep the data in global memory");
  case Kind::Registers:
    return addLaunchBounds(L);
  case Kind::Residency:
    return Refuse(
        "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and "
        "let each block loop over its share");
  case Kind::Cluster:
    return V.Limit == MaxPortableCluster
               ? allowLargeClusters(L)
               : Refuse("no setting raises this limit; use smaller clusters");
  default:
    return std::nullopt;
  }
}

namespace {

/// Each fix is worked out for the code as it stands. Two that reshape the same
/// launch or kernel in different ways do not add up, even if their text does
/// not overlap, so the later one has to wait.
class Coordinator {
public:
  explicit Coordinator(Analyses &Unit) : Unit(Unit) {}

  Fix fixFor(const WrittenLaunch &L, const Violation &V);

private:
  bool conflicts(const WrittenLaunch &L, const Repair &R) const;

  Analyses &Unit;
  llvm::DenseMap<const LaunchSite *, std::shared_ptr<Fix>> BySite;
  /// By the place of the kernel's body, which instantiations share.
  llvm::DenseMap<SourceLocation, std::vector<Fix::Edit>> ByKernel;
};

} // namespace

bool Coordinator::conflicts(const WrittenLaunch &L, const Repair &R) const {
  return llvm::any_of(
             R.Affected,
             [&](const LaunchSite *Site) { return BySite.contains(Site); }) ||
         llvm::any_of(L.kernels(), [&](const FunctionDecl *Kernel) {
           const auto Earlier =
               Kernel && Kernel->getBody()
                   ? ByKernel.find(Kernel->getBody()->getBeginLoc())
                   : ByKernel.end();
           return Earlier != ByKernel.end() &&
                  Earlier->second != editsIn(*Kernel, R.Edits, Unit);
         });
}

Fix Coordinator::fixFor(const WrittenLaunch &L, const Violation &V) {
  if (const std::shared_ptr<Fix> Shared = BySite.lookup(&L.Site))
    return *Shared;
  Repair R = repairLaunch(L, V);
  if (Unit.get<SpentBudgets>().Functions.contains(L.Site.In))
    R.Edits.assume("the part of " + quotedName(*L.Site.In) +
                   " that is too large to follow has no bearing on it");
  if (conflicts(L, R))
    R.Edits.refuse(
        L.Site.Call->getBeginLoc(),
        "this depends on how a related launch is fixed; fix that one first");
  if (!R.Edits.mayProveSafe())
    return R.Edits;

  const auto Shared = std::make_shared<Fix>(R.Edits);
  for (const LaunchSite *Site :
       llvm::concat<const LaunchSite *const>(L.sites(), R.Affected))
    BySite[Site] = Shared;
  for (const FunctionDecl *Kernel : L.kernels())
    if (Kernel && Kernel->getBody())
      ByKernel[Kernel->getBody()->getBeginLoc()] =
          editsIn(*Kernel, R.Edits, Unit);
  return R.Edits;
}

OversizedLaunchCheck::OversizedLaunchCheck(const CheckSetup &Setup)
    : CudaCheck(Setup), StrictMode(Options.get("StrictMode", false)),
      PrintState(Options.get("PrintState", false)) {}

void OversizedLaunchCheck::storeOptions(
    tidy::ClangTidyOptions::OptionMap &Opts) {
  Options.store(Opts, "StrictMode", StrictMode);
  Options.store(Opts, "PrintState", PrintState);
}

static SizeLimit limitOf(const Violation &V) {
  return {Formula::of({{"", V.Value}}, V.Instance->When.Conditions), V.Limit};
}

static Standing standingOf(const Violation &V, Analyses &Unit) {
  if (runsOnlyOnDevice(*V.Instance->Site->In))
    return {Standing::OfDevice};
  if (!V.Grows || V.What == Kind::EmptyGrid ||
      !Unit.get<OtherParses>().AreJoined)
    return {Standing::OfHost};
  Standing Result = {Standing::UnlessBounded};
  for (const Violation &Each : findAllGrowing(V, Unit)) {
    const FunctionDecl *Launcher = functionBehind(*Each.Value);
    if (!Launcher || !Unit.get<CallGraph>().isOnlyCalledByName(*Launcher))
      return {Standing::OfHost};
    Result.Limits.push_back(limitOf(Each));
  }
  return Result;
}

void OversizedLaunchCheck::checkUnit(CheckedUnit &Unit) {
  const OtherParses &Others = Unit.get<OtherParses>();
  if (!Others.Entries.empty())
    return;
  {
    const llvm::SaveAndRestore Logged(Unit.get<StateLog>().IsOn, PrintState);
    Unit.get<LaunchValues>();
  }

  Coordinator Shapes(Unit);
  const auto Offer = [&](Finding &Found, const Violation &V,
                         Coordinator *With) {
    const LaunchSite &Site = *V.Instance->Site;
    const WrittenLaunch L(Site, Unit.get<OpenLaunchValues>(), Unit);
    if (std::optional<Fix> Other = repairResources(L, V))
      Found.offer(std::move(*Other));
    else if (With)
      Found.offer(With->fixFor(L, V));
    else
      Found.note(Site.Call->getBeginLoc(),
                 "the right grid depends on the block, so fix that first");
  };

  SmallVector<const LaunchSite *> Sound;
  for (const LaunchSite &Site : Unit.get<LaunchSites>().all()) {
    const SmallVector<Violation, 0> Violations =
        findViolations(Site, Unit, StrictMode);
    for (const Violation &V : Violations)
      Offer(report(V, Unit).stand(standingOf(V, Unit)), V,
            &V == Violations.begin() ||
                    Violations.front().What == Kind::Registers
                ? &Shapes
                : nullptr);
    if (Violations.empty() && Others.AreJoined && !runsOnlyOnDevice(*Site.In))
      Sound.push_back(&Site);
  }

  for (const LaunchSite &Site : Unit.get<LaunchSites>().readOnly())
    for (const Violation &V : findViolations(Site, Unit, StrictMode))
      report(V, Unit)
          .stand({Standing::OfHost})
          .offer(Fix::refused(
              Unit.getASTContext(),
              (V.Instance->Via ? V.Instance->Via : Site.Call)->getBeginLoc(),
              V.Instance->Via
                  ? "the launch is in a library; pass it other sizes"
                  : "launches through the driver or a graph are not rewritten; "
                    "change the sizes, and the kernel to match"));

  // These may never be reported, so their fixes must not hold up any other.
  for (const LaunchSite *Site : Sound)
    for (const Violation &V : findPossibleViolations(*Site, Unit)) {
      Coordinator Before = Shapes;
      Offer(reportPossible(V, Unit).stand(
                {.What = StrictMode && V.What == Kind::GridAxis
                             ? Standing::IfMayExceed
                             : Standing::IfExceeded,
                 .Limits = {limitOf(V)}}),
            V, &Before);
    }
}

} // namespace clang::cutidy::oversized_launch
