//===- Invariance.cpp - Arguments that a loop may repeat ------------------===//

#include "Invariance.h"
#include "cutidy/Analysis/Kernel/KernelBody.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"

namespace clang::cutidy::vectorized_copy {

bool isArray(QualType Type) {
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  return Type->isConstantArrayType() || isNamed(Record, "std::array") ||
         isNamed(Record, "cuda::std::array");
}

std::optional<ContainerQuery> matchArrayQuery(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(spelled(E));
  const FunctionDecl *Function = Call ? Call->getDirectCallee() : nullptr;
  if (!Function || !Function->getIdentifier() ||
      !llvm::is_contained<StringRef>(
          {"begin", "end", "cbegin", "cend", "data", "size"},
          Function->getName()))
    return std::nullopt;
  const Expr *Container = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
    Container = Member->getImplicitObjectArgument();
  else if (Call->getNumArgs() == 1 && (isInNamespace(*Function, "std") ||
                                       isInNamespace(*Function, "cuda::std")))
    Container = Call->getArg(0);
  if (!Container || !Container->isLValue() ||
      !isArray(Container->IgnoreImpCasts()->getType()))
    return std::nullopt;
  return ContainerQuery{Container->IgnoreImpCasts(), Function->getName()};
}

bool Invariance::hasFixedValue(const Expr &Outer) const {
  const Expr *E = Outer.IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return hasFixedValue(*Full->getSubExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return hasFixedValue(*Temporary->getSubExpr());
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getCastKind() == CK_ArrayToPointerDecay
               ? hasFixedAddress(*Cast->getSubExpr())
               : hasFixedValue(*Cast->getSubExpr());
  if (E->isGLValue())
    return hasFixedContents(*E);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return hasFixedValue(*Binary->getLHS()) && hasFixedValue(*Binary->getRHS());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_AddrOf
               ? hasFixedAddress(*Unary->getSubExpr())
               : Unary->isArithmeticOp() && hasFixedValue(*Unary->getSubExpr());
  if (const std::optional<ContainerQuery> Query = matchArrayQuery(*E))
    return hasFixedAddress(*Query->Container);
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral,
             CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, CXXScalarValueInitExpr,
             UnaryExprOrTypeTraitExpr, SubstNonTypeTemplateParmExpr,
             CXXThisExpr, DeclRefExpr>(E) ||
         asBuiltinUse(*E);
}

bool Invariance::hasFixedAddress(const Expr &Outer) const {
  const Expr *E = Outer.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow() ? hasFixedValue(*Member->getBase())
                             : hasFixedAddress(*Member->getBase());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return hasFixedValue(*Subscript->getBase()) &&
           hasFixedValue(*Subscript->getIdx());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref &&
           hasFixedValue(*Unary->getSubExpr());
  return isa<DeclRefExpr>(E);
}

bool Invariance::hasFixedContents(const Expr &Outer) const {
  const Expr *E = Outer.IgnoreParenImpCasts();
  if (E->getType().isVolatileQualified())
    return false;
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Field && !Member->isArrow() && !Field->isMutable() &&
           !Field->getType()->isReferenceType() &&
           hasFixedContents(*Member->getBase());
  }
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && isFixed(*Variable);
}

bool Invariance::isFixed(const VarDecl &Variable) const {
  if (Variable.getType()->isReferenceType())
    return false;
  if (Variable.getType().isConstQualified())
    return true;
  return Variable.hasLocalStorage() &&
         llvm::none_of(User.referencesTo(Variable), [&](const Reference &Ref) {
           return mayChangeInCall(Ref, Variable);
         });
}

/// Whether \p Parent only passes on the object \p Child, or a part of it.
static bool designatesPartOf(const Stmt *Parent, const Expr &Child) {
  if (const auto *Member = dyn_cast_if_present<MemberExpr>(Parent))
    return isa<FieldDecl>(Member->getMemberDecl());
  return isa_and_present<ParenExpr, AbstractConditionalOperator>(Parent) &&
         cast<Expr>(Parent)->isGLValue() && Child.isGLValue();
}

static bool assignsTo(const Stmt &Parent, const Expr &Child) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return Binary->isAssignmentOp() && Binary->getLHS() == &Child;
  const auto *Unary = dyn_cast<UnaryOperator>(&Parent);
  return Unary && Unary->isIncrementDecrementOp();
}

bool Invariance::mayChangeInCall(const Reference &Ref,
                                 const VarDecl &Variable) const {
  if (!Ref.In)
    return true;
  const ParentMap &Parents = User.parents(*Ref.In);
  const Expr *Object = Ref.Site;
  while (designatesPartOf(Parents.getParent(Object), *Object))
    Object = cast<Expr>(Parents.getParent(Object));
  const Stmt *Parent = Parents.getParent(Object);
  if (!Parent)
    return true;
  // What a lambda does with a capture shows in its own references.
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Parent))
    return llvm::any_of(Lambda->captures(), [&](const LambdaCapture &Capture) {
      return Lambda->isInitCapture(&Capture) &&
             Capture.getCaptureKind() == LCK_ByRef;
    });
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Parent))
    return Cast->getCastKind() != CK_LValueToRValue &&
           !Cast->getType().isConstQualified();
  if (isa<UnaryExprOrTypeTraitExpr>(Parent))
    return false;
  if (!assignsTo(*Parent, *Object))
    return true;
  if (Ref.In != Call.In)
    return Ref.In != Variable.getParentFunctionOrMethod();
  while (Parent && Parent != Call.Call)
    Parent = Parents.getParent(Parent);
  return Parent != nullptr;
}

} // namespace clang::cutidy::vectorized_copy
