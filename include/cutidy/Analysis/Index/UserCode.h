//===- UserCode.h - An index of the code that the user wrote --------------===//
//
// Nearly all of a CUDA translation unit is system headers. Analyses start from
// this index so that they never have to traverse those.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_USERCODE_H
#define CUTIDY_ANALYSIS_INDEX_USERCODE_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>
#include <vector>

namespace clang::cutidy {

/// Whether \p D is written outside system headers and the toolkit. For a
/// template instantiation, that is where its pattern is written.
bool isUserCode(const Decl &D);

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

/// A place that names a variable, field or function, or runs a constructor.
struct Reference {
  /// A DeclRefExpr, MemberExpr or CXXConstructExpr.
  const Expr *Site;
  /// Null outside a function, as in the initialiser of a global or a field.
  const FunctionDecl *In;
};

/// Template instantiations share nodes with their pattern and with each other,
/// so a statement has a place only together with the function that holds it.
class UserCode {
public:
  explicit UserCode(Analyses &Unit);

  /// The definitions of the user's functions, host and device, in source
  /// order. Lambdas and instantiations are included; templates are not.
  ArrayRef<const FunctionDecl *> functions() const { return Functions; }

  /// The definitions in the user's templates, as they were written.
  ArrayRef<const FunctionDecl *> patterns() const { return Patterns; }

  /// The user's declarations at namespace scope, as `TraverseDecl` roots.
  ArrayRef<Decl *> topLevelDecls() const { return TopLevelDecls; }

  /// The members of `functions()` that were made from the same source text as
  /// \p Function. An edit to one of them is an edit to all.
  ArrayRef<const FunctionDecl *>
  instantiationsOf(const FunctionDecl &Function) const;

  /// Every reference to \p D from user code, evaluated or not. Templates count
  /// through their instantiations alone.
  ArrayRef<Reference> referencesTo(const ValueDecl &D) const;

  /// The parents of the statements in \p Function and its member initialisers.
  const ParentMap &parents(const FunctionDecl &Function) const;

private:
  class Indexer;

  std::vector<Decl *> TopLevelDecls;
  std::vector<const FunctionDecl *> Functions;
  std::vector<const FunctionDecl *> Patterns;
  llvm::DenseMap<SourceLocation, SmallVector<const FunctionDecl *, 1>>
      FunctionsByBody;
  llvm::DenseMap<const Decl *, SmallVector<Reference, 2>> References;
  mutable llvm::DenseMap<const FunctionDecl *, std::unique_ptr<ParentMap>>
      Parents;
};

/// The declarations at namespace scope that are outside system headers.
/// Nothing is loaded from a precompiled header to find them.
std::vector<Decl *> findUserTopLevelDecls(ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_USERCODE_H
