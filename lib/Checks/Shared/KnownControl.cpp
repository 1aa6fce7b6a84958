//===- KnownControl.cpp - Programs whose order can be read ----------------===//

#include "KnownControl.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Trace/Wait/SpinLoops.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Attr.h"

namespace clang::cutidy {

/// Whether the library's function \p Callee has done with the functions that it
/// gets when it returns, or `synchronize` knows when it runs them.
static bool callsBackInOrder(const FunctionDecl &Callee) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && isInHostStandardLibrary(Callee))
    return !isListed(nameOf(Method->getParent()),
                     "thread jthread packaged_task");
  return isListed(outermostNamespace(Callee), "cub thrust") ||
         isListed(nameOf(&Callee), "qsort bsearch atexit") ||
         (isInHostStandardLibrary(Callee) &&
          !isListed(nameOf(&Callee),
                    "async at_quick_exit set_new_handler set_terminate") &&
          llvm::none_of(Callee.parameters(), [](const ParmVarDecl *Each) {
            return nameOf(classOf(Each->getType())).ends_with("policy");
          }));
}

static bool mayStartOtherControl(const Stmt &S) {
  const FunctionDecl *Callee = calleeOf(S);
  if (!Callee || isUserCode(*Callee))
    return false;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
  return isListed(nameOf(Callee), "fork vfork") ||
         isListed(nameOf(Constructor ? Constructor->getParent() : nullptr),
                  "thread jthread") ||
         (mayRunUserCode(cast<Expr>(S)) && !callsBackInOrder(*Callee));
}

static bool hasOpenMPSection(const FunctionDecl &Function,
                             const UserCode &Code) {
  const SourceManager &SM = Code.context().getSourceManager();
  return llvm::any_of(
      Code.directives(Function.getLocation()).all(), [&](const Directive &D) {
        // A loop that is shared out has ended when the next statement starts.
        return D.FirstWord == "omp" &&
               !StringRef(D.Operand).starts_with("ompparallelfor") &&
               isWithin(D.Range.getBegin(), Function.getSourceRange(), SM);
      });
}

void needKnownControl(Fix &F, const BlockFlow &Flow, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const auto &Calls = Unit.get<CallGraph>();
  SmallVector<const FunctionDecl *> Leaves;
  for (const BlockFlow::Sites *Sites :
       {&Flow.Accesses, &Flow.Allocations, &Flow.Releases})
    llvm::append_range(Leaves, llvm::make_second_range(*Sites));

  for (const FunctionDecl *Worker : Calls.callers(Leaves)) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Worker);
    // A launch of an unknown kernel gets a wait, and so does a virtual call on
    // the host.
    const bool IsSeen = isKernel(*Worker) ||
                        (Method && Method->isVirtual()
                             ? executionSpaceOf(*Worker) == ExecutionSpace::Host
                             : Calls.isOnlyCalledByName(*Worker));
    if (!IsSeen || Worker->hasAttr<ConstructorAttr>() ||
        Worker->hasAttr<DestructorAttr>() || hasOpenMPSection(*Worker, Code))
      return F.assume(
          quotedName(*Worker) +
          " runs only where its caller is in view, and on one thread");
  }
  if (Code.namesAny("cuLaunch*"))
    F.assume("nothing that the driver launches uses the memory");
  needOneThread(F, Unit);
}

const FunctionDecl *starterOfThreads(Analyses &Unit) {
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions())
    if (!runsOnlyOnDevice(*Function) &&
        anyStmt(*Function, mayStartOtherControl))
      return Function;
  return nullptr;
}

void needOneThread(Fix &F, Analyses &Unit) {
  if (const FunctionDecl *Starter = starterOfThreads(Unit))
    F.assume("no thread, process or callback that " + quotedName(*Starter) +
             " starts uses the memory");
  if (Unit.get<UserCode>().namesAny(GraphCalls))
    F.assume("no graph uses the memory");
}

/// Whether \p Kernel has a loop that may go on until someone else writes.
static bool mayPoll(const FunctionDecl &Kernel, Analyses &Unit) {
  const auto ReadsAnew = [](const Stmt &S) {
    return isa<Expr>(S) &&
           (cast<Expr>(S).getType().isVolatileQualified() ||
            (isa<CallExpr>(S) && intrinsicOf(calleeOf(S)) != Intrinsic::Clock));
  };
  const auto IsPoll = [&](const Stmt &Loop) {
    return Unit.get<SpinLoops>().candidates().contains(&Loop) &&
           (anyStmt(&Loop, ReadsAnew) ||
            !anyStmt(conditionOf(Loop), [](const Stmt &S) {
              return intrinsicOf(calleeOf(S)) == Intrinsic::Clock;
            }));
  };
  return llvm::any_of(
      Unit.get<CallGraph>().callees(&definitionOf(Kernel),
                                    [](const FunctionDecl &, const Use &U) {
                                      return isUserCode(*U.function());
                                    }),
      [&](const FunctionDecl *Each) { return anyStmt(*Each, IsPoll); });
}

void needEnd(Fix &F, const LaunchSite &Launch, Analyses &Unit) {
  if (Launch.Kernel && mayPoll(*Launch.Kernel, Unit))
    F.assume(quotedName(*Launch.Kernel) + " ends without help from the host");
}

} // namespace clang::cutidy
