//===- TypeSwitch.cpp - Switching std types to cuda::std ------------------===//

#include "PlainArrays.h"
#include "TypeSwitch.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

void noteInterfaces(Fix &F, ArrayRef<const NamedDecl *> Declarations,
                    Analyses &Unit) {
  for (const NamedDecl *D : Declarations) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!D->getParentFunctionOrMethod() &&
        !(Function && executionSpaceOf(*Function) == ExecutionSpace::Device) &&
        Unit.get<Exposure>().of(*D) == Exposure::Users::Includers)
      F.changeInterface();
  }
}

/// Whether \p D, of \p Group, changes in its text. Otherwise it is generic, and
/// only follows a template argument.
static bool changesAsWritten(const NamedDecl &D, const TypeGroup &Group) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  if (D.getParentFunctionOrMethod() ||
      !((Function && Function->isTemplateInstantiation()) ||
        (Class && Class->getTemplateInstantiationPattern())))
    return true;
  return llvm::any_of(Group.Spellings, [&](const TypeGroup::Spelling &S) {
    return isWithin(S.Range.getBegin(), D.getSourceRange(),
                    D.getASTContext().getSourceManager());
  });
}

Fix switchToDeviceLibrary(Analyses &Unit, const TypeGroup &Group) {
  Fix F(Unit.getASTContext(), "switch these values to 'cuda::std'",
        {Precondition::Uses, Precondition::Layout, Precondition::Meaning});
  if (const auto &Pin = Group.Pinned)
    F.refuse(Pin->Loc, Pin->Reason + "; copy the value into its "
                                     "'cuda::std' counterpart first");
  else if (Group.Spellings.empty())
    F.refuse({}, "the type is not written in your own code");
  F.shown(Precondition::Uses);
  if (const auto &Cast = Group.Reinterpretation)
    F.assume("the casts do not rely on the alignment or layout of 'std::" +
             Cast->Reason + "'");
  F.shown(Precondition::Layout);
  for (const TypeGroup::Spelling &S : Group.Spellings)
    if (const FunctionDecl *In = outermostFunction(*S.Owner);
        roundsDifferently(S.Name) && (!In || !runsOnlyOnDevice(*In)))
      F.assume("the host may round '" + S.Name +
               "' of a complex number differently");
  F.shown(Precondition::Meaning);

  const auto Changed =
      llvm::filter_to_vector(Group.Declarations, [&](const NamedDecl *D) {
        return changesAsWritten(*D, Group);
      });
  noteInterfaces(F, Changed, Unit);
  if (F.changesInterface() && F.mayProveSafe())
    if (std::optional<Fix> Plain = switchToPlainArrays(Group, Unit))
      return *Plain;

  for (const TypeGroup::Spelling &S : Group.Spellings) {
    // Every expansion of a macro is in the group, so its body may change.
    const CharSourceRange Range = F.whereWritten(S.Range);
    if (F.isRefused())
      break;
    F.replace(Range, deviceName(F, Range.getBegin(), S.Name, S.Header, Unit));
    needAllExpansions(F, Range.getBegin(), Unit);
  }
  for (const NamedDecl *D : Changed)
    needAllUses(F, *D, Unit);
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
