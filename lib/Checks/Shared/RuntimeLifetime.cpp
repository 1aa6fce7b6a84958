//===- RuntimeLifetime.cpp - Memory that needs the runtime ----------------===//

#include "RuntimeLifetime.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Parents.h"

namespace clang::cutidy {

void needLiveRuntime(Fix &F, const BlockFlow &Flow, const BlockUsers &Users,
                     const UserCode &Code) {
  const SourceManager &SM = F.source().getSourceManager();
  // Whether the constructor or the destructor of \p D may work on the memory.
  const auto Owns = [&](const Decl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->getType().isDestructedType())
      return false;
    if (Users.mayOwn(Variable->getType()))
      return true;
    const CXXRecordDecl *Class =
        Variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return Class && isUserCode(*Class) && Flow.Carriers.contains(Variable);
  };
  const auto IsLast = [&](Occurrence Name) {
    const auto Uses = [&](const Stmt &S) {
      return Users.touches(S, *Name.In) || Users.releases(S, *Name.In);
    };
    const ParentMap &Parents = Code.parents(*Name.In);
    const Stmt *Own = enclosingStatement(*Name.Site, Parents);
    // A call that gets its result begins before it, and runs after it.
    for (const Stmt *S = Name.Site; S != Own && (S = Parents.getParent(S));)
      if (calleeOf(*S) && Users.contains(*calleeOf(*S)))
        return false;
    const auto *Block =
        dyn_cast_if_present<CompoundStmt>(Own ? Parents.getParent(Own) : Own);
    if (const auto *Last =
            dyn_cast_if_present<Expr>(Block ? Block->body_back() : nullptr);
        Last && calleeOf(*Last) && calleeOf(*Last)->isNoReturn())
      return std::all_of(llvm::find(Block->body(), Own), Block->body_end(),
                         [&](const Stmt *S) {
                           return !exitsOf(S).any() && !anyStmt(S, Uses);
                         });
    bool IsUsed = !Name.In->isMain();
    forEachVariable(*Name.In, [&](const VarDecl &D) { IsUsed |= Owns(&D); });
    return !IsUsed && !anyStmt(*Name.In, [&](const Stmt &S) {
      return (SM.isBeforeInTranslationUnit(Name.Site->getEndLoc(),
                                           S.getBeginLoc()) &&
              Uses(S)) ||
             (isLoop(&S) && !runsOnce(S) &&
              isWithin(Name.Site->getExprLoc(), S.getSourceRange(), SM));
    });
  };
  // A global that nothing names is destroyed too.
  SmallVector<const Decl *> Decls(Code.topLevelDecls().begin(),
                                  Code.topLevelDecls().end());
  for (size_t I = 0; I != Decls.size(); ++I)
    if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Decls[I]))
      llvm::append_range(Decls, cast<DeclContext>(Decls[I])->decls());
  llvm::append_range(Decls, Code.referenced());
  for (const FunctionDecl *Function : Code.functions())
    forEachVariable(*Function, [&](const VarDecl &D) { Decls.push_back(&D); });
  for (const FunctionDecl *Function : Code.functions())
    forEach<CallExpr>(*Function, [&](const CallExpr &Call) {
      if (nameOf(calleeOf(Call)) != "atexit" || Call.getNumArgs() != 1)
        return;
      const auto *Handler = dyn_cast_if_present<FunctionDecl>(
          Call.getArg(0)->getReferencedDeclOfCallee());
      if (!Handler || Users.contains(*Handler))
        F.refuse(Call.getExprLoc(), "this may run after the runtime has "
                                    "ended, and with it managed memory");
    });
  for (const Decl *D : Decls) {
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Variable->hasGlobalStorage() &&
        (Owns(D) || Flow.Vectors.contains(Variable)))
      F.refuse(D->getLocation(),
               quotedName(*Variable) +
                   " outlives the runtime, and with it managed memory; keep "
                   "it in a function");
    if (isListed(nameOf(D), "cudaGetDeviceCount setenv putenv") &&
        !isUserCode(*D))
      F.assume("there is a device, and the runtime may start, wherever this "
               "memory is allocated");
    if (isListed(nameOf(D), "cudaDeviceReset cudaThreadExit fork") &&
        !isUserCode(*D))
      for (const Occurrence Name : Code.referencesTo(*cast<ValueDecl>(D)))
        if (!Name.In || !IsLast(Name))
          F.refuse(Name.Site->getExprLoc(),
                   "this would end managed memory while the host may still "
                   "use it");
  }
}

} // namespace clang::cutidy
