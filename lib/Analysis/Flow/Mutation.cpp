//===- Mutation.cpp - Whether a variable keeps its value ------------------===//

#include "cutidy/Analysis/Flow/Mutation.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

bool onlyReads(const Reference &Use, const UserCode &Code) {
  if (!Use.In)
    return false;
  const ParentMap &Parents = Code.parents(*Use.In);
  for (const Expr *E = Use.Site;;) {
    if (E->isGLValue() && E->getType().isConstQualified())
      return true;
    const Stmt *Parent = Parents.getParent(E);
    // A capture does nothing itself; the uses in the lambda are listed too.
    if (isa_and_present<LambdaExpr, UnaryExprOrTypeTraitExpr>(Parent))
      return true;
    if (const auto *Cast = dyn_cast_if_present<CastExpr>(Parent)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          Cast->getCastKind() == CK_ToVoid)
        return true;
    } else if (!isa_and_present<ParenExpr, MemberExpr, ArraySubscriptExpr,
                                ConditionalOperator>(Parent)) {
      return false;
    }
    E = cast<Expr>(Parent);
  }
}

bool isNeverModified(const VarDecl &Variable, const UserCode &Code) {
  return Variable.getType().isConstQualified() ||
         llvm::all_of(Code.referencesTo(Variable), [&](const Reference &Use) {
           return onlyReads(Use, Code);
         });
}

const VarDecl *variableOf(const Expr &E) {
  const auto *Ref = dyn_cast<DeclRefExpr>(
      E.IgnoreUnlessSpelledInSource()->IgnoreParenImpCasts());
  return Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
}

bool isDeclaredInHeader(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return llvm::any_of(D.redecls(), [&](const Decl *Other) {
    return !SM.isWrittenInMainFile(SM.getExpansionLoc(Other->getLocation()));
  });
}

} // namespace clang::cutidy
