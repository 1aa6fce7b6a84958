//===- HostCallCheck.cpp - cuda-host-call ---------------------------------===//

#include "../Shared/TypeSwitch.h"
#include "Advice.h"
#include "Causes.h"
#include "Chains.h"
#include "FunctionParameters.h"
#include "Grouping.h"
#include "HostCallCheck.h"
#include "Mending.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Trace/Misuses.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "clang/AST/ASTLambda.h"

namespace clang::cutidy::host_call {
static Fix mend(const Fault &F, Chains &Unannotated, CheckedUnit &Unit) {
  const FunctionDecl *Callee = unannotatedCallee(F);
  return Callee ? Unannotated.annotate(*Callee) : mendInPlace(F, Unit);
}

/// `constexpr` looks as if it were enough, and for Clang it is.
static bool needsRelaxedConstexpr(const Use &U, CheckedUnit &Unit) {
  return U.What == Use::Kind::Call && isConstexprForNvcc(*U.function()) &&
         !isLambdaCallOperator(U.function()) &&
         !Unit.get<BuildFlags>().hasRelaxedConstexpr();
}

static Finding &report(const FaultGroup &G, const Chains &Unannotated,
                       CheckedUnit &Unit) {
  const Fault &F = *G.Lead;
  const DeviceCode &Device = Unit.get<DeviceCode>();
  const FunctionDecl *Callee = unannotatedCallee(F);
  const SmallVector<const Fault *> Path =
      Callee ? Unannotated.pathToBottom(*Callee) : SmallVector<const Fault *>();

  std::string Message = Device.contains(*F.In)
                            ? "device code " + describe(F)
                            : quotedName(*F.Top.Target) +
                                  " launches a kernel that " +
                                  describe(F.bottom());
  // The path may also go through a function that only shares the annotation.
  if (!Path.empty() && llvm::all_of(Path, [&](const Fault *Step) {
        return Device.contains(*Step->In);
      }))
    Message += (Path.size() > 1 ? ", which in the end " : ", which ") +
               describe(Path.back()->bottom());

  Finding &Found = Unit.report(F.Top.Loc, Message);
  Found.noteCallPath(Device, *F.In);
  if (Callee && !F.Below.empty())
    Found.note(Callee->getLocation(),
               quotedName(*Callee) + " is declared here");
  for (const Fault *Step : Path)
    Found.note(Step->Top.Loc, quotedName(*Step->In) + " " + describe(*Step));
  if (Path.empty() && !G.Mending.isRefused() &&
      needsRelaxedConstexpr(F.bottom(), Unit))
    Found.note(F.Top.Loc, "without '--expt-relaxed-constexpr', nvcc keeps a "
                          "constexpr function on the host");
  return Found.offer(G.Mending);
}

/// A call that nvcc takes, and that links only if the build suits it.
static void reportCallsToOtherFiles(CheckedUnit &Unit) {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  for (const FunctionDecl *In : Device.functions())
    for (const Use &U : Unit.get<Uses>().in(*In))
      if (const FunctionDecl *Callee = U.function();
          Callee && !U.NeverRuns && !Callee->isDefined() &&
          isUserCode(*Callee) && !Callee->isPureVirtual() &&
          Exposure::hasOneDefinition(*Callee) && !isKernel(*Callee) &&
          isDeviceCallable(*Callee, Unit.get<BuildFlags>()))
        Unit.report(U.Loc, "device code calls " + quotedName(*Callee) +
                               ", which the build cannot link it to")
            .stand({Standing::IfUnlinked,
                    {symbolOf(*Callee)},
                    wordFor(*Callee).str()})
            .noteCallPath(Device, *In);
}

/// Works out the annotations that device code in other files would need, or
/// that the user has asked for.
static void offerEntries(Chains &Unannotated, Causes &Blocked,
                         CheckedUnit &Unit) {
  const OtherParses &Others = Unit.get<OtherParses>();
  for (const FunctionDecl *Entry : Others.Entries) {
    if (!Unannotated.needsAnnotation(*Entry))
      continue;
    const Fix F = Unannotated.annotate(*Entry);
    const bool IsBlocked =
        F.isRefused() && F.refusal()->Reason != WaitingReason;
    const std::string Name = quotedName(*Entry);
    const auto Report = [&]() -> Finding & {
      return Unit
          .report(Entry->getLocation(),
                  !Others.AreRequested
                      ? "another file's device code may call " + Name
                      : Name + (IsBlocked
                                    ? " cannot run on the device"
                                    : " can be made callable on the device"))
          .stand({Standing::Entry, {symbolOf(*Entry)}})
          .offer(F);
    };
    if (IsBlocked && Others.AreRequested)
      Blocked.add(*Entry, Entry->getLocation(), *F.refusal(), nullptr, Entry,
                  Report);
    else
      Report();
  }
}

/// Such an object compiles without a word, and holds addresses of the host's.
static void reportObjectsOfHost(CheckedUnit &Unit) {
  const auto IsOfDynamicClass = [](const FunctionDecl *Function) {
    return anyStmt(*Function, [](const Stmt &S) {
      const auto *Method = dyn_cast_if_present<CXXMethodDecl>(calleeOf(S));
      const auto *Cast = dyn_cast<CastExpr>(&S);
      return (Method && Method->isVirtual()) ||
             (Cast && llvm::any_of(Cast->path(),
                                   std::mem_fn(&CXXBaseSpecifier::isVirtual)));
    });
  };
  if (llvm::none_of(Unit.get<DeviceCode>().functions(), IsOfDynamicClass))
    return;
  for (const trace::Misuse &M : Unit.get<Misuses>().all())
    if (M.What == trace::Misuse::DeviceAccess &&
        M.Of.Where == trace::Home::VirtualTable)
      Unit.report(M.Loc, "device code uses the virtual table of a " +
                             quotedName(*cast<CXXConstructExpr>(M.Of.Site.Site)
                                             ->getConstructor()) +
                             " that the host built")
          .note(M.Of.Loc, "it is built here")
          .note(M.Launch.Site->getBeginLoc(),
                quotedName(*M.Kernel) + " gets it here")
          .offer(Fix::refused(
              Unit.getASTContext(), M.Of.Loc,
              "the table is in the host's memory; construct the object in a "
              "kernel, or do without virtual functions and bases"));
}

void HostCallCheck::checkUnit(CheckedUnit &Unit) {
  reportTypeSwitches(Unit, [](const LibraryType &) { return true; });
  reportFunctionParameters(Unit);
  reportObjectsOfHost(Unit);
  const OtherParses &Others = Unit.get<OtherParses>();
  if (Others.AreJoined)
    reportCallsToOtherFiles(Unit);
  if (Unit.unclaimedFaults().empty() && Others.Entries.empty())
    return;
  Chains Unannotated(Unit);
  Grouping Groups(Unit);
  for (const Fault &F : Unit.unclaimedFaults()) {
    if (!Unannotated.holds(F))
      Groups.add(F, mend(F, Unannotated, Unit));
    Unit.claim(F);
  }
  Causes Blocked(Unannotated, Unit.getASTContext().getSourceManager());
  for (const FaultGroup &G : Groups.take()) {
    const auto Report = [&]() -> Finding & {
      return report(G, Unannotated, Unit);
    };
    if (const auto &Refusal = G.Mending.refusal())
      Blocked.add(*G.Lead->In, G.Lead->Top.Loc, *Refusal, G.Lead,
                  unannotatedCallee(*G.Lead), Report);
    else
      Report();
  }
  offerEntries(Unannotated, Blocked, Unit);
  Blocked.finish();
}

} // namespace clang::cutidy::host_call
