//===- TypeSwitch.cpp - Switching std types to cuda::std ------------------===//

#include "TypeSwitch.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

void assumeNoOtherUsers(Fix &F, const Decl &D, SourceLocation Loc,
                        Analyses &Unit) {
  if (!mayBePlainCxx(Loc, Unit))
    return;
  const SourceManager &SM = F.source().getSourceManager();
  const Decl *Interface = &D;
  if (isa<ParmVarDecl>(D) && isa<FunctionDecl>(D.getDeclContext()))
    Interface = cast<FunctionDecl>(D.getDeclContext());
  if (Interface->getParentFunctionOrMethod())
    return;

  if (const auto *Function = dyn_cast<FunctionDecl>(Interface)) {
    const Stmt *Body = Function->getBody();
    if (executionSpaceOf(*Function) == ExecutionSpace::Device ||
        (Body && SM.isPointWithin(Loc, Body->getBeginLoc(), Body->getEndLoc())))
      return;
  }
  F.assume("no plain C++ file includes the changed header");
}

Fix switchToDeviceLibrary(Analyses &Unit, const TypeGroup &Group) {
  Fix F(Unit.getASTContext(), "switch these values to 'cuda::std'");
  if (const auto &Pin = Group.Pinned)
    F.refuse(Pin->Loc, Pin->Reason + "; copy the value into its "
                                     "'cuda::std' counterpart first");
  else if (Group.Spellings.empty())
    F.refuse({}, "the type is not written in your own code");
  if (const auto &Cast = Group.Reinterpretation)
    F.assume("the casts do not rely on the alignment or layout of 'std::" +
             Cast->Reason + "'");

  for (const TypeGroup::Spelling &S : Group.Spellings) {
    // Every expansion of a macro is in the group, so its body may change.
    const CharSourceRange Range = F.whereWritten(S.Range);
    if (F.isRefused())
      break;
    F.replace(Range, deviceName(F, Range.getBegin(), S.Name, S.Header, Unit));
    assumeNoOtherUsers(F, *S.Owner, S.Range.getBegin(), Unit);
  }
  return F;
}

void reportTypeSwitches(
    CheckedUnit &Unit, llvm::function_ref<bool(const LibraryType &)> IsWanted) {
  llvm::DenseSet<const TypeGroup *> Reported;
  for (const Fault &F : Unit.unclaimedFaults()) {
    // Most files have no such fault, and need not pay for the analysis.
    const Use *Served = libraryTypeUse(F);
    if (!Served)
      continue;
    const auto Remedy = Unit.get<TypeGroups>().remedyFor(F);
    if (!Remedy || !IsWanted(*Remedy->Type))
      continue;
    Unit.claim(F);
    if (!Reported.insert(Remedy->Group).second)
      continue;
    Unit.report(F.Top.Loc,
                "'std::" + Remedy->Type->Name + "' is used in device code, " +
                    "which cannot reach " + quotedName(*Served->Target))
        .noteCallPath(Unit.get<DeviceCode>(), *F.In)
        .offer(switchToDeviceLibrary(Unit, *Remedy->Group));
  }
}

} // namespace clang::cutidy
