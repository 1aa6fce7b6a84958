//===- VectorizedCopyCheck.cpp - Range operations in device code ----------===//

#include "VectorizedCopy/Helpers.h"
#include "VectorizedCopy/LoopFixes.h"
#include "VectorizedCopy/RuntimeCalls.h"
#include "VectorizedCopyCheck.h"
#include "cutidy/Analysis/Names.h"
#include "cutidy/Analysis/UserCode.h"

namespace clang::cutidy {

using namespace loops;

/// The call of an algorithm or of the runtime that \p F is a fault of.
static const CallExpr *rangeOperationOf(const Fault &F) {
  const auto *Call = dyn_cast_if_present<CallExpr>(F.Top.Site);
  if (!Call || F.Top.What != Use::Kind::Call ||
      F.Top.Target != Call->getDirectCallee())
    return nullptr;
  // An algorithm that works but for the user's functor needs an annotation.
  if (!F.Below.empty() && F.bottom().Target && isUserCode(*F.bottom().Target))
    return nullptr;
  return isRuntimeCall(*Call) || matchAlgorithm(*Call, *F.In) ? Call : nullptr;
}

/// Whether \p F, in an argument of \p Call, only serves to pass it.
static bool goesWithCall(const Fault &F, const CallExpr &Call) {
  const ValueDecl *Target = F.Top.Target;
  if (!Target || (F.Top.Site != &Call && rangeOperationOf(F)))
    return false;
  if (F.Top.Site == &Call || F.Top.Site == calleeName(Call) ||
      helperFor(Target))
    return true;
  // The loop reads a constant that the algorithm took by reference.
  if (const auto *Variable = dyn_cast<VarDecl>(Target))
    return Variable->getType()->isScalarType() &&
           Variable->isUsableInConstantExpressions(Variable->getASTContext()) &&
           llvm::any_of(Call.arguments(), [&](const Expr *Arg) {
             return spelled(*Arg) == F.Top.Site;
           });
  const auto *Method = dyn_cast<CXXMethodDecl>(Target);
  return Method && isInHostStandardLibrary(*Method) &&
         (helperFor(Method->getParent()) ||
          Method->getParent()->getName().ends_with("iterator"));
}

static void claimFaultsOf(const CallExpr &Call, const FunctionDecl &In,
                          CheckedUnit &Unit) {
  llvm::SmallPtrSet<const Stmt *, 32> Parts;
  forEachStmt(&Call, [&](const Stmt &S) { Parts.insert(&S); });
  for (const Fault &F : Unit.get<DeviceCode>().faultsIn(In))
    if (Parts.contains(F.Top.Site) && goesWithCall(F, Call))
      Unit.claim(F);
}

void VectorizedCopyCheck::checkUnit(CheckedUnit &Unit) {
  for (const Fault &F : Unit.unclaimedFaults()) {
    const CallExpr *Call = rangeOperationOf(F);
    if (!Call)
      continue;
    claimFaultsOf(*Call, *F.In, Unit);
    const DeclRefExpr &Name = *calleeName(*Call);
    const bool InText = F.Top.Loc == Call->getExprLoc() ||
                        Unit.get<UserCode>().parents(*F.In).hasParent(Call);
    const SourceLocation Loc = InText ? Name.getBeginLoc() : F.Top.Loc;
    Finding &Found =
        Unit.report(Loc, quotedName(*Name.getDecl()) +
                             " cannot run on the device; use an explicit loop");
    if (!F.Below.empty() && F.bottom().Target)
      Found.note(Loc, "it needs " + quotedName(*F.bottom().Target) +
                          ", which is host-only; nvcc may drop the code "
                          "without a message");
    Found.noteCallPath(Unit.get<DeviceCode>(), *F.In)
        .offer(Unit.get<LoopFixes>().fixFor(*Call, *F.In));
  }
}

} // namespace clang::cutidy
