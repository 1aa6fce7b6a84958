//===- Uses.cpp - What running a function involves ------------------------===//

#include "cutidy/Analysis/Uses.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {
namespace {

class UseCollector : public ConstStmtVisitor<UseCollector> {
public:
  explicit UseCollector(const FunctionDecl &Function)
      : Function(Function), Context(Function.getASTContext()) {}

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
  void VisitCXXTypeidExpr(const CXXTypeidExpr *) {}
  void VisitSubstNonTypeTemplateParmExpr(const SubstNonTypeTemplateParmExpr *) {
  }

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
    collectUnless(Taken == false, E->getTrueExpr());
    collectUnless(Taken == true, E->getFalseExpr());
  }

  void VisitDeclStmt(const DeclStmt *S) {
    for (const Decl *D : S->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable, *S);
      else if (const auto *Assert = dyn_cast<StaticAssertDecl>(D))
        collectUnless(/*Dead=*/true, Assert->getAssertExpr());
    }
  }

  void VisitCallExpr(const CallExpr *Call) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const Expr *Name = Call->getCallee()->IgnoreParenImpCasts();
    if (!Callee || !isa<DeclRefExpr>(Name))
      collect(Call->getCallee());
    if (Callee)
      call(Callee, Call, Call->getExprLoc());
    for (const Expr *Argument : Call->arguments())
      collect(Argument);
  }

  /// The call that configures a launch is the compiler's own.
  void VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *Launch) {
    for (const Expr *Argument : Launch->getConfig()->arguments())
      collect(Argument);
    VisitCallExpr(Launch);
  }

  void VisitCXXConstructExpr(const CXXConstructExpr *E) {
    if (!E->isElidable())
      call(E->getConstructor(), E, E->getLocation());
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
    if (isa<FunctionDecl>(E->getDecl()))
      add(Use::Kind::Address, E, E->getLocation(), E->getDecl());
    else if (!E->isNonOdrUse())
      read(*E->getDecl(), *E);
  }

  void VisitMemberExpr(const MemberExpr *E) {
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

  /// Collects \p E, which is written elsewhere and takes effect at \p Loc.
  void collectFrom(SourceLocation Loc, const Expr *E) {
    const llvm::SaveAndRestore Guard(UsedAt, UsedAt.isValid() ? UsedAt : Loc);
    collect(E);
  }

  void declare(const VarDecl &Variable, const DeclStmt &Site) {
    collectUnless(Variable.isUsableInConstantExpressions(Context),
                  Variable.getInit());
    if (const auto *Decomposition = dyn_cast<DecompositionDecl>(&Variable))
      for (const BindingDecl *Binding : Decomposition->flat_bindings())
        if (const VarDecl *Holder = Binding->getHoldingVar())
          collect(Holder->getInit());
    if (Variable.hasLocalStorage())
      destroy(Variable.getType(), &Site, Variable.getLocation());
  }

  void read(const ValueDecl &D, const Expr &Site) {
    const auto *Variable = dyn_cast<VarDecl>(&D);
    if (Variable && Variable->hasGlobalStorage() && !Variable->isStaticLocal())
      add(Use::Kind::Variable, &Site, Site.getExprLoc(), Variable);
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
    Found.push_back({What, Site, Loc.isValid() ? Loc : Function.getLocation(),
                     Target, NeverRuns});
  }

  const FunctionDecl &Function;
  const ASTContext &Context;
  std::vector<Use> Found;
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
