//===- DroppedChecks.cpp - Taking the checks out of a constructor ---------===//

#include "../Shared/CheckText.h"
#include "../Shared/Helpers.h"
#include "DroppedChecks.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy::throwing_constructor {

namespace {

class CheckDropper {
public:
  CheckDropper(Fix &Draft, const CXXConstructorDecl &Constructor,
               OnFailure Action, Analyses &Unit)
      : Draft(Draft), Constructor(Constructor), Action(Action), Unit(Unit),
        SM(Unit.getASTContext().getSourceManager()),
        Throws(Unit.get<Exceptions>()),
        Parents(Unit.get<UserCode>().parents(Constructor)) {}

  void run();

private:
  bool holdsCheck(const Stmt &S) const;
  void visit(const Stmt &S);
  bool replaceWhole(const Stmt &S);
  bool dropFirstBranch(const IfStmt &If);
  SmallVector<std::string> steps(const CheckText &Check);
  void refuseDependentChecks();
  void markUnused(const VarDecl &Variable);

  Fix &Draft;
  const CXXConstructorDecl &Constructor;
  OnFailure Action;
  Analyses &Unit;
  const SourceManager &SM;
  Exceptions &Throws;
  const ParentMap &Parents;
  /// The throws, and the calls that may throw, that have yet to go.
  SmallVector<Use> Remaining;
  SmallVector<SourceRange> Replaced;
  /// The part of the new text that is evaluated in every build.
  std::string Kept;
};

} // namespace

bool CheckDropper::holdsCheck(const Stmt &S) const {
  return anyStmt(&S, [&](const Stmt &Inner) {
    return llvm::any_of(Remaining,
                        [&](const Use &U) { return U.Site == &Inner; });
  });
}

/// The expressions that stand in for \p Check.
SmallVector<std::string> CheckDropper::steps(const CheckText &Check) {
  SmallVector<std::string> Steps;
  const SourceLocation Where = definitionOf(Constructor).getLocation();
  for (const CheckText::Condition &C : Check.Conditions) {
    std::string Holds = C.Accepts.empty() ? "false" : C.Accepts;
    if (Action == OnFailure::Trap || Check.HasEffects)
      Kept += " " + Holds;
    if (Action == OnFailure::Trap) {
      Steps.push_back(
          provideHelper(Draft, TrapHelper::TrapUnless, Where, Unit) + "(" +
          Holds + ")");
    } else if (Action == OnFailure::None) {
      if (Check.HasEffects)
        Steps.push_back("(void)(" + Holds + ")");
    } else if (Draft.include(Where, "cassert", Unit); Check.HasEffects) {
      Steps.push_back("(" + Holds + ") ? void() : assert(false)");
    } else {
      // A comma in template arguments or braces would split the argument.
      const bool HasComma =
          StringRef(Holds).contains(',') &&
          (StringRef(Holds).contains('{') ||
           (StringRef(Holds).contains('<') && StringRef(Holds).contains('>')));
      Steps.push_back("assert(" + (HasComma ? "(" + Holds + ")" : Holds) + ")");
    }
  }
  Kept += " " + Check.Value;
  return Steps;
}

bool CheckDropper::replaceWhole(const Stmt &S) {
  const bool IsStatement = isStatement(S, Parents);
  if ((!IsStatement && !isa<Expr>(S)) ||
      !Draft.source().fileRange(S.getSourceRange()))
    return false;
  std::optional<CheckText> Check = spellCheck(S, Constructor, Unit);
  if (!Check || (!IsStatement && isa<CXXThrowExpr>(S)))
    return false;
  const SmallVector<std::string> Steps = steps(*Check);
  Replaced.push_back(S.getSourceRange());
  if (!IsStatement) {
    Draft.replace(S.getSourceRange(), Check->asExpression(Steps));
    return true;
  }
  Snippet Code;
  if (Check->HasEffects && Action == OnFailure::Assert &&
      isa<CompoundStmt>(Parents.getParent(enclosingStatement(S, Parents))))
    Code.nest("if (" + Check->Conditions.front().Rejects + ")",
              Snippet("assert(false);"));
  else
    for (const std::string &Step : Steps)
      Code.line(Step + ";");
  replaceStatement(Draft, S, Parents, Code);
  // A macro that ends in a brace leaves the user's semicolon over.
  if (const auto *Block = dyn_cast<CompoundStmt>(Parents.getParent(&S));
      Block && S.getEndLoc().isMacroID() && !isa<Expr>(S) &&
      Block->body_back() != &S)
    if (const auto *Empty =
            dyn_cast<NullStmt>(*std::next(llvm::find(Block->body(), &S))))
      Draft.remove(Empty->getSourceRange());
  return true;
}

/// Turns `if (a) throw e; else if (b) f();` into `assert(!a); if (b) f();`.
bool CheckDropper::dropFirstBranch(const IfStmt &If) {
  const Stmt *Else = If.getElse();
  if (!Else || isa<CompoundStmt, DeclStmt>(Else) ||
      !isa<CompoundStmt>(Parents.getParent(&If)))
    return false;
  // The statement as it would be without its else.
  ASTContext &Context = Unit.getASTContext();
  auto &Original = const_cast<IfStmt &>(If);
  const IfStmt *Head = IfStmt::Create(
      Context, If.getIfLoc(), If.getStatementKind(), Original.getInit(),
      Original.getConditionVariable(), Original.getCond(), If.getLParenLoc(),
      If.getRParenLoc(), Original.getThen());
  const auto Check = spellCheck(*Head, Constructor, Unit);
  const auto Whole = Draft.source().fileRange(If.getSourceRange());
  const auto Rest = Draft.source().fileRange(Else->getSourceRange());
  const auto Then = spellCheck(*If.getThen(), Constructor, Unit);
  const bool ThenFails = Then && Then->Conditions.back().Rejects.empty();
  if (!Check || !Whole || !Rest || !ThenFails || If.getElseLoc().isMacroID())
    return false;

  std::string Text;
  for (const std::string &Step : steps(*Check))
    Text += Step + ";\n" + Draft.source().indentAt(Whole->getBegin()).str();
  Draft.replace(
      CharSourceRange::getCharRange(Whole->getBegin(), Rest->getBegin()), Text);
  Replaced.emplace_back(If.getBeginLoc(), If.getElseLoc());
  visit(*Else);
  return true;
}

void CheckDropper::visit(const Stmt &S) {
  // An implicit conversion of a checked value stays where it is.
  const auto *E = dyn_cast<Expr>(&S);
  const bool IsImplicit = E && E->IgnoreImplicit() != E;
  if (!holdsCheck(S) || (!IsImplicit && replaceWhole(S)))
    return;
  if (const auto *If = dyn_cast<IfStmt>(&S); If && dropFirstBranch(*If))
    return;
  for (const Stmt *Child : S.children()) {
    if (!Child)
      continue;
    if (llvm::any_of(Throws.failuresIn(Constructor), [&](const Failure &F) {
          return llvm::is_contained(F.Message, Child);
        })) {
      removeStatement(Draft, *Child, Parents);
      Replaced.push_back(Child->getSourceRange());
    } else {
      visit(*Child);
    }
  }
}

/// A check that a template argument supplies differs from one to the next.
void CheckDropper::refuseDependentChecks() {
  const FunctionDecl *Pattern = Constructor.getTemplateInstantiationPattern();
  if (!Pattern)
    return;
  forEach<CallExpr>(*Pattern, [&](const CallExpr &Call) {
    if (isa<DependentScopeDeclRefExpr>(Call.getCallee()) &&
        llvm::any_of(Remaining, [&](const Use &U) {
          return U.Site->getEndLoc() == Call.getEndLoc();
        }))
      Draft.refuse(Call.getExprLoc(), "the check depends on the template's "
                                      "arguments");
  });
}

void CheckDropper::markUnused(const VarDecl &Variable) {
  auto IsReplaced = [&](SourceLocation Loc) {
    return llvm::any_of(
        Replaced, [&](SourceRange Range) { return isWithin(Loc, Range, SM); });
  };
  ArrayRef<Occurrence> Refs = Unit.get<UserCode>().referencesTo(Variable);
  if (!Refs.empty() && !Variable.hasAttr<UnusedAttr>() &&
      !IsReplaced(Variable.getLocation()) &&
      !mentions(Kept, Variable.getName()) &&
      llvm::all_of(Refs, [&](const Occurrence &Ref) {
        return IsReplaced(Ref.Site->getExprLoc());
      }))
    Draft.insertBefore(Variable.getInnerLocStart(), "[[maybe_unused]] ");
}

void CheckDropper::run() {
  llvm::copy_if(Unit.get<Uses>().in(Constructor), std::back_inserter(Remaining),
                [&](const Use &U) { return Throws.mayThrow(U); });
  refuseDependentChecks();
  for (const CXXCtorInitializer *Init : Constructor.inits())
    if (Init->isWritten())
      visit(*Init->getInit());
  visit(*Constructor.getBody());

  for (const Use &U : Remaining)
    if (llvm::none_of(Replaced, [&](SourceRange Range) {
          return isWithin(U.Loc, Range, SM);
        }))
      Draft.refuse(U.Loc, "this check cannot be told from the work around it");
  for (const ParmVarDecl *Param : Constructor.parameters())
    markUnused(*Param);
  forEachVariable(Constructor,
                  [&](const VarDecl &Local) { markUnused(Local); });
}

void dropChecks(Fix &Draft, const CXXConstructorDecl &Constructor,
                OnFailure Action, Analyses &Unit) {
  CheckDropper(Draft, Constructor, Action, Unit).run();
}

} // namespace clang::cutidy::throwing_constructor
