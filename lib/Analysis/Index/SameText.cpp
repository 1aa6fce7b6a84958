//===- SameText.cpp - All the code that one piece of text makes -----------===//

#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

static SourceLocation anchorOf(const Expr &E) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return Name->getLocation();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E))
    return Operator->getOperatorLoc();
  const auto *Call = dyn_cast<CallExpr>(&E);
  return Call ? Call->getRParenLoc() : E.getExprLoc();
}

/// Whether \p E has a token of its own, and does not borrow another's.
static bool isWritten(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Member = dyn_cast<MemberExpr>(&E);
  return E.IgnoreUnlessSpelledInSource() == &E && !E.isImplicitCXXThis() &&
         !E.isDefaultArgument() &&
         (!Name || Name->getDecl()->getIdentifier()) &&
         (!Member || Member->getMemberDecl()->getIdentifier());
}

class SameText::GlobalIndexer : public DynamicRecursiveASTVisitor {
public:
  explicit GlobalIndexer(SameText &Index) : Index(Index) {}

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->isFileVarDecl() && !Variable->isTemplated())
      addAll(Variable->getInit(), *Variable);
    return true;
  }

  bool VisitEnumConstantDecl(EnumConstantDecl *Enumerator) override {
    // The enumerators after it may count on from its value.
    if (!Enumerator->getNextDeclInContext())
      addAll(Enumerator->getInitExpr(), *Enumerator);
    return true;
  }

private:
  void addAll(const Expr *Init, const ValueDecl &Global) {
    forEach<Expr>(Init, [&](const Expr &E) {
      Index.add(E, nullptr);
      Index.Globals[&E] = &Global;
    });
  }

  SameText &Index;
};

SameText::SameText(Analyses &Unit)
    : SM(Unit.getASTContext().getSourceManager()) {
  const auto &Code = Unit.get<UserCode>();
  for (const FunctionDecl *Function : Code.functions()) {
    forEach<Expr>(*Function, [&](const Expr &E) { add(E, Function); });
    for (const Decl *D : Function->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getTypeSourceInfo())
        Types[keyOf(Variable->getTypeSourceInfo()->getTypeLoc())]
            .Variables.push_back(Variable);
  }
  GlobalIndexer Indexer(*this);
  for (Decl *D : Code.topLevelDecls())
    Indexer.TraverseDecl(D);
}

SourceLocation SameText::keyOf(TypeLoc Written) const {
  return SM.getSpellingLoc(coreOf(Written).getBeginLoc());
}

void SameText::add(const Expr &E, const FunctionDecl *In) {
  if (isWritten(E))
    Expressions[SM.getSpellingLoc(anchorOf(E))].push_back({&E, In});
  const TypeSourceInfo *Type = nullptr;
  if (const auto *Temporary = dyn_cast<CXXTemporaryObjectExpr>(&E))
    Type = Temporary->getTypeSourceInfo();
  else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E))
    Type = Cast->getTypeInfoAsWritten();
  if (Type)
    Types[keyOf(Type->getTypeLoc())].Values.push_back({&E, In});
}

ArrayRef<Occurrence> SameText::of(const Expr &E) const {
  const auto Found = Expressions.find(SM.getSpellingLoc(anchorOf(E)));
  if (Found == Expressions.end())
    return {};
  return Found->second;
}

SmallVector<Occurrence> SameText::instancesOf(const Expr &E) const {
  return llvm::filter_to_vector(of(E), [&](Occurrence Other) {
    return anchorOf(*Other.Site) == anchorOf(E);
  });
}

bool SameText::isRepeated(const Expr &E) const {
  const SourceLocation Loc = anchorOf(E);
  return llvm::any_of(of(E), [&](Occurrence Other) {
    const SourceLocation OtherLoc = anchorOf(*Other.Site);
    return OtherLoc != Loc && SM.getFileLoc(OtherLoc) == SM.getFileLoc(Loc);
  });
}

} // namespace clang::cutidy
