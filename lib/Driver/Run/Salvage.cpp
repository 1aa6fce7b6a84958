//===- Salvage.cpp - The findings that hold despite errors ----------------===//

#include "Compiler.h"
#include "Salvage.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Tidy/FrontEnds.h"

namespace clang::cutidy {

Salvage::Salvage(ArrayRef<Rejection> Errors, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  const auto ExtentOf = [&](const FunctionDecl &Function) {
    const CharSourceRange Text = textOf(Function);
    return Extent(positionOf(Text.getBegin(), SM),
                  positionOf(Text.getEnd(), SM));
  };
  const Damage Found(Errors, Unit);
  for (const auto &[Error, Function] : Found.Skipped) {
    Notes.push_back(
        {positionOf(Error->Origin, SM),
         (Function ? quotedName(*Function) : "this declaration") +
             " is skipped, as Clang rejects it: " + Error->Message});
    IsConfined &= Function != nullptr;
    if (Function)
      Skipped.push_back(ExtentOf(*Function));
  }
  for (const FunctionDecl *Function : Found.Independent)
    Independent.push_back(ExtentOf(*Function));
}

void Salvage::applyTo(ParseResult &Result) const {
  const auto Holds = [](ArrayRef<Extent> Extents, const FilePosition &Where) {
    return llvm::any_of(Extents, [&](const Extent &Each) {
      return Each.first <= Where && Where <= Each.second;
    });
  };
  const auto IsIndependent = [&](const Remark &R) {
    return llvm::all_of(R.Edits, [&](const FileEdit &Edit) {
      return Holds(Independent, {Edit.File, Edit.Offset}) ||
             (!Edit.Length &&
              StringRef(Edit.Text).ltrim().starts_with("#include"));
    });
  };

  Result.Skipped = Notes;
  Result.IsSalvaged = IsConfined;
  for (auto *List : {&Result.Findings, &Result.Contingent})
    std::erase_if(
        *List, [&](const FindingRecord &F) { return Holds(Skipped, F.Where); });
  for (ParsedFinding &F :
       llvm::concat<ParsedFinding>(Result.Findings, Result.Contingent))
    if (!Notes.empty() && F.preferredFix(/*AllowUnsafe=*/true) &&
        !(Holds(Independent, F.Where) && IsIndependent(F) &&
          llvm::all_of(F.Notes, IsIndependent)))
      F.refuse("it may depend on code that was skipped", F.Where);
}

} // namespace clang::cutidy
