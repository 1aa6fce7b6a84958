//===- Families.cpp - Constructors that have to change together -----------===//

#include "Families.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::throwing_constructor {

const CXXConstructorDecl *
ConstructorFamily::memberAround(const ConstructorCall &Site) const {
  const auto *Outer = dyn_cast<CXXConstructorDecl>(&ownerOf(*Site.In));
  return Outer && Members.contains(writtenForm(*Outer)) ? writtenForm(*Outer)
                                                        : nullptr;
}

/// Whether \p Constructor throws where nvcc has to compile it for the device.
static bool throwsOnDevice(const CXXConstructorDecl &Constructor,
                           Analyses &Unit) {
  const Exceptions &Throws = Unit.get<Exceptions>();
  // With relocatable device code, the kernels may be in other files.
  const bool IsExported = Unit.get<BuildFlags>().hasRelocatableDeviceCode() &&
                          Exposure::hasOneDefinition(Constructor);
  const bool IsReached =
      IsExported || Unit.get<DeviceCode>().contains(Constructor);
  return !Constructor.isDefaulted() &&
         Throws.rejectsExceptionsIn(Constructor) &&
         llvm::any_of(Unit.get<Uses>().in(Constructor), [&](const Use &U) {
           if (U.What == Use::Kind::Throw && isMarkedForDevice(Constructor))
             return true;
           return IsReached && !U.NeverRuns && Throws.mayThrow(U);
         });
}

/// The constructors that throw or have been given a twin, all in one family.
static ConstructorFamily findRoots(Analyses &Unit, const Tags &Tagging) {
  const Exceptions &Throws = Unit.get<Exceptions>();
  const BuildFlags &Flags = Unit.get<BuildFlags>();
  ConstructorFamily All;
  for (const FunctionDecl *Function : Throws.compiledForDevice())
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (const auto *Callee =
              dyn_cast_if_present<CXXConstructorDecl>(U.Target);
          Callee && isUserCode(*Callee) && !isMarkedForDevice(*Callee) &&
          (!isDeviceCallable(*Callee, Flags) || !U.NeverRuns) &&
          (!isDeviceCallable(*Callee, Flags) || Throws.mayThrow(*Callee)) &&
          Tagging.uncheckedTwin(*writtenForm(*Callee)))
        All.Members.insert(
            {writtenForm(*Callee), {ConstructorFamily::Role::HasTwin, {}}});

  for (const FunctionDecl *Function : Throws.compiledForDevice())
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function);
        Constructor && throwsOnDevice(*Constructor, Unit))
      All.Members.insert(
          {writtenForm(*Constructor), {ConstructorFamily::Role::Throws, {}}});
  return All;
}

/// Adds the constructors that would otherwise have to write an initialiser
/// once for each side.
static void addForwarders(ConstructorFamily &All, Analyses &Unit,
                          const Tags &Tagging) {
  for (size_t I = 0; I != All.Members.size(); ++I)
    for (const ConstructorCall &Site :
         Unit.get<Constructions>().of(All.Members.begin()[I].first)) {
      if (!Site.initializer())
        continue;
      const auto &Outer = cast<CXXConstructorDecl>(*Site.In);
      if (executionSpaceOf(Outer) != ExecutionSpace::Device &&
          !Outer.isCopyOrMoveConstructor() && !Tagging.isUnchecked(Outer))
        All.Members.insert(
            {writtenForm(Outer), {ConstructorFamily::Role::Forwards, {}}});
    }
}

std::vector<ConstructorFamily> findFamilies(Analyses &Unit,
                                            const Tags &Tagging) {
  ConstructorFamily All = findRoots(Unit, Tagging);
  if (All.Members.empty())
    return {};
  addForwarders(All, Unit, Tagging);
  for (const FunctionDecl *Function :
       Unit.get<Exceptions>().compiledForDevice())
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      if (auto *Found = All.Members.find(writtenForm(*Constructor));
          Found != All.Members.end())
        Found->second.Definitions.push_back(Constructor);

  const Constructions &Sites = Unit.get<Constructions>();
  std::vector<ConstructorFamily> Families;
  llvm::DenseSet<const CXXConstructorDecl *> Placed;
  for (const CXXConstructorDecl *First : llvm::make_first_range(All.Members)) {
    ConstructorFamily Next;
    auto Add = [&](const CXXConstructorDecl *Written) {
      if (All.Members.contains(Written) && Placed.insert(Written).second)
        Next.Members.insert({Written, All.Members.lookup(Written)});
    };
    Add(First);
    for (size_t I = 0; I != Next.Members.size(); ++I) {
      const CXXConstructorDecl *Written = Next.Members.begin()[I].first;
      for (const ConstructorCall &Site : Sites.of(Written))
        Add(All.memberAround(Site));
      for (const ConstructorCall &Site : Sites.in(Written))
        Add(writtenForm(*Site.Constructor));
    }
    if (!Next.Members.empty())
      Families.push_back(std::move(Next));
  }
  return Families;
}

} // namespace clang::cutidy::throwing_constructor
