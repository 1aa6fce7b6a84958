//===- Stack.cpp - Whether the stack has a bound --------------------------===//

#include "cutidy/Analysis/Device/Stack.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

Stack::Stack(Analyses &Unit) {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  const auto IsOnSameStack = [&](const FunctionDecl &, const Use &U) {
    return U.function() && !U.NeverRuns && Device.contains(*U.function()) &&
           !U.function()->hasAttr<CUDAGlobalAttr>();
  };
  llvm::DenseMap<const FunctionDecl *, SmallVector<const FunctionDecl *, 2>>
      Callers;
  llvm::DenseMap<const FunctionDecl *, unsigned> OpenCalls;
  SmallVector<const FunctionDecl *> Bounded;
  for (const FunctionDecl *Function : Device.functions()) {
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (IsOnSameStack(*Function, U)) {
        Callers[&definitionOf(*U.function())].push_back(Function);
        ++OpenCalls[Function];
      }
    if (!OpenCalls[Function])
      Bounded.push_back(Function);
  }
  // What is left when the leaves are taken away leads to a cycle.
  while (!Bounded.empty())
    for (const FunctionDecl *Caller : Callers[Bounded.pop_back_val()])
      if (--OpenCalls[Caller] == 0)
        Bounded.push_back(Caller);
  Unbounded = Unit.get<CallGraph>().callees(
      llvm::filter_to_vector(Device.functions(),
                             [&](const FunctionDecl *Function) {
                               return OpenCalls[Function] != 0;
                             }),
      IsOnSameStack);
}

} // namespace clang::cutidy
