//===- Nodes.cpp - Walking and comparing statements -----------------------===//

#include "cutidy/Syntax/Nodes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

void forEachStmt(const Stmt *Root,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  SmallVector<const Stmt *, 32> Stack = {Root};
  while (!Stack.empty()) {
    const Stmt *S = Stack.pop_back_val();
    if (!S)
      continue;
    Visit(*S);
    const size_t FirstChild = Stack.size();
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      llvm::append_range(Stack, Lambda->capture_inits());
    else
      llvm::copy(S->children(), std::back_inserter(Stack));
    if (const auto *List = dyn_cast<InitListExpr>(S);
        List && !isa_and_present<ImplicitValueInitExpr>(List->getArrayFiller()))
      Stack.push_back(List->getArrayFiller());
    std::reverse(Stack.begin() + FirstChild, Stack.end());
  }
}

void forEachStmt(const FunctionDecl &Function,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = Function.getBody(Definition);
  if (const auto *Constructor =
          dyn_cast_if_present<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      forEachStmt(Initializer->getInit(), Visit);
  forEachStmt(Body, Visit);
}

bool isWithin(SourceLocation Loc, SourceRange Range, const SourceManager &SM) {
  if (Loc.isInvalid() || Range.isInvalid())
    return false;
  // This is asked very often, and mostly within one file.
  if (const FileID File = SM.getFileID(Loc);
      SM.isInFileID(Range.getBegin(), File) &&
      SM.isInFileID(Range.getEnd(), File))
    return Range.getBegin() <= Loc && Loc <= Range.getEnd();
  return SM.isPointWithin(Loc, Range.getBegin(), Range.getEnd());
}

bool isSameExpr(const Expr &A, const Expr &B, const ASTContext &Context) {
  llvm::FoldingSetNodeID First, Second;
  A.IgnoreParenImpCasts()->Profile(First, Context, /*Canonical=*/true);
  B.IgnoreParenImpCasts()->Profile(Second, Context, /*Canonical=*/true);
  return First == Second;
}

std::optional<int64_t> constantValue(const Expr &E, const ASTContext &Context) {
  if (E.isValueDependent() || !E.getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  const std::optional<llvm::APSInt> Value = E.getIntegerConstantExpr(Context);
  return Value ? Value->tryExtValue() : std::nullopt;
}

SmallVector<const Expr *> conjunctsOf(const Expr *Condition) {
  SmallVector<const Expr *> Conjuncts;
  while (Condition) {
    Condition = Condition->IgnoreImplicit()->IgnoreParens();
    const auto *And = dyn_cast<BinaryOperator>(Condition);
    const bool Splits = And && And->getOpcode() == BO_LAnd;
    Conjuncts.push_back(Splits ? And->getRHS()->IgnoreParens() : Condition);
    Condition = Splits ? And->getLHS() : nullptr;
  }
  return Conjuncts;
}

bool isNull(const Expr &E, ASTContext &Context) {
  return E.IgnoreParenImpCasts()->isNullPointerConstant(
      Context, Expr::NPC_ValueDependentIsNotNull);
}

} // namespace clang::cutidy
