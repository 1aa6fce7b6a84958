//===- OversizedLaunchCheck.cpp - cuda-oversized-launch -------------------===//

#include "Fixes.h"
#include "Messages.h"
#include "OversizedLaunchCheck.h"
#include "cutidy/Analysis/Index/Exposure.h"

namespace clang::cutidy::oversized_launch {

using Kind = Violation::Kind;

Fix firstThatWorks(ArrayRef<llvm::function_ref<Fix()>> Attempts) {
  std::optional<Fix> Best;
  for (const auto &Attempt : Attempts) {
    Fix F = Attempt();
    if (F.isSafe())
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
  Fix InMacro = Attempt(WrittenLaunch(L.Site, L.Unit, /*InMacroBody=*/true));
  if (L.Unit.get<Exposure>().isSharedText(SM.getSpellingLoc(Anchor)))
    InMacro.assume("no other file uses this macro");
  return InMacro.isRefused() ? Here : InMacro;
}

/// A grid that is also rounded down would run after \p R, and silently skip its
/// last elements. That is mended first, while the division is in plain view.
static Repair roundUpBefore(Repair R, const WrittenLaunch &L,
                            const Violation &V, bool IsExchanged) {
  Repair Rounded = roundUpGrid(L, V, IsExchanged);
  return R.Edits.isSafe() && Rounded.Edits.isSafe() &&
                 !Rounded.Edits.edits().empty()
             ? Rounded
             : R;
}

static Repair repairBlock(const WrittenLaunch &L, const Violation &V) {
  std::optional<Fix> Exchange = exchangeOperands(L, V);
  if (Exchange && !Exchange->isRefused())
    return roundUpBefore({*Exchange}, L, V, /*IsExchanged=*/true);
  if (std::optional<Fix> Retuned = retuneConstant(L))
    return {*Retuned};
  return {hereOrInMacro(L, splitBlock)};
}

static Repair repairShape(const WrittenLaunch &L, const Violation &V) {
  if (V.What == Kind::EmptyBlock || V.What == Kind::EmptyGrid)
    return fillEmpty(L, V);
  Repair R = V.isOfBlock()
                 ? repairBlock(L, V)
                 : Repair{hereOrInMacro(L, [&](const WrittenLaunch &Text) {
                     return spreadGrid(Text, V.Along);
                   })};
  return roundUpBefore(std::move(R), L, V, /*IsExchanged=*/false);
}

static Fix repairSharedMemory(const WrittenLaunch &L, const Violation &V) {
  if (V.What == Kind::SharedWithoutOptIn)
    return hereOrInMacro(
        L, [&](const WrittenLaunch &Text) { return addOptIn(Text, V); });
  Fix F(L.Unit.getASTContext(), "use less shared memory");
  F.refuse(L.Site.Call->getBeginLoc(),
           "no setting raises this limit; work on smaller tiles, or keep the "
           "data in global memory");
  return F;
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
  std::vector<Fix::Edit> editsIn(const FunctionDecl &Kernel,
                                 const Fix &F) const;
  bool conflicts(const WrittenLaunch &L, const Repair &R) const;

  Analyses &Unit;
  llvm::DenseMap<const LaunchSite *, std::shared_ptr<Fix>> BySite;
  /// By the place of the kernel's body, which instantiations share.
  llvm::DenseMap<SourceLocation, std::vector<Fix::Edit>> ByKernel;
};

} // namespace

std::vector<Fix::Edit> Coordinator::editsIn(const FunctionDecl &Kernel,
                                            const Fix &F) const {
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
                  Earlier->second != editsIn(*Kernel, R.Edits);
         });
}

Fix Coordinator::fixFor(const WrittenLaunch &L, const Violation &V) {
  if (const std::shared_ptr<Fix> Shared = BySite.lookup(&L.Site))
    return *Shared;
  Repair R = repairShape(L, V);
  if (conflicts(L, R))
    R.Edits.refuse(
        L.Site.Call->getBeginLoc(),
        "this depends on how a related launch is fixed; fix that one first");
  if (!R.Edits.isSafe())
    return R.Edits;

  const auto Shared = std::make_shared<Fix>(R.Edits);
  for (const LaunchSite *Site :
       llvm::concat<const LaunchSite *const>(L.sites(), R.Affected))
    BySite[Site] = Shared;
  for (const FunctionDecl *Kernel : L.kernels())
    if (Kernel && Kernel->getBody())
      ByKernel[Kernel->getBody()->getBeginLoc()] = editsIn(*Kernel, R.Edits);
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

void OversizedLaunchCheck::checkUnit(CheckedUnit &Unit) {
  Unit.get<StateLog>().IsOn = PrintState;
  Coordinator Shapes(Unit);
  for (const LaunchSite &Site : Unit.get<LaunchSites>().all()) {
    const SmallVector<Violation, 0> Violations =
        findViolations(Site, Unit, StrictMode);
    if (Violations.empty())
      continue;
    const WrittenLaunch L(Site, Unit);
    for (const Violation &V : Violations) {
      Finding &Found = report(V, Unit);
      if (V.isOfSharedMemory())
        Found.offer(repairSharedMemory(L, V));
      else if (&V == Violations.begin())
        Found.offer(Shapes.fixFor(L, V));
      else
        Found.note(Site.Call->getBeginLoc(),
                   "the right grid depends on the block, so fix that first");
    }
  }
}

} // namespace clang::cutidy::oversized_launch
