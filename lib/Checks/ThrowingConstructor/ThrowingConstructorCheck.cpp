//===- ThrowingConstructorCheck.cpp - cuda-throwing-constructor -----------===//

#include "../Shared/Accessors.h"
#include "../Shared/Coverage.h"
#include "../Shared/Traps.h"
#include "FamilyFix.h"
#include "ThrowingConstructorCheck.h"
#include "cutidy/Matchers.h"
#include "cutidy/Syntax/Names.h"

template <>
struct clang::tidy::OptionEnumMapping<
    clang::cutidy::throwing_constructor::OnFailure> {
  using Action = clang::cutidy::throwing_constructor::OnFailure;

  static ArrayRef<std::pair<Action, StringRef>> getEnumMapping() {
    static constexpr std::pair<Action, StringRef> Names[] = {
        {Action::Assert, "assert"},
        {Action::Trap, "trap"},
        {Action::None, "none"}};
    return Names;
  }
};

namespace clang::cutidy::throwing_constructor {

static constexpr llvm::StringLiteral DefaultTagName = "Unchecked";

ThrowingConstructorCheck::ThrowingConstructorCheck(const CheckSetup &Setup)
    : CudaCheck(Setup), TagName(Options.get("TagName", DefaultTagName)),
      Action(Options.get("OnFailure", OnFailure::Assert)) {
  if (!isValidAsciiIdentifier(TagName)) {
    configurationDiag("invalid configuration value '%0' for option "
                      "'%1.TagName'; expected an identifier")
        << TagName << Setup.Name;
    TagName = DefaultTagName;
  }
}

void ThrowingConstructorCheck::storeOptions(
    tidy::ClangTidyOptions::OptionMap &Opts) {
  Options.store(Opts, "TagName", TagName);
  Options.store(Opts, "OnFailure", Action);
}

static std::string mayThrowMessage(const CXXConstructorDecl &Constructor) {
  return "constructor of " + quotedName(*Constructor.getParent()) +
         " may throw, which device code cannot do";
}

static void offer(Finding &Found, const FamilyFix &F) {
  if (F.NoTwin)
    Found.note(F.NoTwin->Loc,
               "the fix traps, and adds no constructor: " + F.NoTwin->Reason);
  Found.offer(F.Edits);
}

static void reportThrow(const CXXConstructorDecl &Constructor,
                        const FamilyFix &F, CheckedUnit &Unit) {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  Finding &Found =
      Unit.report(definitionOf(*writtenForm(Constructor)).getLocation(),
                  mayThrowMessage(Constructor));
  for (const Use &U : Unit.get<Uses>().in(Constructor))
    if (Unit.get<Exceptions>().mayThrow(U)) {
      Found.note(U.Loc, U.Target ? quotedName(*U.Target) + " may throw"
                                 : "it throws here");
      break;
    }
  if (Device.contains(Constructor))
    Found.noteCallPath(Device, Constructor);
  offer(Found, F);
}

/// One finding stands for all the calls, as one fix does.
static void reportCalls(const CXXConstructorDecl &Written,
                        const ConstructorFamily &Related, const FamilyFix &F,
                        CheckedUnit &Unit) {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  Finding *Found = nullptr;
  for (const ConstructorCall &Site : Unit.get<Constructions>().of(&Written)) {
    const CXXConstructorDecl *Outer = Related.memberAround(Site);
    if (Outer &&
        Related.Members.lookup(Outer).Why == ConstructorFamily::Role::HasTwin)
      continue;
    if (Found) {
      if (Site.Loc != Found->location())
        Found->note(Site.Loc, "and so does this");
      continue;
    }
    Found = &Unit.report(Site.Loc, "device code calls the checked constructor "
                                   "of " +
                                       quotedName(*Written.getParent()) +
                                       ", which is for the host");
    if (Device.contains(*Site.In))
      Found->noteCallPath(Device, *Site.In);
    offer(*Found, F);
  }
}

/// Claims the checks of \p Constructor, and keeps cuda-device-throw from the
/// helpers that \p F mends or must leave alone.
static void account(const CXXConstructorDecl &Constructor, const Fix &F,
                    Coverage &Covered, CheckedUnit &Unit) {
  Traps &Mender = Unit.get<Traps>();
  Mender.settle(Constructor);
  if (F.isRefused())
    for (const FunctionDecl *Function : Mender.withHelpers(Constructor)) {
      Mender.preserve(*Function);
      Mender.settle(*Function);
    }
  for (const FunctionDecl *Function : Mender.withHelpers(Constructor)) {
    if (!Mender.isSettled(*Function))
      continue;
    for (const Traps::Site &S : Mender.sitesIn(*Function))
      Covered.drop(*Function, S.Range);
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (Unit.get<Exceptions>().mayThrow(U))
        Covered.drop(*Function, U.Loc);
  }
}

/// Whether \p F enters a library's constructor, and that throws.
///
///   std::bitset<8> bits("0101");
static bool entersThrowingLibraryConstructor(const Fault &F, Analyses &Unit) {
  using namespace matchers;
  const FunctionDecl *Callee = F.Top.function();
  if (!matchNode(cxxConstructorDecl(unless(isInUserCode())), Callee,
                 Unit.getASTContext()))
    return false;
  if (!F.Below.empty())
    return onlyThrows(F, Unit.get<DeviceCode>());
  // A class of the host's standard library has more wrong with it than that.
  const StringRef Library = outermostNamespace(*Callee);
  return !isInHostStandardLibrary(*Callee) && Library != "thrust" &&
         llvm::any_of(Unit.get<Uses>().in(*Callee), [](const Use &U) {
           return U.What == Use::Kind::Throw ||
                  (U.function() && isOpaqueThrower(*U.function()));
         });
}

static void reportLibraryConstructor(const Fault &Cause, CheckedUnit &Unit) {
  const auto &Constructor = cast<CXXConstructorDecl>(*Cause.Top.Target);
  Fix F = Fix::refused(
      Unit.getASTContext(), Constructor.getLocation(),
      "the class is in a system header; build the object on the host and "
      "pass it to the kernel");
  Unit.report(Cause.Top.Loc, mayThrowMessage(Constructor))
      .noteCallPath(Unit.get<DeviceCode>(), *Cause.In)
      .offer(std::move(F));
  claimUse(Cause, Unit);
}

void ThrowingConstructorCheck::checkUnit(CheckedUnit &Unit) {
  Tags Tagging(Unit, TagName);
  Coverage Covered(Unit);
  llvm::DenseSet<const CXXConstructorDecl *> Reported;
  for (const ConstructorFamily &Related : findFamilies(Unit, Tagging)) {
    const FamilyFix F = fixFamily(Related, Tagging, Action, Unit);
    for (const auto &[Written, M] : Related.Members) {
      Reported.insert(Written);
      if (M.Why == ConstructorFamily::Role::HasTwin)
        reportCalls(*Written, Related, F, Unit);
      for (const CXXConstructorDecl *Definition : M.Definitions) {
        if (M.Why == ConstructorFamily::Role::Throws &&
            Unit.get<Exceptions>().mayThrow(*Definition))
          reportThrow(*Definition, F, Unit);
        account(*Definition, F.Edits, Covered, Unit);
      }
    }
  }
  Covered.claim();

  for (const Fault &F : Unit.unclaimedFaults()) {
    const auto *Callee =
        dyn_cast_if_present<CXXConstructorDecl>(F.bottom().Target);
    if (Callee && Reported.contains(writtenForm(*Callee)))
      Unit.claim(F);
    else if (entersThrowingLibraryConstructor(F, Unit))
      reportLibraryConstructor(F, Unit);
  }
}

} // namespace clang::cutidy::throwing_constructor
