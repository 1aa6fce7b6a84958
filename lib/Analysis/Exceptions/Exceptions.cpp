//===- Exceptions.cpp - What may throw, and what catches it ---------------===//

#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// How many helpers deep a call is followed to see that it never returns.
static constexpr unsigned MaxHelperDepth = 8;

const FunctionDecl &definitionOf(const FunctionDecl &Function) {
  const FunctionDecl *Definition = Function.getDefinition();
  return Definition ? *Definition : *Function.getCanonicalDecl();
}

const FunctionDecl &ownerOf(const FunctionDecl &Function) {
  const FunctionDecl *Owner = &Function;
  while (isLambdaCallOperator(Owner) &&
         executionSpaceOf(*Owner) == ExecutionSpace::Inferred &&
         enclosingFunction(*Owner))
    Owner = enclosingFunction(*Owner);
  return *Owner;
}

bool isMarkedForDevice(const FunctionDecl &Function) {
  ExecutionSpace Space = executionSpaceOf(ownerOf(Function));
  return Space != ExecutionSpace::Host && Space != ExecutionSpace::Inferred;
}

bool isOpaqueThrower(const FunctionDecl &Function) {
  if (executionSpaceOf(Function) != ExecutionSpace::Host)
    return false;
  if (isUserCode(Function))
    return Function.isNoReturn() && !Function.getBody() &&
           !isNoexceptExceptionSpec(Function.getExceptionSpecType());
  const StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  return Name.starts_with("__throw_") ||
         (Function.isNoReturn() && Name.contains_insensitive("throw"));
}

bool isWithin(SourceLocation Loc, SourceRange Range, const SourceManager &SM) {
  return Loc.isValid() && Range.isValid() &&
         SM.isPointWithin(Loc, Range.getBegin(), Range.getEnd());
}

/// Whether control may enter or leave \p Root other than at its ends.
static bool hasJump(const Stmt *Root) {
  bool Found = false;
  SmallVector<const Stmt *> Pending{Root};
  while (!Pending.empty() && !Found) {
    const Stmt *S = Pending.pop_back_val();
    if (!S || isa<LambdaExpr>(S))
      continue;
    if (isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchStmt>(S)) {
      forEachStmt(S, [&](const Stmt &Inner) {
        Found |= isa<ReturnStmt, GotoStmt, LabelStmt>(Inner) ||
                 (isa<SwitchStmt>(S) && isa<ContinueStmt>(Inner));
      });
      continue;
    }
    Found = isa<ReturnStmt, GotoStmt, LabelStmt, BreakStmt, ContinueStmt,
                SwitchCase>(S);
    llvm::append_range(Pending, S->children());
  }
  return Found;
}

Exceptions::Exceptions(Analyses &Unit)
    : SM(Unit.getASTContext().getSourceManager()), User(Unit.get<UserCode>()),
      AllUses(Unit.get<Uses>()), Device(Unit.get<DeviceCode>()) {
  for (const FunctionDecl *Function : User.functions()) {
    if (Device.contains(*Function) && isa<CXXMethodDecl>(Function))
      ClassesOnDevice.insert(Function->getParent());
    if (Device.contains(*Function) || isMarkedForDevice(*Function))
      Compiled.insert(Function);
  }
  findThrowingFunctions();
  findRecoveries();
}

void Exceptions::findThrowingFunctions() {
  llvm::DenseMap<const FunctionDecl *, SmallVector<const FunctionDecl *, 2>>
      Callers;
  SmallVector<const FunctionDecl *> Pending;
  llvm::SetVector<const FunctionDecl *> Seen = Compiled;
  for (size_t I = 0; I != Seen.size(); ++I) {
    const FunctionDecl *Function = Seen[I];
    for (const Use &U : AllUses.in(*Function)) {
      if (U.What == Use::Kind::Throw)
        Pending.push_back(Function);
      if (U.What != Use::Kind::Call)
        continue;
      const FunctionDecl &Callee = definitionOf(*U.function());
      if (isOpaqueThrower(Callee))
        Pending.push_back(&Callee);
      if (isUserCode(Callee))
        Seen.insert(&Callee);
      if (!isa<CXXConstructorDecl>(Callee))
        Callers[&Callee].push_back(Function);
    }
  }
  while (!Pending.empty()) {
    const FunctionDecl *Function = Pending.pop_back_val();
    if (Throwing.insert(Function).second)
      llvm::append_range(Pending, Callers[Function]);
  }
}

bool Exceptions::mayThrow(const FunctionDecl &Function) const {
  return Throwing.contains(&definitionOf(Function));
}

bool Exceptions::mayThrow(const Use &U) const {
  return U.What == Use::Kind::Throw ||
         (U.What == Use::Kind::Call && !isa<CXXConstructorDecl>(U.Target) &&
          mayThrow(*U.function()));
}

bool Exceptions::neverCompletes(const Stmt *S, unsigned Depth) const {
  if (const auto *Block = dyn_cast_if_present<CompoundStmt>(S)) {
    for (const Stmt *Child : Block->body()) {
      if (hasJump(Child))
        return false;
      if (neverCompletes(Child, Depth))
        return true;
    }
    return false;
  }
  if (const auto *If = dyn_cast_if_present<IfStmt>(S))
    return neverCompletes(If->getThen(), Depth) &&
           neverCompletes(If->getElse(), Depth);
  if (const auto *Loop = dyn_cast_if_present<DoStmt>(S))
    return neverCompletes(Loop->getBody(), Depth);
  const auto *E = dyn_cast_if_present<Expr>(S);
  if (!E)
    return false;
  E = E->IgnoreParenImpCasts();
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return isa<CXXThrowExpr>(E) ||
         (Callee && (Callee->isNoReturn() || alwaysThrows(*Callee, Depth + 1)));
}

bool Exceptions::alwaysThrows(const FunctionDecl &Function,
                              unsigned Depth) const {
  // An override may well return.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    if (Method->isVirtual() || isa<CXXConstructorDecl>(Method))
      return false;
  return mayThrow(Function) &&
         (Function.isNoReturn() || (Depth < MaxHelperDepth &&
                                    neverCompletes(Function.getBody(), Depth)));
}

bool Exceptions::alwaysThrows(const FunctionDecl &Function) const {
  return alwaysThrows(Function, 0);
}

ArrayRef<Stmt *> Exceptions::messageBefore(const Expr &Site,
                                           const FunctionDecl &Function) const {
  const ParentMap &Parents = User.parents(Function);
  const Stmt *Last = &Site;
  while (isa_and_present<FullExpr, ParenExpr>(Parents.getParent(Last)))
    Last = Parents.getParent(Last);
  const auto *Block =
      dyn_cast_if_present<CompoundStmt>(Parents.getParent(Last));
  if (!Block)
    return {};

  ArrayRef<Stmt *> Before(Block->body_begin(), llvm::find(Block->body(), Last));
  size_t Straight = Before.size();
  while (Straight && !hasJump(Before[Straight - 1]))
    --Straight;

  // What the device can run before the first declaration, a printf for one,
  // is worth keeping.
  auto StartsMessage = [&](const Stmt *S) {
    return isa<DeclStmt>(S) ||
           llvm::any_of(Device.faultsIn(Function), [&](const Fault &F) {
             return isWithin(F.Top.Loc, S->getSourceRange(), SM);
           });
  };
  // Anything else after the failure could name what the message declares.
  auto IsInert = [](const Stmt *S) {
    const auto *Return = dyn_cast<ReturnStmt>(S);
    return isa<BreakStmt, NullStmt>(S) ||
           (Return && (!Return->getRetValue() ||
                       isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr>(
                           Return->getRetValue()->IgnoreImpCasts())));
  };
  if (!std::all_of(Before.end() + 1, Block->body_end(), IsInert))
    return {};
  return Before.drop_front(Straight).drop_until(StartsMessage);
}

ArrayRef<Failure> Exceptions::failuresIn(const FunctionDecl &Function) {
  auto [Entry, IsNew] = Failures.try_emplace(&Function);
  std::vector<Failure> &Found = Entry->second;
  if (!IsNew)
    return Found;
  for (const Use &U : AllUses.in(Function)) {
    const auto *Site = dyn_cast_if_present<Expr>(U.Site);
    if (!Site || !mayThrow(U))
      continue;
    if (U.What == Use::Kind::Call &&
        (!isa<CallExpr>(Site) || !Site->getType()->isVoidType() ||
         !alwaysThrows(*U.function())))
      continue;
    Failure Next{Site, messageBefore(*Site, Function)};
    while (!Found.empty() && Found.back().Site != Site &&
           isWithin(Found.back().Site->getBeginLoc(), Next.range(), SM))
      Found.pop_back();
    Found.push_back(Next);
  }
  return Found;
}

bool Exceptions::rejectsExceptionsIn(const FunctionDecl &Function) const {
  if (Device.contains(Function))
    return true;
  const FunctionDecl &Owner = ownerOf(Function);
  return isMarkedForDevice(Owner) &&
         (!Owner.isTemplateInstantiation() || Device.contains(Owner) ||
          ClassesOnDevice.contains(Owner.getParent()));
}

/// Whether \p S calls something that is only chosen at run time, or allocates.
static bool hasOpenCall(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return isa<CXXNewExpr, CXXDynamicCastExpr, CXXTypeidExpr>(S) ||
         (Call && !Call->getDirectCallee());
}

/// Whether all that \p Block runs is in view, and none of it throws.
static bool cannotThrow(const Stmt &Block, const FunctionDecl &Function,
                        Uses &AllUses) {
  bool Cannot = true;
  llvm::SetVector<const FunctionDecl *> Callees;
  auto Scan = [&](const Stmt &S) { Cannot &= !hasOpenCall(S); };
  auto Follow = [&](const Use &U) {
    Cannot &= U.What != Use::Kind::Throw;
    const FunctionDecl *Callee = U.function();
    if (!Callee)
      return;
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (!isUserCode(*Callee))
      Cannot &= executionSpaceOf(*Callee) == ExecutionSpace::Device &&
                !isInHostStandardLibrary(*Callee);
    else if (Callee->getBody() && !(Method && Method->isVirtual()))
      Callees.insert(&definitionOf(*Callee));
    else
      Cannot = false;
  };
  forEachStmt(&Block, Scan);
  for (const Use &U : findUses(Block, Function))
    Follow(U);
  for (size_t I = 0; Cannot && I != Callees.size(); ++I) {
    const FunctionDecl &Callee = *Callees[I];
    forEach<Expr>(Callee, Scan);
    for (const Use &U : AllUses.in(Callee))
      Follow(U);
  }
  return Cannot;
}

const CXXCatchStmt *
Exceptions::recoveringHandler(const CXXTryStmt &Try,
                              const FunctionDecl &Function) const {
  // The handlers of a constructor's own try block rethrow at their end.
  if (isa<CXXConstructorDecl>(Function) && Function.getBody() == &Try)
    return nullptr;
  // The handlers never run. In a template, another instantiation may need them.
  if (!Function.isTemplateInstantiation() &&
      cannotThrow(*Try.getTryBlock(), Function, AllUses))
    return nullptr;
  for (unsigned I = 0; I != Try.getNumHandlers(); ++I)
    if (!neverCompletes(Try.getHandler(I)->getHandlerBlock(), 0))
      return Try.getHandler(I);
  return nullptr;
}

void Exceptions::findRecoveries() {
  SmallVector<std::pair<const FunctionDecl *, const CXXCatchStmt *>> Pending;
  auto AddCallees = [&](ArrayRef<Use> List, const CXXCatchStmt *Handler) {
    for (const Use &U : List)
      if (const FunctionDecl *Callee = U.function())
        Pending.emplace_back(&definitionOf(*Callee), Handler);
  };
  for (const FunctionDecl *Function : Device.functions())
    for (const Use &U : AllUses.in(*Function)) {
      if (U.What != Use::Kind::Try)
        continue;
      const auto &Try = cast<CXXTryStmt>(*U.Site);
      if (const CXXCatchStmt *Handler = recoveringHandler(Try, *Function)) {
        const Stmt &Block = *Try.getTryBlock();
        Recoveries[Function].push_back({Block.getSourceRange(), Handler});
        AddCallees(findUses(Block, *Function), Handler);
      }
    }
  while (!Pending.empty()) {
    auto [Function, Handler] = Pending.pop_back_val();
    if (RecoveringCallers.try_emplace(Function, Handler).second)
      AddCallees(AllUses.in(*Function), Handler);
  }
}

const CXXCatchStmt *
Exceptions::recoveryFrom(SourceLocation Loc,
                         const FunctionDecl &Function) const {
  for (const Recovery &Local : Recoveries.lookup(&Function))
    if (isWithin(Loc, Local.Covered, SM))
      return Local.Handler;
  return RecoveringCallers.lookup(&Function);
}

} // namespace clang::cutidy
