//===- CallGraph.cpp - Which functions reach which ------------------------===//

#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"

namespace clang::cutidy {

FunctionSet CallGraph::callees(
    ArrayRef<const FunctionDecl *> Roots,
    llvm::function_ref<bool(const FunctionDecl &, const Use &)> Follow) const {
  FunctionSet Found(llvm::from_range, Roots);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const Use &U : AllUses.in(*Found[Next]))
      if (U.function() && Follow(*Found[Next], U))
        Found.insert(&definitionOf(*U.function()));
  return Found;
}

FunctionSet
CallGraph::callers(ArrayRef<const FunctionDecl *> Leaves,
                   llvm::function_ref<bool(const FunctionDecl &)> IsTop) const {
  FunctionSet Found(llvm::from_range, Leaves);
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const FunctionDecl &Function = *Found[Next];
    if (IsTop && IsTop(Function))
      continue;
    for (const Occurrence &Name : Code.referencesTo(Function))
      if (Name.In)
        Found.insert(Name.In);
    if (const FunctionDecl *Outer = enclosingFunction(Function))
      Found.insert(&definitionOf(*Outer));
  }
  return Found;
}

const Expr *CallGraph::callAt(Occurrence Name) const {
  if (isa<CXXConstructExpr>(Name.Site))
    return Name.Site;
  const auto *Call = dyn_cast_if_present<CallExpr>(
      Name.In ? consumerOf(*Name.Site, Code.parents(*Name.In)) : nullptr);
  return Call && (Call->getCallee()->IgnoreParenImpCasts() == Name.Site ||
                  calleeName(*Call) == Name.Site)
             ? Call
             : nullptr;
}

bool CallGraph::isRecursive(const FunctionDecl &Function) const {
  bool Returns = false;
  callees(&Function, [&](const FunctionDecl &, const Use &U) {
    Returns |= declaresSameEntity(U.Target, &Function);
    return isUserCode(*U.Target);
  });
  return Returns;
}

bool CallGraph::isOnlyCalledByName(const FunctionDecl &Function) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return !(Method && Method->isVirtual()) &&
         llvm::all_of(Code.referencesTo(Function),
                      [&](Occurrence Name) { return Name.In && callAt(Name); });
}

bool CallGraph::hasOnlyCallsInView(const FunctionDecl &Function) const {
  if (!CalledByLibraries) {
    CalledByLibraries.emplace();
    callees(Code.functions(), [&](const FunctionDecl &From, const Use &U) {
      if (!isUserCode(From) && isUserCode(*U.function()))
        CalledByLibraries->insert(&definitionOf(*U.function()));
      return true;
    });
  }
  return isOnlyCalledByName(Function) &&
         !CalledByLibraries->contains(&definitionOf(Function));
}

} // namespace clang::cutidy
