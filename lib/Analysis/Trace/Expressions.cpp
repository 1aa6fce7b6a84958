//===- Expressions.cpp - Expressions and initialisers in a run ------------===//

#include "Interpreter.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::trace {

/// The elements of a longer list are tables of data, and not worth following.
static constexpr unsigned MaxListElements = 256;

/// The expression that \p E merely wraps, or null.
static const Expr *wrapped(const Expr &E) {
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bind->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Argument = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    return Argument->getReplacement();
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return List->isTransparent() ? List->getInit(0) : nullptr;
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return llvm::is_contained({CK_NoOp, CK_ConstructorConversion},
                              Cast->getCastKind())
               ? Cast->getSubExpr()
               : nullptr;
  const Expr *Bare = E.IgnoreParens();
  return Bare == &E ? nullptr : Bare;
}

static const Expr &unwrap(const Expr &E) {
  const Expr *Result = &E;
  while (const Expr *Inner = wrapped(*Result))
    Result = Inner;
  return *Result;
}

Value Interpreter::evaluate(const Expr *E) {
  if (!E || !spend())
    return {};
  const llvm::SaveAndRestore Nested(Nesting, Nesting + 1);
  return dispatch(unwrap(*E));
}

Value Interpreter::dispatch(const Expr &E) {
  if (const auto Use = asBuiltinUse(*E.IgnoreParenLValueCasts());
      Use && E.isPRValue())
    return evaluateShape(*Use);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return evaluateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E); Name && E.isGLValue())
    return Value::pointer(locate(*Name->getDecl()));
  if (const auto *Member = dyn_cast<MemberExpr>(&E); Member && E.isGLValue())
    return evaluateMember(*Member);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E))
    return evaluateElement(evaluate(Element->getBase()), *Element->getIdx(),
                           sizeOf(E.getType()));
  if (const auto *Op = dyn_cast<UnaryOperator>(&E))
    return evaluateUnary(*Op);
  if (const auto *Op = dyn_cast<BinaryOperator>(&E))
    return Op->isLogicalOp() ? evaluateLogical(*Op) : evaluateBinary(*Op);
  if (const auto *Op = dyn_cast<ConditionalOperator>(&E))
    return evaluateConditional(*Op);
  if (const auto *Site = dyn_cast<CallExpr>(&E))
    return evaluateCall(*Site);
  if (isa<CXXThisExpr>(E))
    return Current->This;
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E)) {
    const Region Place = temporary(E.getType());
    initialize(Place, E.getType(), Temporary->getSubExpr());
    return Value::pointer(Place);
  }
  if (isa<InitListExpr, CXXConstructExpr, LambdaExpr, CXXStdInitializerListExpr,
          ImplicitValueInitExpr>(E)) {
    const Region Place = temporary(E.getType());
    initialize(Place, E.getType(), &E);
    return read(Place, E.getType(), E.getExprLoc());
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return evaluateNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E)) {
    const Value Pointer = evaluate(Delete->getArgument());
    if (const FunctionDecl *By = Delete->getOperatorDelete();
        By && By->isReplaceableGlobalAllocationFunction() && !By->hasBody() &&
        !(classOf(Delete->getDestroyedType()) &&
          classOf(Delete->getDestroyedType())->hasDefinition() &&
          classOf(Delete->getDestroyedType())->isPolymorphic()))
      release(Pointer, "delete", E);
    escape(Pointer);
    return {};
  }
  return evaluateOther(E);
}

/// The 1 in `a[1 + i]` keeps the access off `a[0]`, whatever `i` is.
Value Interpreter::evaluateElement(const Value &Array, const Expr &Index,
                                   int64_t Step) {
  const auto *Sum = dyn_cast<BinaryOperator>(Index.IgnoreParens());
  if (!Sum || Sum->getOpcode() != BO_Add)
    return advance(Array, evaluate(&Index), Step);
  const Value Part = advance(Array, evaluate(Sum->getLHS()), Step);
  return advance(Part, evaluate(Sum->getRHS()), Step);
}

Value Interpreter::evaluateShape(const BuiltinUse &Use) const {
  const Value &Size =
      (Use.What == Builtin::GridDim || Use.What == Builtin::BlockIdx
           ? GridDim
           : BlockDim)[Use.Along];
  if (Use.What == Builtin::GridDim || Use.What == Builtin::BlockDim)
    return Size;
  return number(Size) == 1 ? Value::integer(0) : Value();
}

Value Interpreter::evaluateOther(const Expr &E) {
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr>(E))
    return Value::integer(0);
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&E))
    return Literal->getValue().isInteger() &&
                   Literal->getValueAsApproximateDouble() < 1e18
               ? Value::integer(Literal->getValueAsApproximateDouble())
               : Value();
  // The initialiser of a variable that Clang rejected has no type.
  if (E.containsErrors() || E.getType().isNull()) {
    log({Operation::Kind::Unseen, E.getExprLoc()});
  } else if (Expr::EvalResult Constant; !E.isValueDependent() &&
                                        E.isPRValue() &&
                                        E.EvaluateAsInt(Constant, Context)) {
    return Value::integer(Constant.Val.getInt().extOrTrunc(64).getSExtValue());
  }
  if (isa<UnaryExprOrTypeTraitExpr>(E))
    return {};
  for (const Stmt *Child : E.children()) {
    if (const auto *Operand = dyn_cast_if_present<Expr>(Child))
      escape(evaluate(Operand));
    else
      execute(Child);
  }
  if (isa<AtomicExpr>(E))
    log(Region(), Value(), E.getExprLoc());
  return {};
}

Value Interpreter::evaluateCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  const Value V = evaluate(&Operand);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return read(V.pointee(), Cast.getType(), Operand.getExprLoc());
  case CK_ArrayToPointerDecay: {
    if (isa<StringLiteral>(Operand.IgnoreParens()) && History.keepsOrigins())
      return Value::pointer(allocate(Storage::External, Region::Unbounded,
                                     Home::Literal, Operand));
    Region Array = V.pointee();
    if (const int64_t Size = sizeOf(Operand.getType());
        Array.isExact() && Size > 0)
      Array.Limit = std::min(Array.Limit, Array.Offset + Size);
    return Value::pointer(Array);
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    if (llvm::any_of(Cast.path(), std::mem_fn(&CXXBaseSpecifier::isVirtual)))
      useVirtualTable(V, Cast.getExprLoc());
    Region Object = V.pointee();
    QualType Type = Operand.getType()->isPointerType()
                        ? Operand.getType()->getPointeeType()
                        : Operand.getType();
    for (const CXXBaseSpecifier *Base : Cast.path())
      Object =
          base(Object, std::exchange(Type, Base->getType()), Base->getType());
    return Value::pointer(Object);
  }
  case CK_BaseToDerived:
  case CK_Dynamic:
    escape(V);
    return {};
  default:
    return Cast.isGLValue() ? V : convert(V, Cast.getType());
  }
}

Region Interpreter::field(const Region &Object, const FieldDecl &Field) const {
  if (Field.getParent()->isInvalidDecl())
    return {};
  const Region Place =
      Object.shifted(Context.getFieldOffset(&Field) / Context.getCharWidth());
  // A bit-field shares its bytes, so no store to it is taken as the only one.
  return Field.isBitField() ? Object.strided(1) : Place;
}

Region Interpreter::base(const Region &Object, QualType Derived,
                         QualType Base) const {
  const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
  if (!Class || Class->isInvalidDecl() || Class->getNumVBases())
    return Object.strided(1);
  return Object.shifted(Context.getASTRecordLayout(Class)
                            .getBaseClassOffset(Base->getAsCXXRecordDecl())
                            .getQuantity());
}

Value Interpreter::evaluateMember(const MemberExpr &Member) {
  const Value Object = evaluate(Member.getBase());
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return Value::pointer(locate(*Member.getMemberDecl()));
  const Region Place = field(Object.pointee(), *Field);
  return Field->getType()->isReferenceType()
             ? readPointer(Place, Member.getExprLoc())
             : Value::pointer(Place);
}

Value Interpreter::evaluateUnary(const UnaryOperator &Op) {
  const Value V = evaluate(Op.getSubExpr());
  const QualType Type = Op.getSubExpr()->getType();
  if (Op.isIncrementDecrementOp()) {
    const Value Old = read(V.pointee(), Type, Op.getExprLoc());
    const Value New = combine(Op.isIncrementOp() ? BO_Add : BO_Sub, Old,
                              Value::integer(1), Type);
    write(V.pointee(), Type, New, Op.getExprLoc());
    return Op.isPostfix() ? Old : V;
  }
  switch (Op.getOpcode()) {
  case UO_LNot:
    return combine(BO_EQ, V, Value::integer(0), Type);
  case UO_Minus:
    return combine(BO_Sub, Value::integer(0), V, Type);
  case UO_Not:
    return combine(BO_Xor, V, Value::integer(-1), Type);
  case UO_Deref:
  case UO_AddrOf:
  case UO_Plus:
    return V;
  default:
    escape(V);
    return {};
  }
}

Value Interpreter::evaluateBinary(const BinaryOperator &Op) {
  const QualType Type = Op.getLHS()->getType();
  if (Op.isAssignmentOp()) {
    Value V = evaluate(Op.getRHS());
    const Value Target = evaluate(Op.getLHS());
    if (Op.isCompoundAssignmentOp())
      V = combine(BinaryOperator::getOpForCompoundAssignment(Op.getOpcode()),
                  read(Target.pointee(), Type, Op.getExprLoc()), V, Type);
    write(Target.pointee(), Type, V, Op.getExprLoc());
    return Target;
  }
  const Value L = evaluate(Op.getLHS());
  const Value R = evaluate(Op.getRHS());
  if (Op.isCommaOp())
    return R;
  if (Op.getOpcode() == BO_Add && Op.getRHS()->getType()->isPointerType())
    return combine(BO_Add, R, L, Op.getType());
  if (Op.getOpcode() == BO_Sub && Op.getRHS()->getType()->isPointerType())
    return {};
  // A kernel that is given no elements follows no pointer to them.
  if (History.keepsOrigins() && onDevice() && !L.isInteger() &&
      number(R) == 0 && Type->isIntegerType() &&
      (Op.getOpcode() == BO_LT || Op.getOpcode() == BO_GE) &&
      !isa<IntegerLiteral>(Op.getRHS()->IgnoreParenImpCasts()) &&
      L.From != Value::Basis::Clock)
    return Value::integer(Op.getOpcode() == BO_GE);
  return combine(Op.getOpcode(), L, R, Type);
}

Value Interpreter::evaluateLogical(const BinaryOperator &Op) {
  const bool Decisive = Op.getOpcode() == BO_LOr;
  const std::optional<bool> L = truth(evaluate(Op.getLHS()));
  if (L == Decisive)
    return Value::integer(Decisive);
  const llvm::SaveAndRestore Maybe(Now.Branch,
                                   L ? Now.Branch : History.fork(Now.Branch));
  const Value R = evaluate(Op.getRHS());
  return L || truth(R) == Decisive ? R : Value();
}

Value Interpreter::evaluateConditional(const ConditionalOperator &Op) {
  if (const std::optional<bool> Taken = truth(evaluate(Op.getCond())))
    return evaluate(*Taken ? Op.getTrueExpr() : Op.getFalseExpr());
  const unsigned Choice = ++Choices;
  const auto Arm = [&](const Expr *E) {
    const llvm::SaveAndRestore Maybe(Now.Branch,
                                     History.fork(Now.Branch, Choice));
    return evaluate(E);
  };
  const Value IfTrue = Arm(Op.getTrueExpr());
  const Value IfFalse = Arm(Op.getFalseExpr());
  return History.join(IfTrue, IfFalse, now().Time);
}

void Interpreter::initialize(const Region &Where, QualType Type,
                             const Expr *Init) {
  if (!Init || !spend())
    return;
  const llvm::SaveAndRestore Nested(Nesting, Nesting + 1);
  const Expr &E = unwrap(*Init);
  const SourceLocation Loc = E.getExprLoc();
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return initializeList(Where.sized(sizeOf(Type)), *List);
  if (const auto *Site = dyn_cast<CXXConstructExpr>(&E))
    return construct(Where.sized(sizeOf(Type)), *Site);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return initializeClosure(Where, *Lambda);
  if (isa<ImplicitValueInitExpr>(E))
    return write(Where, Type, Value::fill(0), Loc);
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E)) {
    // Laid out as `invokeContainer` reads it: the first element and the end.
    const Region Array = evaluate(List->getSubExpr()).pointee();
    write(Where, Context.VoidPtrTy, Value::pointer(Array), Loc);
    return write(Where.shifted(sizeOf(Context.VoidPtrTy)), Context.VoidPtrTy,
                 Value::pointer(Array.shifted(Array.Size)), Loc);
  }
  write(Where, Type, dispatch(E), Loc);
}

void Interpreter::initializeList(const Region &Where,
                                 const InitListExpr &List) {
  const QualType Type = List.getType();
  if (List.getNumInits() > MaxListElements)
    return write(Where, evaluateOther(List), List.getExprLoc());
  write(Where, Value::fill(0), List.getExprLoc());

  ArrayRef<Expr *> Rest = List.inits();
  const auto InitializeNext = [&](const Region &Part, QualType PartType) {
    if (!Rest.empty())
      initialize(Part, PartType, Rest.consume_front());
  };
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const QualType Element = Array->getElementType();
    for (Region Part = Where; !Rest.empty();
         Part = Part.shifted(sizeOf(Element)))
      InitializeNext(Part, Element);
  } else if (const FieldDecl *Member = List.getInitializedFieldInUnion()) {
    InitializeNext(Where, Member->getType());
  } else if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl()) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      InitializeNext(base(Where, Type, Base.getType()), Base.getType());
    for (const FieldDecl *Field : Class->fields())
      if (!Field->isUnnamedBitField())
        InitializeNext(field(Where, *Field), Field->getType());
  } else {
    InitializeNext(Where, Type);
  }
}

void Interpreter::initializeClosure(const Region &Where,
                                    const LambdaExpr &Lambda) {
  for (const auto &[Field, Init] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    initialize(field(Where, *Field), Field->getType(), Init);
}

} // namespace clang::cutidy::trace
