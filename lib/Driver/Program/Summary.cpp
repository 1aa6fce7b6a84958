//===- Summary.cpp - What a parse tells the other files -------------------===//

#include "cutidy/Driver/Program/Summary.h"
#include "cutidy/Tidy/FrontEnds.h"

namespace clang::cutidy {

void ParsedFinding::restate() {
  Remark *Old = fix();
  if (!Old)
    return;
  std::vector<FileEdit> All = std::exchange(Old->Edits, {});
  if (Old != this)
    Notes.erase(Notes.begin() + (Old - Notes.data()));
  if (Premises.empty()) {
    Edits = std::move(All);
    return;
  }
  llvm::SmallSetVector<StringRef, 2> Texts;
  for (const Premise &Each : Premises)
    Texts.insert(Each.Text);
  Notes.push_back({Where, describeUnsafeFix(FixTitle, Texts.getArrayRef()),
                   std::move(All)});
}

void ParsedFinding::refuse(const Twine &Reason, const FilePosition &At) {
  dropFixes((NoFixPrefix + Reason).str());
  Notes.back().Where = At;
  Premises.clear();
}

} // namespace clang::cutidy
