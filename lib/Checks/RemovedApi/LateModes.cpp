//===- LateModes.cpp - Modes that are set after binding -------------------===//

#include "../Shared/KnownControl.h"
#include "Differences.h"
#include "LateModes.h"
#include "PortHelpers.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"

namespace clang::cutidy::removed_api {

/// Whether the texture is sure to be bound after \p Write, before any launch.
bool LateModes::isBoundNext(const ReferenceUse &Write) const {
  if (!Write.In ||
      mutationAt({Write.Consumer, Write.In}, Code) != Mutation::Writes)
    return false;
  const ParentMap &Parents = Code.parents(*Write.In);
  const auto IsQuiet = [&](const Stmt &S) {
    return !exitsOf(&S).any() && !anyStmt(&S, [&](const Stmt &Part) {
      const FunctionDecl *Callee = calleeOf(Part);
      return isa<CallExpr, CXXConstructExpr>(Part) &&
             !(Callee && (Callee->isTrivial() || removalOf(Callee) ||
                          nameOf(Callee) == "cudaCreateChannelDesc"));
    });
  };
  const auto Binds = [&](const Stmt &S) {
    return llvm::any_of(Found.ReferenceUses, [&](const ReferenceUse &Use) {
      const std::optional<Removal> Row =
          removalOf(Use.Consumer ? calleeOf(*Use.Consumer) : nullptr);
      if (Use.In != Write.In || Use.Name->getDecl() != Write.Name->getDecl() ||
          !Row || Row->How != Removal::Bind)
        return false;
      const SourceManager &SM = F.source().getSourceManager();
      if (const SourceLocation Loc = Use.Consumer->getBeginLoc();
          Unit.get<OtherBuilds>().mayLeaveOut(Loc) ||
          !Code.directives(Loc).dominates(
              SM.getExpansionLoc(Loc),
              SM.getExpansionLoc(Write.Name->getLocation())))
        return false;
      const Stmt *Inner = Use.Consumer;
      for (const Stmt *Outer; Inner != &S && (Outer = Parents.getParent(Inner));
           Inner = Outer) {
        const auto *Block = dyn_cast<CompoundStmt>(Outer);
        const auto *Operation = dyn_cast<BinaryOperator>(Outer);
        if (Block ? Block->body_front() != Inner
            : Operation
                ? Operation->isLogicalOp()
                : isa<AbstractConditionalOperator>(Outer) ||
                      (!isa<Expr, DeclStmt>(Outer) && !runsOnce(*Outer) &&
                       conditionOf(*Outer) != Inner))
          return false;
      }
      return Inner == &S;
    });
  };
  for (const Stmt *S = Write.Consumer, *Parent;
       IsQuiet(*S) && (Parent = Parents.getParent(S)); S = Parent)
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent))
      for (const Stmt *Next : llvm::make_range(llvm::find(Block->body(), S) + 1,
                                               Block->body_end()))
        if (Binds(*Next) || !IsQuiet(*Next))
          return Binds(*Next);
  return false;
}

void LateModes::planUpdates(const VarDecl &Texture) {
  SmallVector<const FunctionDecl *> Readers;
  for (const Occurrence Name : Code.referencesTo(Texture))
    if (!Name.In)
      F.refuse(
          Name.Site->getExprLoc(),
          "the modes may change after binding; read the texture in a function");
    else if (Unit.get<DeviceCode>().contains(*Name.In))
      Readers.push_back(Name.In);
  const CallGraph &Calls = Unit.get<CallGraph>();
  for (const FunctionDecl *Reader : Calls.callers(Readers, isKernel)) {
    const auto Launches = Unit.get<LaunchSites>().of(*Reader);
    const auto IsPassive = [&](Occurrence Name) {
      const Stmt *User = Name.Site;
      do
        User = Name.In ? consumerOf(*User, Code.parents(*Name.In)) : nullptr;
      while (isa_and_present<CastExpr, UnaryOperator>(User));
      return User &&
             isListed(nameOf(calleeOf(*User)), "cudaFunc* cudaOccupancy*");
    };
    if (isKernel(*Reader)
            ? Launches.size() +
                      llvm::count_if(Code.referencesTo(*Reader), IsPassive) !=
                  Code.referencesTo(*Reader).size()
            : !Reader->getIdentifier() || !Calls.hasOnlyCallsInView(*Reader))
      F.refuse(Reader->getLocation(),
               "the modes of " + quotedName(Texture) +
                   " may change after it is bound, and not every launch of "
                   "this code is in view; set them just before binding");
    if (isKernel(*Reader))
      needAllUses(F, *Reader, Unit);
    for (const LaunchSite *Launch : Launches) {
      const ParentMap &Parents = Code.parents(*Launch->In);
      // What encloses the launch only gets its status.
      const auto MaySetModes = [&](const Stmt &Part) {
        const FunctionDecl *Callee = calleeOf(Part);
        return (isa<DeclRefExpr>(Part) &&
                variableOf(cast<Expr>(&Part)) == &Texture) ||
               (isa<CallExpr, CXXConstructExpr>(Part) && hasEffects(Callee) &&
                !isListed(nameOf(Callee),
                          "__cudaPushCallConfiguration cudaGetLastError") &&
                !anyStmt(&Part, [&](const Stmt &Inner) {
                  return &Inner == Launch->Call;
                }));
      };
      if (F.source().getSourceManager().isBeforeInTranslationUnit(
              Launch->Call->getBeginLoc(), Texture.getLocation()))
        F.refuse(Launch->Call->getBeginLoc(),
                 "this launch has to apply the modes of " +
                     quotedName(Texture) + "; declare that above it");
      else if (const Stmt *S = enclosingStatement(*Launch->Call, Parents);
               S && isa<Expr, DeclStmt>(S) && !anyStmt(S, MaySetModes))
        Updates[{S, Launch->In}].line(
            (Launch->In->getEnclosingNamespaceContext()->isTranslationUnit()
                 ? ""
                 : "::") +
            qualifiedName(Texture) +
            bindingOf(Texture).substr(Texture.getName().size()) +
            ".apply_modes();");
      else
        F.refuse(Launch->Call->getBeginLoc(),
                 "make this launch a statement of its own, and compute its "
                 "arguments before it");
    }
  }
}

void LateModes::noteWrite(const ReferenceUse &Write) {
  if (!isBoundNext(Write))
    ChangedLate.insert(cast<VarDecl>(Write.Name->getDecl()));
}

void LateModes::applyBeforeLaunches() {
  // A lock would need <mutex>, whose names clash with those of much old code.
  if (!ChangedLate.empty() &&
      (starterOfThreads(Unit) || mentionsAny("omp", Unit)))
    F.assume("no two threads launch at once after a mode has changed");
  for (const VarDecl *Texture : ChangedLate)
    planUpdates(*Texture);
  for (const auto &[Launch, Lines] : Updates)
    insertBeforeStatement(F, *Launch.first, Code.parents(*Launch.second),
                          Lines);
}

} // namespace clang::cutidy::removed_api
