//===- Placement.cpp - Where a call's loop can stand ----------------------===//

#include "Invariance.h"
#include "Placement.h"
#include "cutidy/Edit/Statements.h"
#include "clang/AST/ASTContext.h"

namespace clang::cutidy::vectorized_copy {

static bool isTransparent(const Stmt *S) {
  return isa_and_present<ParenExpr, FullExpr, ImplicitCastExpr,
                         MaterializeTemporaryExpr, CXXBindTemporaryExpr>(S);
}

/// The nearest parent of \p S that does something with it.
static const Stmt *consumerOf(const Stmt &S, const ParentMap &Parents) {
  const Stmt *Parent = Parents.getParent(&S);
  while (isTransparent(Parent))
    Parent = Parents.getParent(Parent);
  return Parent;
}

/// The statement that is only \p Call, perhaps cast to void.
static const Stmt *asStatement(const CallExpr &Call, const ParentMap &Parents) {
  const Stmt *S = &Call;
  const auto *Cast =
      dyn_cast_if_present<ExplicitCastExpr>(consumerOf(Call, Parents));
  if (Cast && Cast->getCastKind() == CK_ToVoid)
    S = Cast;
  if (!isStatement(*S, Parents))
    return nullptr;
  while (isTransparent(Parents.getParent(S)))
    S = Parents.getParent(S);
  return S;
}

bool isDiscarded(const AlgorithmCall &Call, const UserCode &User) {
  return asStatement(*Call.Call, User.parents(*Call.In)) != nullptr;
}

/// Whether the operands of \p Parent are evaluated from left to right. A call
/// may otherwise run before its siblings, so moving it there changes nothing.
static bool isSequenced(const Expr &Parent) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return Binary->isCommaOp() || Binary->isShiftOp() || Binary->isPtrMemOp();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Parent))
    return llvm::is_contained({OO_Comma, OO_LessLess, OO_GreaterGreater,
                               OO_Subscript, OO_Call, OO_AmpAmp, OO_PipePipe},
                              Operator->getOperator());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Parent))
    return Construct->isListInitialization();
  return isa<InitListExpr, ArraySubscriptExpr, CXXParenListInitExpr>(Parent);
}

/// The operands of \p Parent that are evaluated before \p Child.
static SmallVector<const Expr *> evaluatedBefore(const Expr &Child,
                                                 const Expr &Parent) {
  SmallVector<const Expr *> Before;
  const auto *Binary = dyn_cast<BinaryOperator>(&Parent);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Parent);
  const auto *Call = dyn_cast<CallExpr>(&Parent);
  if (Binary && Binary->isAssignmentOp())
    Before.push_back(Binary->getRHS());
  else if (Operator && Operator->isAssignmentOp())
    Before.push_back(Operator->getArg(1));
  else if (isSequenced(Parent))
    for (const Stmt *Sibling : llvm::make_range(
             Parent.child_begin(), llvm::find(Parent.children(), &Child)))
      Before.push_back(cast<Expr>(Sibling));
  else if (Call)
    Before.push_back(Call->getCallee());
  llvm::erase(Before, &Child);
  return Before;
}

/// Whether \p Parent evaluates \p Child exactly once, and the call in \p Child
/// can go first.
static bool canGoFirst(const Expr &Child, const Expr &Parent,
                       const Invariance &Fixed) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return Choice->getCond() == &Child;
  const auto *Binary = dyn_cast<BinaryOperator>(&Parent);
  if (Binary && Binary->isLogicalOp())
    return Binary->getLHS() == &Child;
  if (!isTransparent(&Parent) &&
      !isa<BinaryOperator, UnaryOperator, CastExpr, CallExpr, MemberExpr,
           ArraySubscriptExpr, CXXConstructExpr, InitListExpr,
           CXXRewrittenBinaryOperator>(Parent))
    return false;
  const auto *Call = dyn_cast<CallExpr>(&Parent);
  if (Call && Call->getBuiltinCallee() &&
      Call->isUnevaluatedBuiltinCall(Call->getCalleeDecl()->getASTContext()))
    return false;
  return llvm::all_of(evaluatedBefore(Child, Parent), [&](const Expr *E) {
    return E->isGLValue() || E->getType()->isFunctionPointerType() ||
                   E->hasPlaceholderType()
               ? Fixed.hasFixedAddress(*E)
               : Fixed.hasFixedValue(*E);
  });
}

/// Whether a loop can compute a part of the first initialiser in \p Statement.
static bool startsWith(const DeclStmt &Statement, const Expr &Init) {
  const auto *Variable = dyn_cast<VarDecl>(*Statement.decl_begin());
  if (!Variable || Variable->getInit() != &Init || !Variable->hasLocalStorage())
    return false;
  // A constant may be needed as one.
  return !Variable->isUsableInConstantExpressions(Variable->getASTContext());
}

/// The statement that begins by evaluating the full expression \p E.
static const Stmt *statementStartedBy(const Expr &E, const ParentMap &Parents) {
  if (isStatement(E, Parents))
    return &E;
  const Stmt *Head = &E;
  const Stmt *Parent = Parents.getParent(Head);
  if (const auto *Declaration = dyn_cast_if_present<DeclStmt>(Parent)) {
    if (!startsWith(*Declaration, E))
      return nullptr;
    Head = Declaration;
    Parent = Parents.getParent(Head);
    if (isa_and_present<CompoundStmt>(Parent))
      return Head;
  }
  if (const auto *If = dyn_cast_if_present<IfStmt>(Parent))
    return !If->isConstexpr() && *If->child_begin() == Head ? If : nullptr;
  if (const auto *Switch = dyn_cast_if_present<SwitchStmt>(Parent))
    return *Switch->child_begin() == Head ? Switch : nullptr;
  return dyn_cast_if_present<ReturnStmt>(Parent);
}

static bool mayBeJumpedOver(const Stmt &Statement, const ParentMap &Parents) {
  bool HasLabel = false;
  if (const auto *Block = dyn_cast<CompoundStmt>(Parents.getParent(&Statement)))
    forEach<LabelStmt>(Block, [&](const LabelStmt &) { HasLabel = true; });
  return HasLabel;
}

/// Whether an argument makes an object that has to last for the whole call, and
/// that a variable for the argument would not keep alive.
static bool dependsOnTemporaries(const AlgorithmCall &Call) {
  bool Depends = false;
  for (const Expr *Arg : Call.Written) {
    const Expr *Whole = Arg->IgnoreImplicit();
    const bool HoldsNoAddress = Whole->getType()->isArithmeticType();
    forEachStmt(Arg, [&](const Stmt &S) {
      Depends |= isa<CXXBindTemporaryExpr>(S);
      const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&S);
      if (!Temporary || HoldsNoAddress ||
          spelled(*Temporary) == spelled(*Whole))
        return;
      // Adding to an iterator takes it by reference, and returns another.
      const QualType Type = Temporary->getType();
      Depends |= !ASTContext::hasSameUnqualifiedType(Type, Whole->getType()) &&
                 (!Type->isScalarType() || Whole->isGLValue() ||
                  !Whole->getType()->isPointerType());
      Depends |= Whole->isGLValue() && !Whole->getType()->isScalarType();
    });
  }
  return Depends;
}

/// Whether `*call` is only read, and `readingVariantOf` finds the same value.
static bool readsFoundElement(const AlgorithmCall &Call, const Stmt *Consumer,
                              const ParentMap &Parents) {
  const auto *Deref = dyn_cast_if_present<UnaryOperator>(Consumer);
  if (!Deref || Deref->getOpcode() != UO_Deref ||
      !readingVariantOf(*Call.Row) || !Deref->getType()->isArithmeticType() ||
      Deref->getType().isVolatileQualified() ||
      llvm::any_of(Call.Operands,
                   [](const Operand &O) { return O.isCallable() && O.Arg; }))
    return false;
  const auto *Load = dyn_cast_if_present<ImplicitCastExpr>(
      Parents.getParentIgnoreParens(Deref));
  return Load && Load->getCastKind() == CK_LValueToRValue;
}

static const Expr &replacedBy(const AlgorithmCall &Call,
                              const ParentMap &Parents) {
  const Stmt *Consumer = consumerOf(*Call.Call, Parents);
  const auto *Member = dyn_cast_if_present<MemberExpr>(Consumer);
  if ((Member && Call.resultParts().size() > 1 &&
       isa<FieldDecl>(Member->getMemberDecl())) ||
      readsFoundElement(Call, Consumer, Parents))
    return *cast<Expr>(Consumer);
  return *Call.Call;
}

/// Whether a variable means the same as the temporary \p Result.
static bool acceptsVariable(const Expr &Result, const FunctionDecl &In,
                            const ParentMap &Parents) {
  const Stmt *Consumer = consumerOf(Result, Parents);
  if (isa_and_present<ReturnStmt>(Consumer)) {
    const AutoType *Auto = In.getDeclaredReturnType()->getContainedAutoType();
    return !Auto || !Auto->isDecltypeAuto();
  }
  const auto *Temporary = dyn_cast_if_present<MaterializeTemporaryExpr>(
      Parents.getParentIgnoreParens(&Result));
  if (Temporary && Temporary->isXValue() && !isa<MemberExpr>(Consumer))
    return false;
  const CXXRecordDecl *Record = Result.getType()->getAsCXXRecordDecl();
  return !Record || Record->hasSimpleCopyConstructor();
}

static const VarDecl *initialisedBy(const Expr &E, const Stmt &Statement) {
  const auto *Declaration = dyn_cast<DeclStmt>(&Statement);
  if (!Declaration || !Declaration->isSingleDecl())
    return nullptr;
  const auto *Variable = cast<VarDecl>(Declaration->getSingleDecl());
  return spelled(*Variable->getInit()) == &E ? Variable : nullptr;
}

/// Whether \p Statement may expand a pack, of which no trace is left in an
/// instantiation.
static bool mayExpandPack(const Stmt &Statement, const FunctionDecl &In) {
  const std::optional<StringRef> Text =
      SourceText(In.getASTContext()).text(Statement.getSourceRange());
  return In.isTemplateInstantiation() && Text && Text->contains("...");
}

std::optional<Placement> findPlacement(const AlgorithmCall &Call,
                                       const UserCode &User) {
  if (Call.Call->getBeginLoc().isMacroID() ||
      Call.Call->getEndLoc().isMacroID() || dependsOnTemporaries(Call))
    return std::nullopt;
  const ParentMap &Parents = User.parents(*Call.In);
  Placement Place{.Statement = asStatement(*Call.Call, Parents),
                  .Replaced = Call.Call,
                  .UsesResult = false};
  if (!Place.Statement) {
    Place.UsesResult = true;
    Place.Replaced = &replacedBy(Call, Parents);
    const Invariance Fixed(Call, User);
    const Expr *E = Call.Call;
    while (const auto *Parent =
               dyn_cast_if_present<Expr>(Parents.getParent(E))) {
      if (!canGoFirst(*E, *Parent, Fixed))
        return std::nullopt;
      E = Parent;
    }
    Place.Statement = statementStartedBy(*E, Parents);
    if (!Place.Statement || Call.resultParts().empty() ||
        !acceptsVariable(*Place.Replaced, *Call.In, Parents))
      return std::nullopt;
    Place.Initialises = initialisedBy(*Place.Replaced, *Place.Statement);
  }

  const Stmt *Parent = Parents.getParent(Place.Statement);
  if (!Parent || isa<AttributedStmt>(Parent) ||
      mayExpandPack(*Place.Statement, *Call.In))
    return std::nullopt;
  Place.NeedsBlock = !isa<DeclStmt>(Place.Statement) &&
                     mayBeJumpedOver(*Place.Statement, Parents);
  if (Place.NeedsBlock && isa<IfStmt, SwitchStmt>(Place.Statement))
    return std::nullopt;
  return Place;
}

} // namespace clang::cutidy::vectorized_copy
