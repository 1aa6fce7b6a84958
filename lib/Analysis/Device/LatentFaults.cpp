//===- LatentFaults.cpp - Faults that annotating a function would bring ---===//

#include "LibraryWalk.h"
#include "cutidy/Analysis/Device/LatentFaults.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

ArrayRef<Fault> LatentFaults::in(const FunctionDecl &Function) {
  const auto [It, IsNew] = Cache.try_emplace(&Function);
  std::vector<Fault> &Faults = It->second;
  if (!IsNew)
    return Faults;

  const auto IsLambda = [](const FunctionDecl &, const Use &U) {
    return isa_and_present<LambdaExpr>(U.Site);
  };
  for (const FunctionDecl *In :
       Unit.get<CallGraph>().callees(&Function, IsLambda))
    for (const Use &U : Unit.get<Uses>().in(*In))
      if (!IsLambda(*In, U))
        Unit.get<LibraryWalk>().trace(*In, U, [&](Fault Candidate) {
          if (isHostOnly(Candidate.bottom(), Unit.get<BuildFlags>()))
            Faults.push_back(std::move(Candidate));
        });
  return Faults;
}

} // namespace clang::cutidy
