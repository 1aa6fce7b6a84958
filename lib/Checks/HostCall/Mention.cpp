//===- Mention.cpp - A function's name where it is used -------------------===//

#include "Mention.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/SameText.h"

namespace clang::cutidy::host_call {

SmallVector<Mention, 1> Mention::sameText(Analyses &Unit) const {
  SmallVector<Mention, 1> All;
  for (const Occurrence Other : Unit.get<SameText>().of(*Name))
    if (const auto *Same = dyn_cast<DeclRefExpr>(Other.Site);
        Same && isa<FunctionDecl>(Same->getDecl()))
      All.push_back({Same, cast_if_present<CallExpr>(
                               Unit.get<CallGraph>().callAt(Other))});
  return All;
}

void surround(Fix &F, SourceRange Tokens, const Twine &Before,
              const Twine &After) {
  const CharSourceRange Range = F.whereWritten(Tokens);
  F.insertAt(Range.getBegin(), Before);
  F.insertAt(Range.getEnd(), After);
}

} // namespace clang::cutidy::host_call
