//===- FamilyFix.cpp - The fix for a family of constructors ---------------===//

#include "../Shared/DeviceRules.h"
#include "../Shared/Traps.h"
#include "CallSites.h"
#include "FamilyFix.h"
#include "Twin.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Exceptions/FailingCheck.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::throwing_constructor {

namespace {

class FamilyFixer {
public:
  FamilyFixer(const ConstructorFamily &Related, Tags &Tagging, OnFailure Action,
              CheckedUnit &Unit)
      : Related(Related), Tagging(Tagging), Action(Action), Unit(Unit),
        Context(Unit.getASTContext()), Sites(Unit.get<Constructions>()),
        Mender(Unit.get<Traps>()) {}

  FamilyFix run();

private:
  void findObstacles(Fix &F);
  void findHostResources(Fix &F, const CXXConstructorDecl &Constructor);
  bool isHostResource(const Fault &F) const;
  Fix withTwins();
  void addTwinOf(Fix &F, const CXXConstructorDecl &Written,
                 const ConstructorFamily::Member &M);
  void redirectCalls(Fix &F);
  void redirect(Fix &F, Fix &Draft, const ConstructorCall &Site);
  Fix withTraps();

  const ConstructorFamily &Related;
  Tags &Tagging;
  OnFailure Action;
  CheckedUnit &Unit;
  ASTContext &Context;
  const Constructions &Sites;
  Traps &Mender;
};

} // namespace

static bool ownsHostMemory(const CXXRecordDecl *Class) {
  return Class && isInHostStandardLibrary(*Class) && Class->hasDefinition() &&
         !Class->hasTrivialDestructor();
}

static void refuseHostResource(Fix &F, SourceLocation Loc,
                               const NamedDecl &Resource) {
  F.refuse(Loc, "the constructor needs " + quotedName(Resource) +
                    ", which only the host has; build the object on "
                    "the host and pass the device what it needs");
}

/// Faults that another check can mend do not count: it does so in both
/// constructors.
bool FamilyFixer::isHostResource(const Fault &F) const {
  const Use &Bottom = F.bottom();
  const FunctionDecl *Callee = Bottom.function();
  if (!Callee)
    return Bottom.What == Use::Kind::Variable &&
           !Bottom.Target->getType().isConstant(Context);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee)) {
    if (Related.Members.contains(writtenForm(*Constructor)))
      return false;
    if (ownsHostMemory(Constructor->getParent()))
      return true;
  }
  if (Unit.isClaimed(F) || Callee->isConstexpr() ||
      Unit.get<Exceptions>().mayThrow(Bottom) || isNamed(Callee, "std::swap"))
    return false;
  return !Callee->hasBody() || !isUserCode(*Callee);
}

void FamilyFixer::findHostResources(Fix &F,
                                    const CXXConstructorDecl &Constructor) {
  for (const ParmVarDecl *Param : Constructor.parameters())
    if (const auto *Class = classOf(Param->getType()); ownsHostMemory(Class))
      return refuseHostResource(F, Param->getLocation(), *Class);
  const DeviceCode &Device = Unit.get<DeviceCode>();
  llvm::SmallSetVector<const FunctionDecl *, 8> Reached;
  Reached.insert(&Constructor);
  for (size_t I = 0; I != Reached.size(); ++I)
    for (const Fault &Next : Device.faultsIn(*Reached[I])) {
      if (llvm::any_of(Mender.sitesIn(*Next.In), [&](const Traps::Site &S) {
            return isWithin(Next.Top.Loc, S.Range, Context.getSourceManager());
          }))
        continue;
      if (isHostResource(Next))
        return refuseHostResource(F, Next.Top.Loc, *Next.Top.Target);
      if (const FunctionDecl *Callee = Next.Top.function())
        Reached.insert(&definitionOf(*Callee));
    }
}

/// Refuses \p F if no fix of either kind would be right.
void FamilyFixer::findObstacles(Fix &F) {
  const Exceptions &Throws = Unit.get<Exceptions>();
  for (const auto &[Written, M] : Related.Members) {
    for (const ConstructorCall &Site : Sites.of(Written)) {
      if (const auto *Handler = Throws.recoveryFrom(Site.Loc, *Site.In))
        return Traps::refuseFor(F, *Handler);
      if (Site.E && !Site.NeverRuns &&
          Unit.get<DeviceCode>().contains(*Site.In) &&
          alwaysFails(*Site.E, Unit))
        return F.refuse(Site.Loc,
                        "these arguments always fail the constructor's check, "
                        "so skipping it would hide a bug; correct them");
    }
    if (M.Why != ConstructorFamily::Role::HasTwin)
      for (const CXXConstructorDecl *Definition : M.Definitions)
        findHostResources(F, *Definition);
  }
}

void FamilyFixer::redirect(Fix &F, Fix &Draft, const ConstructorCall &Site) {
  passTag(Draft, Site,
          Tagging.spell(F, *writtenForm(*Site.Constructor), *Site.In), Unit);
}

void FamilyFixer::addTwinOf(Fix &F, const CXXConstructorDecl &Written,
                            const ConstructorFamily::Member &M) {
  if (Tagging.isUnchecked(Written))
    return F.refuse(Written.getLocation(), "it has a tag already");
  std::optional<Fix> Agreed;
  for (const CXXConstructorDecl *Definition : M.Definitions) {
    Fix Draft(Context);
    dropChecks(Draft, *Definition, Action, Unit);
    for (const ConstructorCall &Site : Sites.in(&Written))
      if (&ownerOf(*Site.In) == Definition &&
          Related.Members.contains(writtenForm(*Site.Constructor)))
        redirect(F, Draft, Site);
    if (Agreed && (Draft.isRefused() || Agreed->edits() != Draft.edits()))
      return F.refuse(Written.getLocation(),
                      "its instantiations have different checks");
    if (!isMarkedForDevice(*Definition))
      checkDeviceRules(F, *Definition, Unit);
    if (!Agreed)
      Agreed = std::move(Draft);
  }
  addTwin(F, *M.Definitions.front(), std::move(*Agreed),
          Tagging.spell(F, Written, Written), Unit);
}

void FamilyFixer::redirectCalls(Fix &F) {
  struct Split {
    CharSourceRange Range;
    const FunctionDecl *In;
    Fix Draft;
  };
  llvm::MapVector<SourceLocation, Split> Splits;
  const bool IsRelaxed = Unit.get<BuildFlags>().hasRelaxedConstexpr();
  for (const CXXConstructorDecl *Written :
       llvm::make_first_range(Related.Members))
    for (const ConstructorCall &Site : Sites.of(Written)) {
      if (Related.memberAround(Site) ||
          (Site.NeverRuns && IsRelaxed && Written->isConstexpr()))
        continue;
      const FunctionDecl &Owner = ownerOf(*Site.In);
      // Whoever calls an unchecked constructor has asked for no checks.
      const auto *Outer = dyn_cast<CXXConstructorDecl>(&Owner);
      if (!Site.E || runsOnlyOnDevice(Owner) ||
          (Outer && Tagging.isUnchecked(*Outer))) {
        redirect(F, F, Site);
        continue;
      }
      const auto Range = rangeToSplit(*Site.E, *Site.In, Unit);
      if (!Range)
        return F.refuse(Site.Loc, "a macro writes this construction; pass the "
                                  "tag there under '#ifdef __CUDA_ARCH__'");
      auto Entry = Splits.insert(
          {Range->getBegin(), Split{*Range, &Owner, Fix(Context)}});
      redirect(F, Entry.first->second.Draft, Site);
    }
  for (const Split &S : llvm::make_second_range(Splits))
    splitBySide(F, S.Range, editedText(F, S.Draft, S.Range),
                S.In->getBeginLoc(), Unit);
}

Fix FamilyFixer::withTwins() {
  Fix F(Context, "call the unchecked constructor",
        {Precondition::Effects, Precondition::Meaning});
  for (const auto &[Written, M] : Related.Members) {
    if (M.Why == ConstructorFamily::Role::HasTwin)
      continue;
    if (!Tagging.uncheckedTwin(*Written)) {
      F.setTitle("add an unchecked constructor for device code");
      addTwinOf(F, *Written, M);
    }
    if (isMarkedForDevice(*M.Definitions.front()))
      makeHostOnly(F, *M.Definitions.front(), Unit);
  }
  F.shown(Precondition::Effects);
  redirectCalls(F);
  F.shown(Precondition::Meaning);
  return F;
}

Fix FamilyFixer::withTraps() {
  Fix F(Context, "make the constructor trap on the device",
        {Precondition::Effects});
  for (const ConstructorFamily::Member &M :
       llvm::make_second_range(Related.Members)) {
    for (const CXXConstructorDecl *Definition : M.Definitions)
      for (const FunctionDecl *Function : Mender.withHelpers(*Definition)) {
        if (!isDeviceCallable(*Function, Unit.get<BuildFlags>())) {
          checkDeviceRules(F, *Function, Unit);
          addHostDevice(F, *Function, Unit);
        }
        // Two edits to one statement or macro take a pass each.
        for (const Traps::Site &S : Mender.sitesIn(*Function)) {
          Fix Part(Context), Sum = F;
          Mender.mend(Part, S, *Function);
          Sum.append(Part);
          if (Part.isRefused() || !Sum.isRefused())
            F = std::move(Sum);
        }
      }
  }
  F.shown(Precondition::Effects);
  return F;
}

FamilyFix FamilyFixer::run() {
  Fix Refused(Context);
  findObstacles(Refused);
  if (Refused.isRefused())
    return {Refused};
  Fix Twins = withTwins();
  if (!Twins.isRefused())
    return {Twins};
  if (llvm::any_of(llvm::make_second_range(Related.Members),
                   [](const ConstructorFamily::Member &M) {
                     return M.Definitions.empty();
                   }))
    return {Twins};

  // The fix reaches into the helpers, so they need no findings of their own.
  for (const ConstructorFamily::Member &M :
       llvm::make_second_range(Related.Members))
    for (const CXXConstructorDecl *Definition : M.Definitions)
      for (const FunctionDecl *Helper : Mender.withHelpers(*Definition))
        Mender.settle(*Helper);
  return {withTraps(), Twins.refusal()};
}

FamilyFix fixFamily(const ConstructorFamily &Related, Tags &Tagging,
                    OnFailure Action, CheckedUnit &Unit) {
  return FamilyFixer(Related, Tagging, Action, Unit).run();
}

} // namespace clang::cutidy::throwing_constructor
