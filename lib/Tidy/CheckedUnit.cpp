//===- CheckedUnit.cpp - What the checks of one file share ----------------===//

#include "cutidy/Tidy/CheckedUnit.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Nodes.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

Finding &CheckedUnit::report(SourceLocation Loc, const Twine &Message) {
  // clang-tidy hides what is placed in a library's macro.
  const SourceManager &SM = getASTContext().getSourceManager();
  while (SM.isInSystemMacro(Loc))
    Loc = SM.getImmediateMacroCallerLoc(Loc);
  return Findings.emplace_back(Loc, Message);
}

static CheckedUnit::Report reportOf(const Finding &F) {
  return {F.location(),
          F.fixes().empty() ? std::nullopt : F.fixes().front().refusal()};
}

CheckedUnit::Report CheckedUnit::reportFor(const Fault &F) {
  const size_t Check = Claimed.lookup(&F);
  SmallVector<Report, 0> Running;
  if (Check == Reported.size())
    Running = llvm::map_to_vector<0>(Findings, reportOf);
  const ArrayRef<Report> All = Check == Reported.size()
                                   ? ArrayRef<Report>(Running)
                                   : ArrayRef<Report>(Reported[Check]);
  const auto FirstIn = [&](SourceRange Range) {
    return llvm::find_if(All, [&](const Report &R) {
      return isWithin(R.Loc, Range, getASTContext().getSourceManager());
    });
  };
  const Report *Found = FirstIn(F.Top.Loc);
  for (const FunctionDecl *In = F.In; In && Found == All.end();
       In = get<DeviceCode>().entryOf(*In).Caller)
    Found = FirstIn(In->getSourceRange());
  // That of a helper may account for the calls that lead to it.
  if (Found == All.end() && F.Top.function())
    Found = FirstIn(definitionOf(*F.Top.function()).getSourceRange());
  return Found != All.end() ? *Found
         : All.empty()      ? Report{F.Top.Loc, std::nullopt}
                            : All.front();
}

std::vector<Finding> CheckedUnit::takeFindings() {
  const SourceManager &SM = getASTContext().getSourceManager();
  std::vector<Finding> Merged;
  llvm::DenseMap<std::pair<SourceLocation, SourceLocation>,
                 SmallVector<size_t, 1>>
      ByPlace;
  for (Finding &F : Findings) {
    auto &Earlier =
        ByPlace[{SM.getFileLoc(F.location()), SM.getSpellingLoc(F.location())}];
    // A caller may pass any one of the limits on a `dim3` parameter.
    const size_t *Same = llvm::find_if(Earlier, [&](size_t Index) {
      return !F.isAnotherLimitThan(Merged[Index]);
    });
    if (Same != Earlier.end()) {
      Merged[*Same].merge(F);
    } else {
      Earlier.push_back(Merged.size());
      Merged.push_back(std::move(F));
    }
  }
  Findings.clear();
  llvm::transform(Merged, std::back_inserter(Reported.emplace_back()),
                  reportOf);
  return Merged;
}

} // namespace clang::cutidy
