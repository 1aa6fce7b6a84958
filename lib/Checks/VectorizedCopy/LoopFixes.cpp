//===- LoopFixes.cpp - Choosing the fix for a range operation -------------===//

#include "LoopFixes.h"
#include "Loops.h"
#include "RuntimeCalls.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::vectorized_copy {

/// Refuses \p F if the row's code would not mean what \p Call does.
static void refuseOddOperands(Fix &F, const AlgorithmCall &Call) {
  const SourceLocation Loc = Call.Call->getBeginLoc();
  if (Call.Callee->hasExplicitTemplateArgs())
    F.refuse(Loc, "explicit template arguments may convert the operands; "
                  "remove them");
  for (const Expr *Argument : Call.Written)
    if (hasEffects(*Argument) &&
        llvm::none_of(Call.Operands, [&](const AlgorithmOperand &O) {
          return O.Arg == Argument;
        }))
      F.refuse(Argument->getBeginLoc(), "this argument has to go, and has "
                                        "an effect; put it in a variable");
  const bool NeedsBothEnds =
      Call.Row->Over == Walk::Custom || Call.Row->mentions("$distance");
  for (const AlgorithmOperand &O : Call.Operands) {
    if (!O.Arg)
      continue;
    const SourceLocation At = O.Arg->getBeginLoc();
    if (O.Type.isNull())
      return F.refuse(At, "this range has no 'begin' and 'end' members; pass "
                          "two iterators");
    if (O.is(Parameter::Kind::Count) &&
        !O.Type->isIntegralOrUnscopedEnumerationType())
      F.refuse(At, "the count is not an integer; convert it");
    if (O.isEnd() && NeedsBothEnds &&
        !ASTContext::hasSameUnqualifiedType(O.Type, std::prev(&O)->Type))
      F.refuse(At, "this loop needs an iterator for the end, not a sentinel");
    if (isa<InitListExpr>(O.Arg->IgnoreImplicit()))
      F.refuse(At, "a braced list has no type of its own; name the type");
  }
}

/// Whether \p Type is an iterator, a range or a functor of the host's library
/// that neither works on the device nor has a twin there.
static bool isHostOnly(QualType Type, const BuildFlags &Flags) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || !Class->hasDefinition() || !isInHostStandardLibrary(*Class))
    return false;
  ASTContext &Context = Class->getASTContext();
  if (!Class->lookup(&Context.Idents.get("allocator_type")).empty())
    return true;
  // An adaptor is made from an iterator, and an iterator for a container.
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
      Instance && nameOf(Class).ends_with("iterator"))
    for (const TemplateArgument &Part : Instance->getTemplateArgs().asArray())
      if (Part.getKind() == TemplateArgument::Type &&
          isHostOnly(Part.getAsType(), Flags))
        return true;
  const auto IsClosed = [&](DeclarationName Name) {
    return llvm::any_of(methodsNamed(*Class, Name),
                        [&](const FunctionDecl *Method) {
                          return !isDeviceCallable(*Method, Flags);
                        });
  };
  return !libraryTypeOf(Class) && !familyOf(*Class) &&
         (IsClosed(&Context.Idents.get("begin")) ||
          llvm::any_of(ArrayRef{OO_Star, OO_PlusPlus, OO_Call},
                       [&](OverloadedOperatorKind Operator) {
                         return IsClosed(
                             Context.DeclarationNames.getCXXOperatorName(
                                 Operator));
                       }));
}

static void refuseHostOnlyOperands(Fix &F, const AlgorithmCall &Call,
                                   const BuildFlags &Flags) {
  for (const AlgorithmOperand &O : Call.Operands)
    if (O.Arg && !O.is(Parameter::Kind::Value) &&
        isHostOnly(O.Arg->getType(), Flags))
      F.refuse(O.Arg->getBeginLoc(),
               quotedName(*classOf(O.Arg->getType())) +
                   " is host-only, so a loop could not run on the device "
                   "either; pass " +
                   (O.isCallable() ? "a lambda or a '__device__' functor"
                                   : "pointers to device memory"));
}

static Fix fixAlgorithm(ArrayRef<Occurrence> Sites, Fix Refusal,
                        Analyses &Unit) {
  SmallVector<AlgorithmCall, 1> Calls;
  for (const auto [Call, In] : Sites) {
    std::optional<AlgorithmCall> Match =
        matchAlgorithm(*cast<CallExpr>(Call), *In);
    if (!Match || !Match->Row) {
      Refusal.refuse(Call->getBeginLoc(),
                     Match ? "there is no loop for this overload"
                           : "the same text also calls another function");
      return Refusal;
    }
    refuseOddOperands(Refusal, *Match);
    if (Unit.get<DeviceCode>().contains(*In))
      refuseHostOnlyOperands(Refusal, *Match, Unit.get<BuildFlags>());
    Calls.push_back(std::move(*Match));
  }
  if (Refusal.isRefused())
    return Refusal;
  std::optional<Fix> Inline = writeInlineLoop(Calls, Unit);
  return Inline ? *Inline : callLoopFunction(Calls, Unit);
}

static Fix fixRuntimeCall(ArrayRef<Occurrence> Sites, Analyses &Unit) {
  Fix F(Unit.getASTContext(), "use the device's own byte operation",
        {Precondition::Meaning});
  SmallVector<AlgorithmCall, 1> Typed;
  bool OnHost = false;
  for (const auto [Site, In] : Sites) {
    const auto &Call = *cast<CallExpr>(Site);
    if (!isRuntimeCall(Call)) {
      F.refuse(Call.getBeginLoc(), "the same text also calls another function");
      return F;
    }
    refuseTransfers(F, Call, *In);
    OnHost |= !runsOnlyOnDevice(*In);
    if (std::optional<AlgorithmCall> Match = matchTypedRuntimeCall(Call, *In))
      Typed.push_back(std::move(*Match));
  }
  F.shown(Precondition::Meaning);
  if (!F.isRefused() && !OnHost && Typed.size() == Sites.size())
    if (std::optional<Fix> Loop = writeInlineLoop(Typed, Unit))
      return *Loop;
  for (const auto [Call, In] : Sites)
    (OnHost ? rewriteForDeviceOnly : rewriteAsBytes)(F, *cast<CallExpr>(Call),
                                                     *In, Unit);
  return F;
}

Fix fixRangeOperation(const CallExpr &Call, const FunctionDecl &In,
                      Analyses &Unit) {
  Fix Refusal(Unit.getASTContext());
  const DeclRefExpr &Name = *calleeName(Call);
  // A macro that is just the name is replaced where it is used.
  const auto &Text = Unit.get<SameText>();
  const auto PlaceOf = [&](const Expr &E) {
    return Refusal.source()
        .editableRange(E.getSourceRange())
        .value_or(CharSourceRange())
        .getBegin();
  };
  SmallVector<Occurrence, 1> Sites;
  for (const Occurrence Other : Text.of(Name)) {
    const Expr *OtherCall = Unit.get<CallGraph>().callAt(Other);
    if (PlaceOf(*Other.Site) != PlaceOf(Name))
      continue;
    if (OtherCall)
      Sites.push_back({OtherCall, Other.In});
    else
      Refusal.refuse(Other.Site->getBeginLoc(),
                     "the same text also names something else");
  }
  if (llvm::none_of(Sites, [&](Occurrence Site) {
        return Site.Site == &Call && Site.In == &In;
      }))
    Refusal.refuse(Call.getBeginLoc(),
                   "a loop cannot stand in a default argument or initialiser; "
                   "move the call into a function");
  if (Refusal.isRefused())
    return Refusal;
  return isRuntimeCall(Call) ? fixRuntimeCall(Sites, Unit)
                             : fixAlgorithm(Sites, Refusal, Unit);
}

} // namespace clang::cutidy::vectorized_copy
