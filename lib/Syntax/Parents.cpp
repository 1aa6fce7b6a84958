//===- Parents.cpp - What stands around a node ----------------------------===//

#include "cutidy/Syntax/Parents.h"
#include "cutidy/Syntax/Loops.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

const Stmt &outermostForm(const Stmt &S, const ParentMap &Parents) {
  const Stmt *Outer = &S;
  while (isa_and_present<ParenExpr, ImplicitCastExpr, FullExpr,
                         CXXBindTemporaryExpr, MaterializeTemporaryExpr,
                         AttributedStmt>(Parents.getParent(Outer)))
    Outer = Parents.getParent(Outer);
  return *Outer;
}

const Stmt *consumerOf(const Stmt &S, const ParentMap &Parents) {
  return Parents.getParent(&outermostForm(S, Parents));
}

const VarDecl *variableInitializedBy(const Stmt *Parent, const Expr &Init) {
  if (const auto *Group = dyn_cast_if_present<DeclStmt>(Parent))
    for (const Decl *D : Group->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit() == &Init)
        return Variable;
  if (const auto *Lambda = dyn_cast_if_present<LambdaExpr>(Parent))
    for (auto [Capture, Value] :
         llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (Value == &Init && Lambda->isInitCapture(&Capture))
        return dyn_cast<VarDecl>(Capture.getCapturedVar());
  return nullptr;
}

/// Whether \p Child is the statement that \p Parent controls or labels.
static bool isBodyOf(const Stmt *Parent, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (const auto *Switch = dyn_cast<SwitchStmt>(Parent))
    return Child == Switch->getBody();
  if (const auto *Case = dyn_cast<SwitchCase>(Parent))
    return Child == Case->getSubStmt();
  return isa<LabelStmt>(Parent) || Child == LoopParts(*Parent).Body;
}

bool isStatement(const Stmt &S, const ParentMap &Parents) {
  const Stmt *Outer = &outermostForm(S, Parents);
  const Stmt *Parent = Parents.getParent(Outer);
  // The last statement of a statement expression is its value.
  if (const auto *Block = dyn_cast_if_present<CompoundStmt>(Parent))
    return Block->body_back() != Outer ||
           !isa_and_present<StmtExpr>(Parents.getParent(Block));
  return Parent && isBodyOf(Parent, Outer);
}

const Stmt *enclosingStatement(const Stmt &S, const ParentMap &Parents) {
  for (const Stmt *Inner = &S; Inner; Inner = Parents.getParent(Inner))
    if (isStatement(*Inner, Parents))
      return &outermostForm(*Inner, Parents);
  return nullptr;
}

} // namespace clang::cutidy
