//===- DeviceThrowCheck.cpp - cuda-device-throw ---------------------------===//

#include "../Shared/Accessors.h"
#include "../Shared/Coverage.h"
#include "../Shared/DeviceRules.h"
#include "../Shared/Traps.h"
#include "DeviceThrowCheck.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Matchers.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::device_throw {

namespace {

class ThrowReporter {
public:
  explicit ThrowReporter(CheckedUnit &Unit)
      : Unit(Unit), Device(Unit.get<DeviceCode>()),
        Throws(Unit.get<Exceptions>()), Mender(Unit.get<Traps>()) {}

  void run();

private:
  bool isOpen(const Stmt &Site, const FunctionDecl &Function) const;
  void reportSite(const Traps::Site &S, const FunctionDecl &Function);
  void reportTry(const CXXTryStmt &Try, const FunctionDecl &Function);
  void reportLibraryCall(const Fault &F);
  void bringToDevice(Fix &F, const FunctionDecl &Function);
  void report(SourceLocation Loc, const Twine &Message,
              const FunctionDecl &Function, Fix F);

  CheckedUnit &Unit;
  const DeviceCode &Device;
  Exceptions &Throws;
  Traps &Mender;
  /// The host functions whose callers need no finding of their own.
  llvm::DenseSet<const FunctionDecl *> Entered;
};

} // namespace

/// Whether \p Site is a fault that no earlier check has accounted for.
bool ThrowReporter::isOpen(const Stmt &Site,
                           const FunctionDecl &Function) const {
  bool IsFault = false;
  for (const Fault &F : Device.faultsIn(Function)) {
    if (F.Top.Site == &Site && Unit.isClaimed(F))
      return false;
    IsFault |= isWithin(F.Top.Loc, Site.getSourceRange(),
                        Unit.getASTContext().getSourceManager());
  }
  if (!isa<CXXTryStmt>(Site) && Mender.isSettled(Function))
    return false;
  // throw std::out_of_range("index");
  // try { ... } catch (...) { ... }
  using namespace matchers;
  return IsFault || (isMarkedForDevice(Function) &&
                     matchNode(stmt(anyOf(cxxThrowExpr(), cxxTryStmt())), &Site,
                               Unit.getASTContext()));
}

void ThrowReporter::bringToDevice(Fix &F, const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (F.isRefused()) {
    Entered.insert(&Function);
  } else if (!isDeviceCallable(Function, Unit.get<BuildFlags>()) &&
             !(Method && Method->isVirtual()) &&
             Mender.isOtherwisePortable(Function)) {
    checkDeviceRules(F, Function, Unit);
    addHostDevice(F, Function, Unit);
    Entered.insert(&Function);
  }
}

void ThrowReporter::report(SourceLocation Loc, const Twine &Message,
                           const FunctionDecl &Function, Fix F) {
  Finding &Found = Unit.report(Loc, Message);
  if (Device.contains(Function))
    Found.noteCallPath(Device, Function);
  else
    Found.note(Function.getLocation(),
               "nvcc compiles " + quotedName(Function) +
                   " for the device even though no kernel here calls it");
  Found.offer(std::move(F));
}

void ThrowReporter::reportSite(const Traps::Site &S,
                               const FunctionDecl &Function) {
  // The finding for the try block speaks for all that it catches.
  if (Throws.recoveryFrom(S.E->getBeginLoc(), Function)) {
    Entered.insert(&Function);
    return;
  }
  Fix F(Unit.getASTContext(), "trap on the device",
        {Precondition::Effects, Precondition::Device});
  Mender.mend(F, S, Function);
  F.shown(Precondition::Effects);
  bringToDevice(F, Function);
  F.shown(Precondition::Device);
  const auto *Call = dyn_cast<CallExpr>(S.E);
  report(S.E->getExprLoc(),
         Call ? "device code calls " + quotedName(*Call->getDirectCallee()) +
                    (S.AlwaysFails ? ", which throws" : ", which may throw")
              : "device code cannot throw an exception",
         Function, std::move(F));
}

void ThrowReporter::reportTry(const CXXTryStmt &Try,
                              const FunctionDecl &Function) {
  Fix F(Unit.getASTContext(), "keep the handlers for the host",
        {Precondition::Effects});
  Mender.mend(F, Try, Function);
  F.shown(Precondition::Effects);
  if (F.isRefused())
    Entered.insert(&Function);
  report(Try.getTryLoc(), "device code cannot catch an exception", Function,
         std::move(F));
}

void ThrowReporter::reportLibraryCall(const Fault &Cause) {
  if (Throws.recoveryFrom(Cause.Top.Loc, *Cause.In))
    return;
  Fix F(Unit.getASTContext(), "check the access, and trap on the device",
        {Precondition::Meaning});
  checkAccess(F, Cause.Top, Unit);
  F.shown(Precondition::Meaning);
  report(Cause.Top.Loc,
         "device code calls " + quotedName(*Cause.Top.Target) +
             ", which may throw; nvcc drops the check without a word",
         *Cause.In, std::move(F));
}

void ThrowReporter::run() {
  SmallVector<std::pair<const FunctionDecl *, Traps::Site>> Sites;
  SmallVector<std::pair<const FunctionDecl *, const CXXTryStmt *>> Tries;
  Coverage Covered(Unit);
  for (const FunctionDecl *Function : Throws.compiledForDevice()) {
    if (!Throws.rejectsExceptionsIn(*Function))
      continue;
    for (const Traps::Site &S : Mender.sitesIn(*Function))
      if (isOpen(*S.E, *Function)) {
        Sites.emplace_back(Function, S);
        Covered.drop(*Function, S.Range);
      }
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (U.What == Use::Kind::Try && isOpen(*U.Site, *Function)) {
        Tries.emplace_back(Function, cast<CXXTryStmt>(U.Site));
        Covered.drop(*Function, U.Loc);
      }
  }

  const llvm::DenseSet<const FunctionDecl *> Unreached = Covered.claim();
  for (const auto &[Function, S] : Sites)
    if (!Unreached.contains(Function))
      reportSite(S, *Function);
  for (const auto &[Function, Try] : Tries)
    if (!Unreached.contains(Function))
      reportTry(*Try, *Function);

  for (const Fault &F : Unit.unclaimedFaults()) {
    if (F.Top.What != Use::Kind::Call)
      continue;
    if (Entered.contains(&definitionOf(*F.Top.function()))) {
      Unit.claim(F);
    } else if (onlyThrows(F, Device)) {
      reportLibraryCall(F);
      claimUse(F, Unit);
    }
  }
}

void DeviceThrowCheck::checkUnit(CheckedUnit &Unit) {
  ThrowReporter(Unit).run();
}

} // namespace clang::cutidy::device_throw
