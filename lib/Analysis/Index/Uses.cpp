//===- Uses.cpp - What running a function involves ------------------------===//

#include "cutidy/Analysis/Index/Uses.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Nodes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtVisitor.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {
namespace {

/// Finds the constant expressions in a type or a name, such as array bounds and
/// template arguments.
class EmbeddedConstants : public DynamicRecursiveASTVisitor {
public:
  bool TraverseStmt(Stmt *S) override {
    Found.push_back(S);
    return true;
  }
  bool TraverseDecltypeTypeLoc(DecltypeTypeLoc, bool) override { return true; }
  bool TraverseTypeOfExprTypeLoc(TypeOfExprTypeLoc, bool) override {
    return true;
  }

  SmallVector<const Stmt *> Found;
};

/// The variable that \p E names, if nvcc knows its value in device code. That
/// covers more than the language does, such as a `const float`.
const VarDecl *knownConstant(const Expr &E) {
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&E))
    Named = Member->getMemberDecl();
  const auto *Variable = dyn_cast_if_present<VarDecl>(Named);
  if (!Variable || !Variable->hasGlobalStorage())
    return nullptr;
  const QualType Type = Variable->getType();
  const VarDecl *Definition = nullptr;
  const bool IsKnown =
      Variable->isConstexpr() ||
      (Type.isConstQualified() && !Type.isVolatileQualified() &&
       !Type->isPointerType() && Variable->getAnyInitializer(Definition) &&
       (Definition->hasConstantInitialization() ||
        (Type->isArithmeticType() &&
         !Definition->getInit()->isValueDependent() &&
         Definition->getInit()->isEvaluatable(Definition->getASTContext()))));
  return IsKnown ? Variable : nullptr;
}

/// Whether \p Call has the library measure a literal, which nvcc leaves to run
/// time.
bool measuresLiteral(const CallExpr &Call) {
  return anyStmt(&Call, [](const Stmt &S) {
    const FunctionDecl *Callee = calleeOf(S);
    return isa_and_present<CXXMethodDecl>(Callee) && !isUserCode(*Callee) &&
           Callee->getNumParams() == 1 &&
           llvm::any_of(S.children(), [](const Stmt *Operand) {
             return isa<StringLiteral>(cast<Expr>(Operand)->IgnoreImpCasts());
           });
  });
}

/// nvcc runs no constructor for a `__shared__` object, and minds only one that
/// would do something.
bool hasEmptyConstructor(const Expr *Init) {
  const auto *Construct = dyn_cast_if_present<CXXConstructExpr>(Init);
  if (!Construct || Construct->getNumArgs())
    return false;
  const FunctionDecl *Definition = Construct->getConstructor()->getDefinition();
  return Construct->getConstructor()->isTrivial() ||
         (Definition && Definition->hasTrivialBody() &&
          llvm::all_of(cast<CXXConstructorDecl>(Definition)->inits(),
                       [](const CXXCtorInitializer *Part) {
                         return hasEmptyConstructor(Part->getInit());
                       }));
}

/// The device runs no code to set up a variable with static storage.
bool needsCodeToInitialise(const VarDecl &Variable) {
  const Expr *Init = Variable.getInit();
  if (!Init || Init->isValueDependent() || hasEmptyConstructor(Init))
    return false;
  // For a `__shared__` object, nvcc only warns that it skips the constructor.
  if (isDeclared(Variable, Specifier::Shared))
    return !isa<CXXConstructExpr>(Init->IgnoreImplicit());
  return !Variable.hasConstantInitialization() && !Variable.evaluateValue() &&
         !Init->isEvaluatable(Variable.getASTContext());
}

class UseCollector : public ConstStmtVisitor<UseCollector> {
public:
  explicit UseCollector(const FunctionDecl &Function)
      : Function(Function), Context(Function.getASTContext()),
        IsUserCode(isUserCode(Function)) {}

  std::vector<Use> take() { return std::move(Found); }

  void collect(const Stmt *S) {
    if (S)
      Visit(S);
  }

  void collectDefinition() {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        collect(Initializer->getInit());
    collect(Function.getBody());
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function))
      destroySubobjects(*Destructor->getParent());
  }

  void VisitStmt(const Stmt *S) {
    for (const Stmt *Child : S->children())
      collect(Child);
  }

  // Operands that are not evaluated.
  void VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *) {}
  void VisitCXXNoexceptExpr(const CXXNoexceptExpr *) {}
  void VisitSubstNonTypeTemplateParmExpr(const SubstNonTypeTemplateParmExpr *) {
  }

  void VisitCXXTypeidExpr(const CXXTypeidExpr *E) { lack(*E); }
  void VisitAddrLabelExpr(const AddrLabelExpr *E) { lack(*E); }

  void VisitConstantExpr(const ConstantExpr *E) {
    collectUnless(/*Dead=*/true, E->getSubExpr());
  }

  void VisitIfStmt(const IfStmt *If) {
    collect(If->getInit());
    collect(If->getConditionVariableDeclStmt());
    collectUnless(If->isConstexpr(), If->getCond());
    if (If->isConstexpr()) {
      collect(If->getNondiscardedCase(Context).value_or(nullptr));
      return;
    }
    const std::optional<bool> Taken =
        If->isConsteval() ? If->isNegatedConsteval() : fold(If->getCond());
    collectUnless(Taken == false, If->getThen());
    collectUnless(Taken == true, If->getElse());
  }

  void VisitConditionalOperator(const ConditionalOperator *E) {
    const std::optional<bool> Taken = fold(E->getCond());
    collect(E->getCond());
    collectOperand(Taken == false, E->getTrueExpr());
    collectOperand(Taken == true, E->getFalseExpr());
  }

  void VisitBinaryOperator(const BinaryOperator *E) {
    collect(E->getLHS());
    collectOperand(E->isLogicalOp() &&
                       fold(E->getLHS()) == (E->getOpcode() == BO_LOr),
                   E->getRHS());
  }

  void VisitCastExpr(const CastExpr *E) {
    if (E->getCastKind() == CK_Dynamic)
      lack(*E);
    if (E->getCastKind() == CK_LValueToRValue)
      collectValue(E->getSubExpr());
    else if (E->getCastKind() != CK_ToVoid ||
             !isa<DeclRefExpr>(E->getSubExpr()->IgnoreParens()))
      collect(E->getSubExpr());
  }

  void VisitDeclStmt(const DeclStmt *S) {
    for (const Decl *D : S->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable, *S);
      else if (const auto *Assert = dyn_cast<StaticAssertDecl>(D))
        collectUnless(/*Dead=*/true, Assert->getAssertExpr());
      else if (const auto *Enum = dyn_cast<EnumDecl>(D))
        for (const EnumConstantDecl *Enumerator : Enum->enumerators())
          collectUnless(/*Dead=*/true, Enumerator->getInitExpr());
      else if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
        collectEmbedded(Alias->getTypeSourceInfo());
    }
  }

  void VisitCallExpr(const CallExpr *Call) {
    const FunctionDecl *Callee = calleeForNvcc(*Call);
    const Expr *Name = Call->getCallee()->IgnoreParenImpCasts();
    // nvcc leaves no trace of a constant call in a default argument or a
    // field's initialiser, nor of `strlen("...")`.
    const bool IsFolded = Callee && isFolded(*Call, *Callee);
    if (IsFolded && (UsedAt.isValid() || !Callee->isConstexpr()))
      return;
    const llvm::SaveAndRestore Guard(NeverRuns, NeverRuns || IsFolded);

    if (!Callee || !isa<DeclRefExpr>(Name))
      collect(Call->getCallee());
    else
      collectEmbedded(*cast<DeclRefExpr>(Name));
    if (Callee)
      call(Callee, Call, Call->getExprLoc());
    for (const Expr *Argument : Call->arguments()) {
      // nvcc assigns from an object without its storage only if it is
      // constexpr.
      const VarDecl *Constant = knownConstant(*Argument->IgnoreParenImpCasts());
      if (Callee && Callee->isTrivial() && Argument != Call->getArg(0) &&
          (!Constant || Constant->isConstexpr()))
        collectValue(Argument);
      else
        collect(Argument);
    }
  }

  /// Clang keeps no call for GCC's atomic builtins, only their declarations.
  void VisitAtomicExpr(const AtomicExpr *E) {
    if (const IdentifierInfo *Name =
            findIdentifier(E->getOpAsString(), Context.Idents))
      call(Context.getTranslationUnitDecl()
               ->lookup(Name)
               .find_first<FunctionDecl>(),
           E, E->getBuiltinLoc());
    VisitStmt(E);
  }

  /// A "C" operand is text that goes into the instruction.
  void VisitGCCAsmStmt(const GCCAsmStmt *S) {
    for (const Expr *Output : S->outputs())
      collect(Output);
    for (unsigned I = 0; I != S->getNumInputs(); ++I)
      collectUnless(S->getInputConstraint(I) == "C", S->getInputExpr(I));
  }

  void VisitAttributedStmt(const AttributedStmt *S) {
    for (const Attr *A : S->getAttrs())
      if (const auto *Hint = dyn_cast<LoopHintAttr>(A))
        collectUnless(/*Dead=*/true, Hint->getValue());
    VisitStmt(S);
  }

  /// The call that configures a launch is the compiler's own.
  void VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *Launch) {
    for (const Expr *Argument : Launch->getConfig()->arguments())
      collect(Argument);
    VisitCallExpr(Launch);
  }

  void VisitCXXConstructExpr(const CXXConstructExpr *E) {
    if (UsedAt.isValid() && E->getConstructor()->isConstexpr() &&
        !E->isValueDependent() && E->isEvaluatable(Context))
      return;
    if (!E->isElidable())
      call(E->getConstructor(), E, E->getLocation());
    if (E->getConstructor()->isTrivial() && E->getNumArgs() == 1)
      collectValue(E->getArg(0));
    else
      VisitStmt(E);
  }

  void VisitCXXInheritedCtorInitExpr(const CXXInheritedCtorInitExpr *E) {
    call(E->getConstructor(), E, E->getLocation());
  }

  void VisitCXXBindTemporaryExpr(const CXXBindTemporaryExpr *E) {
    VisitStmt(E);
    destroy(E->getType(), E, E->getExprLoc());
  }

  void VisitCXXNewExpr(const CXXNewExpr *E) {
    call(E->getOperatorNew(), E, E->getBeginLoc());
    VisitStmt(E);
  }

  void VisitCXXDeleteExpr(const CXXDeleteExpr *E) {
    VisitStmt(E);
    destroy(E->getDestroyedType(), E, E->getBeginLoc());
    call(E->getOperatorDelete(), E, E->getBeginLoc());
  }

  void VisitDeclRefExpr(const DeclRefExpr *E) {
    collectEmbedded(*E);
    if (isa<FunctionDecl>(E->getDecl()))
      add(Use::Kind::Address, E, E->getLocation(), E->getDecl());
    else if (!E->isNonOdrUse())
      read(*E->getDecl(), *E);
    else if (const auto *Alias = dyn_cast<VarDecl>(E->getDecl());
             Alias && Alias->isFileVarDecl() &&
             Alias->getType()->isReferenceType() &&
             !Alias->getType().getNonReferenceType().isConstant(Context))
      collectFrom(E->getLocation(), Alias->getAnyInitializer());
  }

  void VisitMemberExpr(const MemberExpr *E) {
    // Naming a static member through an object does not read the object.
    if (E->getMemberDecl()->isCXXInstanceMember() ||
        !isa<DeclRefExpr>(E->getBase()->IgnoreParenImpCasts()))
      VisitStmt(E);
    if (!E->isNonOdrUse())
      read(*E->getMemberDecl(), *E);
  }

  void VisitLambdaExpr(const LambdaExpr *Lambda) {
    for (const Expr *Capture : Lambda->capture_inits())
      collect(Capture);
    const auto Create = [&](const FunctionDecl *Operator) {
      add(Use::Kind::Address, Lambda, Lambda->getBeginLoc(), Operator);
    };
    if (const FunctionTemplateDecl *Generic =
            Lambda->getDependentCallOperator())
      llvm::for_each(Generic->specializations(), Create);
    else
      Create(Lambda->getCallOperator());
  }

  void VisitCXXThrowExpr(const CXXThrowExpr *E) {
    add(Use::Kind::Throw, E, E->getThrowLoc());
  }

  void VisitCXXTryStmt(const CXXTryStmt *S) {
    add(Use::Kind::Try, S, S->getTryLoc());
    collect(S->getTryBlock());
  }

  // Nodes whose operands are not among their children.
  void VisitCXXDefaultArgExpr(const CXXDefaultArgExpr *E) {
    collectFrom(E->getUsedLocation(), E->getExpr());
  }
  void VisitCXXDefaultInitExpr(const CXXDefaultInitExpr *E) {
    collectFrom(E->getUsedLocation(), E->getExpr());
  }
  void VisitInitListExpr(const InitListExpr *E) {
    VisitStmt(E);
    collect(E->getArrayFiller());
  }
  void VisitArrayInitLoopExpr(const ArrayInitLoopExpr *E) {
    collect(E->getCommonExpr()->getSourceExpr());
    collect(E->getSubExpr());
  }

private:
  /// nvcc sees through a constexpr pointer or reference to a function.
  const FunctionDecl *calleeForNvcc(const CallExpr &Call) const {
    const auto *Alias = dyn_cast_if_present<VarDecl>(Call.getCalleeDecl());
    const APValue *Value = Alias && Alias->isConstexpr() && Alias->hasInit() &&
                                   !Alias->getInit()->isValueDependent()
                               ? Alias->evaluateValue()
                               : nullptr;
    if (!Value || !Value->isLValue())
      return isa<CXXOperatorCallExpr>(Call)
                 ? operatorForNvcc(Call.getDirectCallee())
                 : Call.getDirectCallee();
    return dyn_cast_if_present<FunctionDecl>(
        Value->getLValueBase().dyn_cast<const ValueDecl *>());
  }

  /// On its device pass nvcc looks up a template's names only as it
  /// instantiates it, and so finds an operator that is declared further down.
  /// Eigen replaces those of `std::complex` in this way.
  const FunctionDecl *operatorForNvcc(const FunctionDecl *Chosen) const {
    if (!Chosen || !Chosen->getPrimaryTemplate() ||
        isa<CXXMethodDecl>(Chosen) || !Function.isTemplateInstantiation() ||
        !isNvccDialect(Context.getLangOpts()))
      return Chosen;
    for (const DeclContext *Scope = Function.getDeclContext(); Scope;
         Scope = Scope->getParent())
      if (Scope->isFileContext())
        for (const NamedDecl *D : Scope->lookup(Chosen->getDeclName()))
          if (const auto *Later =
                  dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
              Later && Context.hasSameFunctionTypeIgnoringExceptionSpec(
                           Later->getType(), Chosen->getType()))
            return Later;
    return Chosen;
  }

  std::optional<bool> fold(const Expr *Condition) const {
    bool Value;
    if (Condition->isValueDependent() ||
        !Condition->EvaluateAsBooleanCondition(Value, Context))
      return std::nullopt;
    return Value;
  }

  void collectUnless(bool Dead, const Stmt *S) {
    const llvm::SaveAndRestore Guard(NeverRuns, NeverRuns || Dead);
    collect(S);
  }

  /// nvcc drops an operand that is never evaluated, but only after it has
  /// objected to the constexpr calls in it.
  void collectOperand(bool Dead, const Expr *E) {
    const size_t First = Found.size();
    collectUnless(Dead, E);
    if (Dead)
      Found.erase(std::remove_if(Found.begin() + First, Found.end(),
                                 [](const Use &U) {
                                   return U.What == Use::Kind::Call &&
                                          !U.function()->isConstexpr();
                                 }),
                  Found.end());
  }

  bool isFolded(const CallExpr &Call, const FunctionDecl &Callee) const {
    const unsigned Builtin = Callee.getBuiltinID();
    return (Builtin == clang::Builtin::BIstrlen ||
            Builtin == clang::Builtin::BI__builtin_strlen ||
            (IsUserCode && isFoldedBuiltin(Callee)) ||
            (IsUserCode && Callee.isConstexpr() && !measuresLiteral(Call))) &&
           !Call.isValueDependent() && Call.getType()->isScalarType() &&
           Call.isEvaluatable(Context);
  }

  /// Collects \p E, an lvalue that is only copied. A constant then needs no
  /// storage, unless the value is an element of an array.
  void collectValue(const Expr *E) {
    E = E->IgnoreParenNoopCasts(Context);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
        Choice && !fold(Choice->getCond())) {
      collect(Choice->getCond());
      collectValue(Choice->getTrueExpr());
      return collectValue(Choice->getFalseExpr());
    }
    const Expr *Whole = E;
    bool HasFixedPlace = true;
    while (!knownConstant(*Whole)) {
      if (const auto *Member = dyn_cast<MemberExpr>(Whole);
          Member && !Member->isArrow()) {
        Whole = Member->getBase()->IgnoreParenImpCasts();
      } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Whole);
                 Element && Element->getBase()
                                ->IgnoreImpCasts()
                                ->getType()
                                ->isArrayType()) {
        HasFixedPlace &= !Element->getIdx()->isValueDependent() &&
                         Element->getIdx()->isEvaluatable(Context);
        Whole = Element->getBase()->IgnoreParenImpCasts();
      } else {
        return collect(E);
      }
    }
    const VarDecl &Constant = *knownConstant(*Whole);
    if (!HasFixedPlace ||
        (isa<ArraySubscriptExpr>(E) && !Constant.isStaticDataMember())) {
      const size_t Before = Found.size();
      collect(E);
      // The language does not count this as a use of the array.
      if (llvm::none_of(llvm::drop_begin(Found, Before),
                        [&](const Use &U) { return U.Site == Whole; }))
        read(Constant, *Whole);
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(Whole)) {
      collectEmbedded(*Name);
    }
  }

  void collectEmbedded(const TypeSourceInfo *Type) {
    if (!IsUserCode || !Type)
      return;
    EmbeddedConstants Constants;
    Constants.TraverseTypeLoc(Type->getTypeLoc());
    for (const Stmt *S : Constants.Found)
      collectUnless(!Type->getType()->isVariablyModifiedType(), S);
  }

  void collectEmbedded(const DeclRefExpr &Name) {
    if (!IsUserCode ||
        (!Name.hasQualifier() && !Name.hasTemplateKWAndArgsInfo()))
      return;
    EmbeddedConstants Constants;
    Constants.TraverseNestedNameSpecifierLoc(Name.getQualifierLoc());
    for (const TemplateArgumentLoc &Argument : Name.template_arguments())
      Constants.TraverseTemplateArgumentLoc(Argument);
    for (const Stmt *S : Constants.Found)
      collectUnless(/*Dead=*/true, S);
  }

  /// Collects \p E, which is written elsewhere and takes effect at \p Loc.
  void collectFrom(SourceLocation Loc, const Expr *E) {
    const llvm::SaveAndRestore Guard(UsedAt, UsedAt.isValid() ? UsedAt : Loc);
    collect(E);
  }

  void declare(const VarDecl &Variable, const DeclStmt &Site) {
    collectEmbedded(Variable.getTypeSourceInfo());
    // An unannotated function's static local is judged with its annotation.
    if (Variable.getType()->isVariableArrayType() || Variable.getTLSKind() ||
        (Variable.isStaticLocal() &&
         executionSpaceOf(Function) != ExecutionSpace::Host &&
         needsCodeToInitialise(Variable)))
      add(Use::Kind::Unsupported, &Site, Variable.getLocation(), &Variable);
    if (isDeclared(Variable, Specifier::Shared) &&
        hasEmptyConstructor(Variable.getInit()))
      return;
    // A reference needs the storage of what it is bound to, constant or not.
    collectUnless(Variable.isUsableInConstantExpressions(Context) &&
                      !Variable.getType()->isReferenceType(),
                  Variable.getInit());
    if (const auto *Decomposition = dyn_cast<DecompositionDecl>(&Variable))
      for (const BindingDecl *Binding : Decomposition->flat_bindings())
        if (const VarDecl *Holder = Binding->getHoldingVar())
          collect(Holder->getInit());
    if (Variable.hasLocalStorage())
      destroy(Variable.getType(), &Site, Variable.getLocation());
  }

  void read(const ValueDecl &D, const Expr &Site) {
    const auto *Binding = dyn_cast<BindingDecl>(&D);
    const auto *Variable = dyn_cast_if_present<VarDecl>(
        Binding ? Binding->getDecomposedDecl() : &D);
    // nvcc lets a library call a function object that has no state.
    if (const CXXRecordDecl *Class =
            Variable ? Variable->getType()->getAsCXXRecordDecl() : nullptr;
        !IsUserCode && Class && Variable->isConstexpr() && Class->isEmpty())
      return;
    if (Variable && Variable->hasGlobalStorage() &&
        (!Variable->isStaticLocal() || isOfHostFunctionAround(*Variable)))
      add(Use::Kind::Variable, &Site, Site.getExprLoc(), Variable);
    if (Variable && Variable->isFileVarDecl() && !livesOnHost(*Variable) &&
        isUserCode(*Variable))
      collectInitialiser(*Variable, Site);
  }

  /// What the initial value of a device's \p Variable asks of the device.
  void collectInitialiser(const VarDecl &Variable, const Expr &Site) {
    const VarDecl *Definition = nullptr;
    const Expr *Init = Variable.getAnyInitializer(Definition);
    if (!Init || !SeenVariables.insert(Definition).second)
      return;
    if (needsCodeToInitialise(*Definition))
      return add(Use::Kind::Unsupported, &Site, Site.getExprLoc(), Definition);
    // The compiler works out all but the addresses.
    for (SmallVector<const Expr *> Parts = {Init}; !Parts.empty();) {
      const Expr *Part = Parts.pop_back_val();
      if (const auto *List = dyn_cast<InitListExpr>(Part))
        llvm::append_range(Parts, List->inits());
      else if (Part->getType()->isPointerType() &&
               isa<DeclRefExpr, UnaryOperator>(Part->IgnoreParenCasts()))
        collectFrom(Site.getExprLoc(), Part);
    }
  }

  void lack(const Expr &E) {
    if (IsUserCode)
      add(Use::Kind::Unsupported, &E, E.getExprLoc());
  }

  /// Any other static local lives wherever its function runs.
  bool isOfHostFunctionAround(const VarDecl &Local) const {
    const auto *Owner = dyn_cast<FunctionDecl>(Local.getDeclContext());
    if (!Owner || executionSpaceOf(*Owner) != ExecutionSpace::Host)
      return false;
    for (const FunctionDecl *Inner = &Function; Inner && Inner != Owner;
         Inner = enclosingFunction(*Inner))
      if (isDeclared(*Inner, Specifier::Device))
        return true;
    return false;
  }

  void destroy(QualType Type, const Stmt *Site, SourceLocation Loc) {
    if (Type.isNull())
      return;
    const CXXRecordDecl *Record =
        Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Record && Record->hasDefinition())
      call(Record->getDestructor(), Site, Loc);
  }

  void destroySubobjects(const CXXRecordDecl &Record) {
    if (Record.isUnion())
      return;
    for (const FieldDecl *Field : Record.fields())
      destroy(Field->getType(), nullptr, Function.getLocation());
    for (const CXXBaseSpecifier &Base : Record.bases())
      destroy(Base.getType(), nullptr, Function.getLocation());
  }

  void call(const FunctionDecl *Callee, const Stmt *Site, SourceLocation Loc) {
    if (Callee && !Callee->isTrivial())
      add(Use::Kind::Call, Site, Loc, Callee);
  }

  void add(Use::Kind What, const Stmt *Site, SourceLocation Loc,
           const ValueDecl *Target = nullptr) {
    if (UsedAt.isValid())
      Loc = UsedAt;
    // Nothing is reported inside a system header's macro, such as `errno`.
    const SourceManager &SM = Context.getSourceManager();
    while (IsUserCode && SM.isInSystemMacro(Loc))
      Loc = SM.getImmediateMacroCallerLoc(Loc);
    Found.push_back({What, Site, Loc.isValid() ? Loc : Function.getLocation(),
                     Target, NeverRuns});
  }

  const FunctionDecl &Function;
  const ASTContext &Context;
  /// Libraries are spared the rules that only nvcc's messages depend on.
  const bool IsUserCode;
  std::vector<Use> Found;
  llvm::SmallPtrSet<const VarDecl *, 4> SeenVariables;
  bool NeverRuns = false;
  SourceLocation UsedAt;
};

} // namespace

ArrayRef<Use> Uses::in(const FunctionDecl &Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function.hasBody(Definition) || Definition->isDependentContext())
    return {};
  const auto [It, IsNew] = Cache.try_emplace(Definition);
  if (IsNew) {
    UseCollector Collector(*Definition);
    Collector.collectDefinition();
    It->second = Collector.take();
  }
  return It->second;
}

std::vector<Use> findUses(const Stmt &S, const FunctionDecl &Function) {
  UseCollector Collector(Function);
  Collector.collect(&S);
  return Collector.take();
}

} // namespace clang::cutidy
