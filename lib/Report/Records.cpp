//===- Records.cpp - Findings as plain data -------------------------------===//

#include "cutidy/Report/Records.h"

namespace clang::cutidy {

const Remark *FindingRecord::preferredFix(bool AllowUnsafe) const {
  if (!Edits.empty())
    return this;
  if (AllowUnsafe)
    for (const Remark &Note : Notes)
      if (!Note.Edits.empty() && !Note.IsAlternative)
        return &Note;
  return nullptr;
}

void FindingRecord::dropFixes(std::string Note) {
  Edits.clear();
  std::erase_if(Notes, [](const Remark &R) { return !R.Edits.empty(); });
  Notes.push_back({Where, std::move(Note)});
}

} // namespace clang::cutidy
