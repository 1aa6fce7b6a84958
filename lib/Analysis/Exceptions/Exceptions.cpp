//===- Exceptions.cpp - What may throw, and what catches it ---------------===//

#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// How many helpers deep a call is followed to see that it never returns.
static constexpr unsigned MaxHelperDepth = 8;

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
  const StringRef Name = nameOf(&Function);
  return Name.starts_with("__throw_") ||
         (Function.isNoReturn() && Name.contains_insensitive("throw"));
}

Exceptions::Exceptions(Analyses &Unit)
    : SM(Unit.getASTContext().getSourceManager()), User(Unit.get<UserCode>()),
      AllUses(Unit.get<Uses>()), Calls(Unit.get<CallGraph>()),
      Device(Unit.get<DeviceCode>()) {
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
  const auto Follow = [&](const FunctionDecl &Caller, const Use &U) {
    if (U.What != Use::Kind::Call)
      return false;
    const FunctionDecl &Callee = definitionOf(*U.function());
    if (isOpaqueThrower(Callee))
      Pending.push_back(&Callee);
    if (!isa<CXXConstructorDecl>(Callee))
      Callers[&Callee].push_back(&Caller);
    return isUserCode(Callee);
  };
  for (const FunctionDecl *Function :
       Calls.callees(compiledForDevice(), Follow))
    if (llvm::any_of(AllUses.in(*Function),
                     [](const Use &U) { return U.What == Use::Kind::Throw; }))
      Pending.push_back(Function);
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
      if (exitsOf(Child).any())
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
  const FunctionDecl *Callee = calleeOf(*E);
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

const Stmt *Exceptions::workIn(const Stmt &S) const {
  const auto IsWork = [&](const Stmt &Part) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Part))
      return Binary->isAssignmentOp() && !isLocal(*Binary->getLHS());
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Part))
      return Unary->isIncrementDecrementOp() && !isLocal(*Unary->getSubExpr());
    const FunctionDecl *Callee = isa<CallExpr>(Part) ? calleeOf(Part) : nullptr;
    if (Callee && Callee->isTrivial() &&
        Callee->getOverloadedOperator() == OO_Equal)
      return !isLocal(*partsOf(Part).Object);
    using enum Intrinsic;
    return isa<AsmStmt>(Part) ||
           llvm::is_contained({Atomic, BlockAtomic, Fence, Store},
                              intrinsicOf(Callee)) ||
           (Callee && isUserCode(*Callee) && isMarkedForDevice(*Callee) &&
            !mayThrow(*Callee) && hasEffects(Callee));
  };
  const Stmt *Found = nullptr;
  forEachStmt(&S, [&](const Stmt &Part) {
    if (!Found && IsWork(Part))
      Found = &Part;
  });
  return Found;
}

ArrayRef<Stmt *> Exceptions::messageBefore(const Expr &Site,
                                           const FunctionDecl &Function) const {
  const ParentMap &Parents = User.parents(Function);
  const Stmt *Last = &outermostForm(Site, Parents);
  const auto *Block =
      dyn_cast_if_present<CompoundStmt>(Parents.getParent(Last));
  if (!Block)
    return {};

  ArrayRef<Stmt *> Before(Block->body_begin(), llvm::find(Block->body(), Last));
  size_t Straight = Before.size();
  while (Straight && !exitsOf(Before[Straight - 1]).any())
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
  // A record of the failure is no part of the message.
  for (size_t Index = Straight; Index != Before.size(); ++Index)
    if (workIn(*Before[Index]))
      Straight = Index + 1;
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

/// Whether \p U may throw, other than in a body that is the user's.
static bool mayThrowUnseen(const Use &U) {
  const FunctionDecl *Callee = U.function();
  if (!Callee)
    return U.What == Use::Kind::Throw;
  if (!isUserCode(*Callee))
    return executionSpaceOf(*Callee) != ExecutionSpace::Device ||
           isInHostStandardLibrary(*Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  return !Callee->getBody() || (Method && Method->isVirtual());
}

/// Whether \p S calls something that is only chosen at run time, or allocates.
static bool hasOpenCall(const Stmt &S) {
  return isa<CXXNewExpr, CXXDynamicCastExpr, CXXTypeidExpr>(S) ||
         (isa<CallExpr>(S) && !calleeOf(S));
}

/// The functions that \p Block names, and all that those reach.
FunctionSet Exceptions::reachedFrom(const Stmt &Block,
                                    const FunctionDecl &Function) const {
  SmallVector<const FunctionDecl *> Named;
  for (const Use &U : findUses(Block, Function))
    if (U.function())
      Named.push_back(&definitionOf(*U.function()));
  return Calls.callees(Named,
                       [](const FunctionDecl &, const Use &) { return true; });
}

/// Whether all that \p Block runs is in view, and none of it throws.
bool Exceptions::cannotThrow(const Stmt &Block,
                             const FunctionDecl &Function) const {
  return !anyStmt(&Block, hasOpenCall) &&
         llvm::none_of(findUses(Block, Function), mayThrowUnseen) &&
         llvm::none_of(
             reachedFrom(Block, Function), [&](const FunctionDecl *Callee) {
               return isUserCode(*Callee) &&
                      (anyStmt(*Callee, hasOpenCall) ||
                       llvm::any_of(AllUses.in(*Callee), mayThrowUnseen));
             });
}

const CXXCatchStmt *
Exceptions::recoveringHandler(const CXXTryStmt &Try,
                              const FunctionDecl &Function) const {
  // The handlers of a constructor's own try block rethrow at their end.
  if (isa<CXXConstructorDecl>(Function) && Function.getBody() == &Try)
    return nullptr;
  // The handlers never run. In a template, another instantiation may need them.
  if (!Function.isTemplateInstantiation() &&
      cannotThrow(*Try.getTryBlock(), Function))
    return nullptr;
  for (unsigned I = 0; I != Try.getNumHandlers(); ++I)
    if (!neverCompletes(Try.getHandler(I)->getHandlerBlock(), 0))
      return Try.getHandler(I);
  return nullptr;
}

void Exceptions::findRecoveries() {
  for (const FunctionDecl *Function : Device.functions())
    for (const Use &U : AllUses.in(*Function)) {
      if (U.What != Use::Kind::Try)
        continue;
      const auto &Try = cast<CXXTryStmt>(*U.Site);
      if (const CXXCatchStmt *Handler = recoveringHandler(Try, *Function)) {
        const Stmt &Block = *Try.getTryBlock();
        Recoveries[Function].push_back({Block.getSourceRange(), Handler});
        for (const FunctionDecl *Callee : reachedFrom(Block, *Function))
          RecoveringCallers.try_emplace(Callee, Handler);
      }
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
