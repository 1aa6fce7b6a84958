//===- Effects.cpp - Whether code may be repeated, dropped or moved -------===//

#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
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

bool isLocal(const Expr &Target) {
  const VarDecl *Variable = variableOf(&wholeOf(Target));
  return Variable && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType();
}

namespace {

class EffectFinder {
public:
  /// \p Callee is null for the code that was asked about.
  bool isIn(const Stmt *Root, const FunctionDecl *Callee) {
    return anyStmt(Root, [&](const Stmt &S) { return isAt(S, Callee); });
  }

  bool isInCallOf(const FunctionDecl *Function);

private:
  bool isAt(const Stmt &S, const FunctionDecl *Callee);

  unsigned CallsLeft = 64;
};

} // namespace

/// Whether \p Target belongs to the present run of \p Callee.
static bool isOwnedBy(const FunctionDecl *Callee, const Expr &Target) {
  const Expr &Whole = wholeOf(Target);
  if (isa<CXXThisExpr>(Whole))
    return isa_and_present<CXXConstructorDecl>(Callee);
  return Callee && isLocal(Whole) &&
         variableOf(&Whole)->getDeclContext() == Callee;
}

/// Whether \p S does nothing beyond what its children do.
static bool isInert(const Stmt &S) {
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral,
             CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr,
             PredefinedExpr, SourceLocExpr, DeclRefExpr, MemberExpr,
             CXXThisExpr, ArraySubscriptExpr, ParenExpr, FullExpr,
             MaterializeTemporaryExpr, AbstractConditionalOperator,
             InitListExpr, CXXParenListInitExpr, CXXStdInitializerListExpr,
             CompoundLiteralExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr,
             ArrayInitLoopExpr, ArrayInitIndexExpr, LambdaExpr,
             UnaryExprOrTypeTraitExpr, OffsetOfExpr, TypeTraitExpr,
             CXXNoexceptExpr, SizeOfPackExpr, ConceptSpecializationExpr,
             SubstNonTypeTemplateParmExpr, CXXRewrittenBinaryOperator,
             PseudoObjectExpr, MSPropertyRefExpr, OpaqueValueExpr, StmtExpr,
             CompoundStmt, DeclStmt, NullStmt, AttributedStmt, IfStmt,
             SwitchStmt, SwitchCase, BreakStmt, ContinueStmt, ReturnStmt>(S) ||
         isLoop(&S);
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
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S)) {
    const FunctionDecl *Maker = calleeOf(*Temporary->getSubExpr());
    return !(isa_and_present<CXXMethodDecl>(Maker) &&
             !isInHostStandardLibrary(*Maker) &&
             isPureLibraryFunction(*Maker)) &&
           isInCallOf(Temporary->getTemporary()->getDestructor());
  }
  if (isa<CUDAKernelCallExpr>(S))
    return true;
  if (!isa<CallExpr, CXXConstructExpr>(S))
    return !isInert(S);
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

bool hasEffects(const FunctionDecl *Function) {
  return EffectFinder().isInCallOf(Function);
}

/// Whether only an assignment in its own function can change \p Variable.
static bool isSheltered(const VarDecl *Variable, const UserCode &Code) {
  if (!Variable || Variable->getType()->isReferenceType())
    return false;
  if (Variable->getType().isConstant(Variable->getASTContext()))
    return true;
  return Variable->hasLocalStorage() &&
         !isDeclared(*Variable, Specifier::Shared) &&
         Code.allReferences(*Variable, [](const ValueDecl &D, Occurrence Name,
                                          const UserCode &Code) {
           const Mutation What = mutationAt(Name, Code);
           return What == Mutation::Reads ||
                  (What == Mutation::Writes && Name.In == D.getDeclContext());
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

bool storesBeyondLocals(const Stmt &S) {
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return ((Binary && Binary->isAssignmentOp()) ||
          (Unary && Unary->isIncrementDecrementOp())) &&
         !isLocal(*cast<Expr>(*S.child_begin()));
}

} // namespace clang::cutidy
