//===- EditSet.h - Fixes that can be made together ------------------------===//

#ifndef CUTIDY_DRIVER_FIX_EDITSET_H
#define CUTIDY_DRIVER_FIX_EDITSET_H

#include "cutidy/Report/Records.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <set>

namespace clang::cutidy {

class EditSet {
public:
  using EditsByFile = std::map<std::string, std::set<FileEdit>>;

  /// Adds all the edits of a fix, or none if one clashes with an earlier fix.
  /// Equal edits count once. Others clash if they overlap, or if an insertion
  /// touches another edit, since nothing says which text comes first. Whole
  /// lines may go to one place in any order.
  bool add(ArrayRef<FileEdit> Fix);

  const EditsByFile &files() const { return Files; }

private:
  bool clashes(const FileEdit &Edit) const;

  EditsByFile Files;
};

/// Follows places in a text through the edits that are made to it.
class EditTrail {
public:
  void startRound() { Rounds.emplace_back(); }
  /// The edits of a round come in order, and do not overlap.
  void add(unsigned Offset, unsigned Length, size_t NewLength);
  /// Where the character that was at \p Offset is now. None if it was replaced.
  std::optional<unsigned> follow(unsigned Offset) const;

private:
  struct Step {
    unsigned Begin, End;
    /// How far this edit and those before it move what follows.
    int64_t Shift;
  };
  std::vector<std::vector<Step>> Rounds;
};

/// \p Text after \p Edits, which have to lie within it. If a `.clang-format`
/// governs their file, the lines that they change are formatted.
std::string applyEdits(StringRef Text, const std::set<FileEdit> &Edits,
                       EditTrail &Trail);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_FIX_EDITSET_H
