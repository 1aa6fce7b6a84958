//===- VectorizedCopyCheck.cpp - Range operations in device code ----------===//

#include "LoopFixes.h"
#include "RuntimeCalls.h"
#include "VectorizedCopyCheck.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"

namespace clang::cutidy::vectorized_copy {

static bool isRangeOperation(const CallExpr &Call, const FunctionDecl &In) {
  return isRuntimeCall(Call) || matchAlgorithm(Call, In);
}

/// The call of an algorithm or of the runtime that \p F is a fault of.
static const CallExpr *rangeOperationOf(const Fault &F, Analyses &Unit) {
  // The ranges forms are objects, which live on the host.
  const bool NamesObject = F.Top.What == Use::Kind::Variable;
  const auto *Call = dyn_cast_if_present<CallExpr>(
      NamesObject ? Unit.get<CallGraph>().callAt({cast<Expr>(F.Top.Site), F.In})
                  : F.Top.Site);
  if (!Call || (NamesObject ? F.Top.Site != calleeName(*Call)
                            : F.Top.Target != Call->getDirectCallee()))
    return nullptr;
  // An algorithm that works but for the user's functor needs an annotation.
  if (!F.Below.empty() && F.bottom().Target && isUserCode(*F.bottom().Target))
    return nullptr;
  return isRangeOperation(*Call, *F.In) ? Call : nullptr;
}

/// Whether \p F, in an argument of \p Call, only serves to pass it.
static bool goesWithCall(const Fault &F, const CallExpr &Call) {
  const ValueDecl *Target = F.Top.Target;
  if (!Target)
    return false;
  if (F.Top.Site == &Call || F.Top.Site == calleeName(Call))
    return true;
  // The loop reads a constant that the algorithm took by reference.
  if (const auto *Variable = dyn_cast<VarDecl>(Target))
    return Variable->getType()->isScalarType() &&
           Variable->isUsableInConstantExpressions(Variable->getASTContext()) &&
           llvm::any_of(Call.arguments(), [&](const Expr *Arg) {
             return Arg->IgnoreUnlessSpelledInSource() == F.Top.Site;
           });
  const auto *Method = dyn_cast<CXXMethodDecl>(Target);
  return Method && isInHostStandardLibrary(*Method) &&
         !libraryTypeOf(Method->getParent()) &&
         nameOf(Method->getParent()).ends_with("iterator");
}

static void claimFaultsOf(const CallExpr &Call, const FunctionDecl &In,
                          CheckedUnit &Unit) {
  llvm::SmallPtrSet<const Stmt *, 32> Parts;
  forEachStmt(&Call, [&](const Stmt &S) { Parts.insert(&S); });
  for (const Fault &F : Unit.get<DeviceCode>().faultsIn(In))
    if (Parts.contains(F.Top.Site) && goesWithCall(F, Call))
      Unit.claim(F);
}

/// Reports \p Call at \p Loc, with a note if the \p Reason is not plain to see.
static void reportCall(const CallExpr &Call, const FunctionDecl &In,
                       SourceLocation Loc, StringRef Reason,
                       CheckedUnit &Unit) {
  claimFaultsOf(Call, In, Unit);
  Finding &Found =
      Unit.report(Loc, quotedName(*calleeName(Call)->getDecl()) +
                           " cannot run on the device; use an explicit loop");
  if (!Reason.empty())
    Found.note(Loc, Reason);
  Found.noteCallPath(Unit.get<DeviceCode>(), In)
      .offer(fixRangeOperation(Call, In, Unit));
}

static void reportFault(const Fault &F, const CallExpr &Call,
                        CheckedUnit &Unit) {
  const bool IsInText = F.Top.Loc == F.Top.Site->getBeginLoc() ||
                        Unit.get<UserCode>().parents(*F.In).hasParent(&Call);
  std::string Reason;
  if (!F.Below.empty() && F.bottom().Target)
    Reason = "it needs " + quotedName(*F.bottom().Target) +
             ", which is host-only; nvcc may drop the code without a message";
  reportCall(Call, *F.In,
             IsInText ? calleeName(Call)->getBeginLoc() : F.Top.Loc, Reason,
             Unit);
}

/// `--expt-relaxed-constexpr` lets a kernel call a constexpr algorithm, but
/// that is still a host function. This finds a `__device__` one that it would
/// call.
static const FunctionDecl *deviceCalleeOf(const FunctionDecl &Algorithm,
                                          Analyses &Unit) {
  const FunctionDecl *Found = nullptr;
  Unit.get<CallGraph>().callees(
      &Algorithm, [&](const FunctionDecl &, const Use &U) {
        const FunctionDecl &Callee = *U.function();
        if (Found || U.What != Use::Kind::Call)
          return false;
        // nvcc makes an exception for lambdas and for constexpr functions.
        if (isUserCode(Callee) && !Callee.isConstexpr() &&
            !isLambdaCallOperator(&Callee) &&
            executionSpaceOf(Callee) == ExecutionSpace::Device)
          Found = &Callee;
        return isInHostStandardLibrary(Callee);
      });
  return Found;
}

void VectorizedCopyCheck::checkUnit(CheckedUnit &Unit) {
  llvm::DenseSet<std::pair<const CallExpr *, const FunctionDecl *>> Reported;
  for (const Fault &F : Unit.unclaimedFaults())
    if (const CallExpr *Call = rangeOperationOf(F, Unit))
      if (Reported.insert({Call, F.In}).second)
        reportFault(F, *Call, Unit);

  if (!Unit.get<BuildFlags>().hasRelaxedConstexpr())
    return;
  for (const FunctionDecl *In : Unit.get<DeviceCode>().functions()) {
    forEach<CallExpr>(*In, [&](const CallExpr &Call) {
      if (Reported.contains({&Call, In}) || !matchAlgorithm(Call, *In))
        return;
      if (const FunctionDecl *Callee =
              deviceCalleeOf(*Call.getDirectCallee(), Unit))
        reportCall(Call, *In, calleeName(Call)->getBeginLoc(),
                   "it is a host function, so it cannot call " +
                       quotedName(*Callee) + ", which is '__device__'",
                   Unit);
    });
  }
}

} // namespace clang::cutidy::vectorized_copy
