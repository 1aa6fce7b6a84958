//===- UserCode.cpp - An index of the code that the user wrote ------------===//

#include "PreambleDecls.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

std::vector<Decl *> findUserTopLevelDecls(ASTContext &Context) {
  std::vector<Decl *> Decls;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls()) {
    // A lambda's class is traversed with its expression.
    const auto *Record = dyn_cast<CXXRecordDecl>(D);
    if (!D->isImplicit() && !(Record && Record->isLambda()) && isUserCode(*D))
      Decls.push_back(D);
  }
  return Decls;
}

class UserCode::Indexer : public DynamicRecursiveASTVisitor {
public:
  explicit Indexer(UserCode &Index) : Index(Index) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D)
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (Function && !enter(*Function))
      return true;
    const llvm::SaveAndRestore InFunction(Current,
                                          Function ? Function : Current);
    const llvm::SaveAndRestore InTemplate(IsTemplated, D->isTemplated());
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return addNamed(*E->getDecl(), *E);
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return addNamed(*E->getMemberDecl(), *E);
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return add(*E->getConstructor(), *E);
  }

private:
  static bool isCompilerDefined(const FunctionDecl &Function) {
    return Function.isImplicit() || Function.isDefaulted();
  }

  /// Records \p Function, and says whether it is still to be traversed.
  bool enter(const FunctionDecl &Function) {
    if (!Entered.insert(&Function).second || !isUserCode(Function))
      return false;
    if (!Function.doesThisDeclarationHaveABody() || !Function.getBody() ||
        isCompilerDefined(Function))
      return true;
    if (Function.isTemplated()) {
      Index.Patterns.push_back(&Function);
    } else {
      Index.Functions.push_back(&Function);
      Index.FunctionsByBody[Function.getBody()->getBeginLoc()].push_back(
          &Function);
    }
    return true;
  }

  /// A memberwise copy names every field, but nobody wrote those names.
  bool addNamed(const ValueDecl &D, const Expr &Site) {
    return (Current && isCompilerDefined(*Current)) || add(D, Site);
  }

  bool add(const ValueDecl &D, const Expr &Site) {
    // Both forms of an initialiser list are traversed, and they share nodes.
    if (!IsTemplated && Seen.insert({&Site, Current}).second)
      Index.References[D.getCanonicalDecl()].push_back({&Site, Current});
    return true;
  }

  UserCode &Index;
  const FunctionDecl *Current = nullptr;
  bool IsTemplated = false;
  llvm::DenseSet<const FunctionDecl *> Entered;
  llvm::DenseSet<std::pair<const Expr *, const FunctionDecl *>> Seen;
};

UserCode::UserCode(Analyses &Unit)
    : Context(Unit.getASTContext()),
      TopLevelDecls(findUserPreambleDecls(Unit)) {
  const bool HasPreamble = !TopLevelDecls.empty();
  for (Decl *D : findUserTopLevelDecls(Unit.getASTContext()))
    if (!HasPreamble || !D->isFromASTFile())
      TopLevelDecls.push_back(D);
  Indexer Visitor(*this);
  for (Decl *D : TopLevelDecls)
    Visitor.TraverseDecl(D);
}

template <typename MapT, typename KeyT>
static ArrayRef<typename MapT::value_type::second_type::value_type>
lookupList(const MapT &Map, const KeyT &Key) {
  const auto It = Map.find(Key);
  if (It == Map.end())
    return {};
  return It->second;
}

ArrayRef<const FunctionDecl *>
UserCode::instantiationsOf(const FunctionDecl &Function) const {
  const Stmt *Body = Function.getBody();
  if (!Body)
    return {};
  return lookupList(FunctionsByBody, Body->getBeginLoc());
}

ArrayRef<Occurrence> UserCode::referencesTo(const ValueDecl &D) const {
  return lookupList(References, D.getCanonicalDecl());
}

bool UserCode::namesAny(StringRef List) const {
  return llvm::any_of(referenced(),
                      [&](const Decl *D) { return isListed(nameOf(D), List); });
}

const ParentMap &UserCode::parents(const FunctionDecl &Function) const {
  const FunctionDecl *Definition = &Function;
  Stmt *Body = Function.getBody(Definition);
  std::unique_ptr<ParentMap> &Map = Parents[Definition];
  if (Map)
    return *Map;
  // A default argument lies in a function that may have no body.
  Map = std::make_unique<ParentMap>(
      Body ? Body : new (Context) NullStmt(SourceLocation()));
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      Map->addStmt(Initializer->getInit());
      if (auto *Default = dyn_cast<CXXDefaultInitExpr>(Initializer->getInit()))
        Map->addStmt(Default->getExpr());
    }
  return *Map;
}

const Directives &UserCode::directives(SourceLocation Loc) const {
  const SourceManager &SM = Context.getSourceManager();
  const FileID File = SM.getFileID(SM.getExpansionLoc(Loc));
  return DirectivesByFile.try_emplace(File, File, SM, Context.getLangOpts())
      .first->second;
}

bool UserCode::allReferences(const ValueDecl &D, ReferenceTest Test) const {
  const std::pair<const Decl *, const void *> Key = {
      &D, reinterpret_cast<const void *>(Test)};
  if (const auto Known = Tested.find(Key); Known != Tested.end())
    return Known->second;
  const bool Holds = llvm::all_of(
      referencesTo(D), [&](Occurrence Name) { return Test(D, Name, *this); });
  return Tested[Key] = Holds;
}

} // namespace clang::cutidy
