//===- Nodes.h - Walking and comparing statements -------------------------===//

#ifndef CUTIDY_SYNTAX_NODES_H
#define CUTIDY_SYNTAX_NODES_H

#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace clang::cutidy {

/// Instantiations share nodes with their pattern and with each other, so an
/// expression has a place only together with the function that holds it.
struct Occurrence {
  const Expr *Site;
  /// Null outside a function, as in the initialiser of a global or a field.
  const FunctionDecl *In;
};

/// What stands in the way of an answer or an edit.
struct Obstacle {
  SourceLocation Loc;
  std::string Reason;
};

/// Calls \p Visit for \p Root and every statement below it, parents first.
/// The body of a lambda is a function of its own, and is left out.
void forEachStmt(const Stmt *Root,
                 llvm::function_ref<void(const Stmt &)> Visit);

/// The same for the member initialisers and the body of \p Function.
void forEachStmt(const FunctionDecl &Function,
                 llvm::function_ref<void(const Stmt &)> Visit);

/// `forEachStmt` for the statements of one class.
template <typename NodeT, typename RootT, typename VisitT>
void forEach(const RootT &Root, VisitT Visit) {
  forEachStmt(Root, [&](const Stmt &S) {
    if (const auto *Node = dyn_cast<NodeT>(&S))
      Visit(*Node);
  });
}

/// Whether \p Test holds for one of the statements that `forEachStmt` visits.
template <typename RootT, typename TestT>
bool anyStmt(const RootT &Root, TestT Test) {
  bool Found = false;
  forEachStmt(Root, [&](const Stmt &S) { Found = Found || Test(S); });
  return Found;
}

template <typename... NodeTs, typename RootT>
bool containsNode(const RootT &Root) {
  return anyStmt(Root, [](const Stmt &S) { return isa<NodeTs...>(S); });
}

/// Calls \p Visit for the variables that the statements of \p Root declare.
template <typename RootT, typename VisitT>
void forEachVariable(const RootT &Root, VisitT Visit) {
  forEach<DeclStmt>(Root, [&](const DeclStmt &S) {
    for (const Decl *D : S.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Visit(*Variable);
  });
}

/// Whether \p Loc is one of the tokens \p Range, macros expanded.
bool isWithin(SourceLocation Loc, SourceRange Range, const SourceManager &SM);

/// Whether \p A and \p B do the same to the same declarations.
bool isSameExpr(const Expr &A, const Expr &B, const ASTContext &Context);

/// The value of \p E if it is an integral constant expression.
std::optional<int64_t> constantValue(const Expr &E, const ASTContext &Context);

/// The operands of the `&&` chain \p Condition, which may be null.
SmallVector<const Expr *> conjunctsOf(const Expr *Condition);

/// Whether \p E is a null pointer constant.
bool isNull(const Expr &E, ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_NODES_H
