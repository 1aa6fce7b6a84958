//===- Accessors.cpp - Library functions that check and throw -------------===//
//
// The check goes into a helper function, which evaluates each operand once and
// can stand wherever the call did.
//
//===----------------------------------------------------------------------===//

#include "Accessors.h"
#include "Helpers.h"
#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

static bool isSameUse(const Fault &A, const Fault &B) {
  return A.Top.Site == B.Top.Site && A.Top.Target == B.Top.Target;
}

static bool endsInThrow(const Fault &F) {
  const Use &Bottom = F.bottom();
  return !F.Below.empty() &&
         (Bottom.What == Use::Kind::Throw || Bottom.What == Use::Kind::Try ||
          (Bottom.function() && isOpaqueThrower(*Bottom.function())));
}

bool onlyThrows(const Fault &F, const DeviceCode &Device) {
  return endsInThrow(F) && !isUserCode(*F.Top.Target) &&
         llvm::all_of(Device.faultsIn(*F.In), [&](const Fault &Other) {
           return !isSameUse(F, Other) || endsInThrow(Other);
         });
}

void claimUse(const Fault &F, CheckedUnit &Unit) {
  for (const Fault &Other : Unit.get<DeviceCode>().faultsIn(*F.In))
    if (isSameUse(F, Other))
      Unit.claim(Other);
}

static std::optional<TrapHelper> helperFor(const CXXMethodDecl &Method) {
  static constexpr std::tuple<StringRef, StringRef, TrapHelper> Accessors[] = {
      {"std::array", "at", TrapHelper::CheckedAt},
      {"std::basic_string_view", "at", TrapHelper::CheckedAt},
      {"std::span", "at", TrapHelper::CheckedAt},
      {"std::bitset", "test", TrapHelper::CheckedTest},
      {"std::optional", "value", TrapHelper::CheckedValue},
      {"std::expected", "value", TrapHelper::CheckedValue},
  };
  for (const auto &[Class, Name, Which] : Accessors)
    if (isNamed(Method.getParent(), Class) && Method.getNameAsString() == Name)
      return Which;
  return std::nullopt;
}

static bool suitsEveryInstantiation(const CXXMemberCallExpr &Call,
                                    TrapHelper Which, Analyses &Unit) {
  // Host instantiations are parsed with the helper's device branch too.
  return llvm::all_of(
      Unit.get<SameText>().instancesOf(Call), [&](Occurrence Same) {
        const auto *Method =
            dyn_cast_if_present<CXXMethodDecl>(calleeOf(*Same.Site));
        return Method && (isNamed(Method->getParent(), "std::vector") ||
                          helperFor(*Method) == Which);
      });
}

static void rewriteMemberCall(Fix &F, const CXXMemberCallExpr &Call,
                              TrapHelper Which, Analyses &Unit) {
  const auto *Member = dyn_cast<MemberExpr>(Call.getCallee());
  if (!Member)
    return F.refuse(Call.getExprLoc(), "the accessor is called indirectly");
  const Expr &Object = *Member->getBase();
  const bool HasIndex = Call.getNumArgs() != 0;
  if (HasIndex && hasEffects(Object) && hasEffects(*Call.getArg(0)))
    F.refuse(Call.getExprLoc(),
             "the object and the index both have side effects, whose order "
             "would be lost; give the object a name first");
  if (!suitsEveryInstantiation(Call, Which, Unit))
    F.refuse(Call.getExprLoc(),
             "other instantiations of this template call another function "
             "here; test the access, and use the unchecked form");

  std::string Text = provideHelper(F, Which, Call.getBeginLoc(), Unit) + "(";
  if (Member->isImplicitAccess())
    Text += "*this";
  else if (Member->isArrow())
    Text += "*" + F.text(Object, Binding::Prefix);
  else
    Text += F.text(Object);
  // The index stays where it is, free for other fixes.
  const auto Whole = F.source().fileRange(Call.getSourceRange());
  const auto Rest = F.source().fileRange(
      {HasIndex ? Call.getArg(0)->getBeginLoc() : Call.getRParenLoc(),
       Call.getRParenLoc()});
  if (!Whole || !Rest)
    return F.refuse(Call.getExprLoc(),
                    "the call is part of a macro; test the access in the "
                    "macro, and use the unchecked form");
  F.replace(CharSourceRange::getCharRange(Whole->getBegin(), Rest->getBegin()),
            Text + (HasIndex ? ", " : ""));
}

/// Whether \p Call is `std::get<X>(variant)` on an lvalue.
static bool isVariantAccess(const CallExpr &Call) {
  return isNamed(Call.getCalleeDecl(), "std::get") && Call.isLValue() &&
         isNamed(Call.getArg(0)->getType()->getAsCXXRecordDecl(),
                 "std::variant");
}

void checkAccess(Fix &F, const Use &U, Analyses &Unit) {
  const auto *Call = dyn_cast_if_present<CallExpr>(U.Site);
  if (const auto *Member = dyn_cast_if_present<CXXMemberCallExpr>(Call))
    if (std::optional<TrapHelper> Which = helperFor(*Member->getMethodDecl()))
      return rewriteMemberCall(F, *Member, *Which, Unit);

  const auto *Name =
      Call ? dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts())
           : nullptr;
  if (!Name || !isVariantAccess(*Call) || Name->getNumTemplateArgs() != 1)
    return F.refuse(U.Loc,
                    "the exception is thrown inside the library; use a form "
                    "that does not check, or its cuda::std counterpart");
  const bool ByType = Name->template_arguments()[0].getArgument().getKind() ==
                      TemplateArgument::Type;
  F.replace({Name->getBeginLoc(), Name->getLocation()},
            provideHelper(F,
                          ByType ? TrapHelper::CheckedGetByType
                                 : TrapHelper::CheckedGetByIndex,
                          Call->getBeginLoc(), Unit));
}

} // namespace clang::cutidy
