//===- Effects.cpp - Whether code may be repeated, dropped or moved -------===//

#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

namespace clang::cutidy {

/// The variable or `this` that \p E is, or is a member or an element of.
static const Expr &wholeOf(const Expr &E) {
  const Expr *Part = E.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Part);
      Member && isa<FieldDecl>(Member->getMemberDecl()) &&
      !Member->getMemberDecl()->getType()->isReferenceType() &&
      (!Member->isArrow() ||
       isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts())))
    return wholeOf(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Part);
      Element && Element->getBase()->IgnoreImpCasts()->getType()->isArrayType())
    return wholeOf(*Element->getBase());
  return *Part;
}

namespace {

class EffectFinder {
public:
  /// \p Callee is null for the code that was asked about.
  bool isIn(const Stmt *Root, const FunctionDecl *Callee) {
    return anyStmt(Root, [&](const Stmt &S) { return isAt(S, Callee); });
  }

private:
  bool isAt(const Stmt &S, const FunctionDecl *Callee);
  bool isInCallOf(const FunctionDecl *Function);

  unsigned CallsLeft = 64;
};

} // namespace

/// Whether \p Target belongs to the present run of \p Callee.
static bool isOwnedBy(const FunctionDecl *Callee, const Expr &Target) {
  const Expr &Whole = wholeOf(Target);
  if (isa<CXXThisExpr>(Whole))
    return isa_and_present<CXXConstructorDecl>(Callee);
  const VarDecl *Variable = variableOf(&Whole);
  return Callee && Variable && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType() &&
         Variable->getDeclContext() == Callee;
}

bool EffectFinder::isAt(const Stmt &S, const FunctionDecl *Callee) {
  if (const auto *Op = dyn_cast<BinaryOperator>(&S))
    return Op->isAssignmentOp() && !isOwnedBy(Callee, *Op->getLHS());
  if (const auto *Op = dyn_cast<UnaryOperator>(&S))
    return Op->isIncrementDecrementOp() &&
           !isOwnedBy(Callee, *Op->getSubExpr());
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return Cast->getSubExpr()->getType().isVolatileQualified();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&S))
    return isIn(Default->getExpr(), nullptr);
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S))
    return isIn(Default->getExpr(), nullptr);
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S))
    return isInCallOf(Temporary->getTemporary()->getDestructor());
  if (isa<CUDAKernelCallExpr, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AsmStmt,
          AtomicExpr, VAArgExpr, RecoveryExpr>(S))
    return true;
  if (!isa<CallExpr, CXXConstructExpr>(S))
    return false;
  // A callee that guards itself with an assertion still only computes.
  const FunctionDecl *Target = calleeOf(S);
  const bool Stops = intrinsicOf(Target) == Intrinsic::Trap ||
                     (Target && Target->getBuiltinID() ==
                                    clang::Builtin::BI__builtin_unreachable);
  return !(Callee && Stops) && isInCallOf(Target);
}

bool EffectFinder::isInCallOf(const FunctionDecl *Function) {
  if (!Function)
    return true;
  if (Function->hasAttr<ConstAttr>() || Function->hasAttr<PureAttr>() ||
      isPureLibraryFunction(*Function) ||
      (Function->isTrivial() && isa<CXXConstructorDecl>(Function)))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Function->getBody() || !CallsLeft || (Method && Method->isVirtual()))
    return true;
  --CallsLeft;
  const FunctionDecl &Definition = definitionOf(*Function);
  bool Found =
      anyStmt(Definition, [&](const Stmt &S) { return isAt(S, &Definition); });
  forEachVariable(Definition, [&](const VarDecl &Local) {
    const CXXRecordDecl *Class =
        Local.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    Found = Found || (Local.needsDestruction(Local.getASTContext()) &&
                      (!Class || isInCallOf(Class->getDestructor())));
  });
  return Found;
}

bool hasEffects(const Expr &E) { return EffectFinder().isIn(&E, nullptr); }

/// Whether only an assignment in its own function can change \p Variable.
static bool isSheltered(const VarDecl *Variable, const UserCode &Code) {
  if (!Variable || Variable->getType()->isReferenceType())
    return false;
  if (Variable->getType().isConstant(Variable->getASTContext()))
    return true;
  return Variable->hasLocalStorage() &&
         !isDeclared(*Variable, Specifier::Shared) &&
         llvm::all_of(Code.referencesTo(*Variable), [&](Occurrence Name) {
           const Mutation What = mutationAt(Name, Code);
           return What == Mutation::Reads ||
                  (What == Mutation::Writes &&
                   Name.In == Variable->getDeclContext());
         });
}

bool isInvariant(const Expr &Value, const UserCode &Code) {
  const auto IsSheltered = [&](const Expr &Object) {
    return asBuiltinUse(Object) ||
           isSheltered(variableOf(&wholeOf(Object)), Code);
  };
  return !hasEffects(Value) &&
         (!Value.isGLValue() || isa<MaterializeTemporaryExpr>(Value) ||
          IsSheltered(*Value.IgnoreParenImpCasts())) &&
         !anyStmt(&Value, [&](const Stmt &S) {
           if (const auto *Read = dyn_cast<CastExpr>(&S);
               Read && Read->getCastKind() == CK_LValueToRValue)
             return !IsSheltered(*Read->getSubExpr()->IgnoreParens());
           return isa<CallExpr, CXXConstructExpr, LambdaExpr>(S) &&
                  intrinsicOf(calleeOf(S)) != Intrinsic::Coordinate;
         });
}

} // namespace clang::cutidy
