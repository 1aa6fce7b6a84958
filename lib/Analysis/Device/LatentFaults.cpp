//===- LatentFaults.cpp - Faults that annotating a function would bring ---===//

#include "LibraryWalk.h"
#include "cutidy/Analysis/Device/LatentFaults.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

ArrayRef<Fault> LatentFaults::in(const FunctionDecl &Function) {
  const auto [It, IsNew] = Cache.try_emplace(&Function);
  std::vector<Fault> &Faults = It->second;
  if (!IsNew)
    return Faults;

  SmallVector<const FunctionDecl *> Pending = {&Function};
  while (!Pending.empty()) {
    const FunctionDecl &In = *Pending.pop_back_val();
    for (const Use &U : Unit.get<Uses>().in(In)) {
      if (isa_and_present<LambdaExpr>(U.Site)) {
        Pending.push_back(U.function());
        continue;
      }
      Unit.get<LibraryWalk>().trace(In, U, [&](Fault Candidate) {
        if (isHostOnly(Candidate.bottom(), Unit.get<BuildFlags>()))
          Faults.push_back(std::move(Candidate));
      });
    }
  }
  return Faults;
}

} // namespace clang::cutidy
