//===- SpinLoops.cpp - Device loops that might be waiting -----------------===//

#include "cutidy/Analysis/Trace/Wait/SpinLoops.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy {

using FunctionSet = llvm::SetVector<const FunctionDecl *>;
using VariableSet = llvm::SmallDenseSet<const Decl *>;

static const FunctionDecl *calleeOf(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return Call ? Call->getDirectCallee() : nullptr;
}

static StringRef calleeName(const Stmt &S) {
  const FunctionDecl *Callee = calleeOf(S);
  return Callee && Callee->getIdentifier() ? Callee->getName() : "";
}

static bool callsAtomicMember(const Stmt &S) {
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(calleeOf(S));
  return Method && Method->getParent()->getName().contains("atomic");
}

static bool suggestsPolling(const Stmt &S) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S))
    return Cast->getCastKind() == CK_LValueToRValue &&
           Cast->getSubExpr()->getType().isVolatileQualified();
  const StringRef Name = calleeName(S);
  return isa<AsmStmt>(S) || callsAtomicMember(S) || Name.contains("atomic") ||
         Name.starts_with("__threadfence") || Name.starts_with("clock") ||
         Name == "__nanosleep" || Name == "__ldcv" || Name == "__ldcg";
}

template <typename RootT>
static bool contains(const RootT &Root,
                     llvm::function_ref<bool(const Stmt &)> Matches) {
  bool Found = false;
  forEachStmt(Root, [&](const Stmt &S) { Found = Found || Matches(S); });
  return Found;
}

/// Adds the functions that reach a member of \p Set.
static void addCallers(FunctionSet &Set, const UserCode &Code) {
  for (size_t I = 0; I < Set.size(); ++I) {
    if (const FunctionDecl *Outer = enclosingFunction(*Set[I]))
      Set.insert(Outer);
    for (const Reference &Use : Code.referencesTo(*Set[I]))
      if (Use.In)
        Set.insert(Use.In);
  }
}

static bool mayBeSpinLoop(const Stmt &S, const FunctionSet &Polling) {
  if (!isa<WhileStmt, DoStmt, ForStmt>(S))
    return false;
  const auto Polls = [&](const Stmt &Part) {
    const FunctionDecl *Callee = calleeOf(Part);
    return suggestsPolling(Part) ||
           (Callee && Polling.contains(&definitionOrFirst(*Callee)));
  };
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    if (const Stmt *Body = While->getBody(); Body->children().empty())
      return true;
  // A plain counting loop can only end on its count.
  if (const auto *For = dyn_cast<ForStmt>(&S); For && For->getInc()) {
    const auto *Test = dyn_cast_if_present<BinaryOperator>(For->getCond());
    const auto Jumps = [](const Stmt &Part) {
      return isa<BreakStmt, ReturnStmt, GotoStmt>(Part);
    };
    if (Test && Test->isRelationalOp() && !contains(Test, Polls) &&
        !contains(For->getBody(), Jumps))
      return false;
  }
  return contains(&S, Polls);
}

SpinLoops::SpinLoops(Analyses &Unit) {
  if (Unit.get<LaunchSites>().all().empty())
    return;
  const UserCode &Code = Unit.get<UserCode>();
  const DeviceCode &Device = Unit.get<DeviceCode>();
  FunctionSet Polling;
  for (const FunctionDecl *Function : Device.functions())
    if (contains(*Function, suggestsPolling))
      Polling.insert(Function);
  addCallers(Polling, Code);

  FunctionSet Waiting;
  for (const FunctionDecl *Function : Device.functions())
    forEachStmt(*Function, [&](const Stmt &S) {
      if (mayBeSpinLoop(S, Polling) ||
          (calleeName(S) == "wait" && callsAtomicMember(S))) {
        Candidates.insert(&S);
        Waiting.insert(Function);
      }
    });
  addCallers(Waiting, Code);

  for (const FunctionDecl *Function : Waiting) {
    const auto IsCaller = [&](const Reference &Use) {
      return Use.In && Use.In != Function;
    };
    if (executionSpaceOf(*Function) == ExecutionSpace::Host &&
        llvm::none_of(Code.referencesTo(*Function), IsCaller))
      Roots.push_back(Function);
  }
}

static void addVariables(const Stmt *Root, VariableSet &Set) {
  forEach<DeclRefExpr>(
      Root, [&](const DeclRefExpr &Name) { Set.insert(Name.getDecl()); });
}

static const Expr *conditionOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return While->getCond();
  if (const auto *Do = dyn_cast<DoStmt>(&S))
    return Do->getCond();
  const auto *For = dyn_cast<ForStmt>(&S);
  return For ? For->getCond() : nullptr;
}

bool onlyCountsRounds(const Stmt &Loop) {
  VariableSet Stepped, Accumulated, Pacing, Addressing;
  forEachStmt(&Loop, [&](const Stmt &S) {
    addVariables(calleeName(S) == "__nanosleep" ? &S : conditionOf(S), Pacing);
    const auto *Unary = dyn_cast<UnaryOperator>(&S);
    const auto *Binary = dyn_cast<BinaryOperator>(&S);
    if (Unary && Unary->isIncrementDecrementOp()) {
      addVariables(Unary, Stepped);
    } else if (Binary && Binary->isAssignmentOp()) {
      VariableSet Inputs;
      addVariables(Binary->getRHS(), Inputs);
      const auto *Target = dyn_cast<DeclRefExpr>(Binary->getLHS());
      if (Target && (Binary->isCompoundAssignmentOp() ||
                     Inputs.contains(Target->getDecl())))
        Accumulated.insert(Target->getDecl());
    }
    const auto *E = dyn_cast<Expr>(&S);
    if (isa<ArraySubscriptExpr>(S) || (E && E->getType()->isPointerType()) ||
        (calleeOf(S) && isUserCode(*calleeOf(S))))
      addVariables(&S, Addressing);
  });
  const auto Addresses = [&](const Decl *D) { return Addressing.contains(D); };
  return llvm::none_of(Stepped, Addresses) &&
         llvm::none_of(Accumulated, Addresses) &&
         llvm::all_of(Accumulated,
                      [&](const Decl *D) { return Pacing.contains(D); });
}

} // namespace clang::cutidy
