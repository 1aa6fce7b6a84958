//===- AnnotationStyle.h - How a file spells execution spaces -------------===//

#ifndef CUTIDY_LIB_EDIT_ANNOTATIONSTYLE_H
#define CUTIDY_LIB_EDIT_ANNOTATIONSTYLE_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <optional>

namespace clang::cutidy {

/// The words that the macro \p Name stands for at \p Where, with CUDA's own
/// keywords left unexpanded. None unless they are all plain identifiers.
std::optional<SmallVector<StringRef>>
expandSpecifiers(StringRef Name, SourceLocation Where, Preprocessor &PP);

/// The style of a file is taken from its own text as far as possible, so that
/// all translation units that include a header make the same edit to it.
class AnnotationStyle {
public:
  explicit AnnotationStyle(Analyses &Unit);

  bool mayBePlainCxx(FileID File);
  std::string hostDevice(Fix &F, SourceLocation Where);
  std::string deviceLibrary(Fix &F, SourceLocation Where, StringRef Header);

private:
  /// What a file says, whichever of its conditionals are taken.
  struct Outline {
    /// The identifiers in its code, outside directives.
    llvm::SetVector<StringRef> Names;
    /// Those of them that no conditional but the include guard encloses.
    llvm::DenseSet<StringRef> UnconditionalNames;
    /// How often it defines each macro.
    llvm::StringMap<unsigned> Definitions;
    /// The paths of its includes, and their last components.
    llvm::DenseSet<StringRef> Includes;
    /// The end of the directives that precede all code.
    unsigned PrologueEnd = 0;
  };
  class Scanner;

  const Outline &outlineOf(FileID File);
  bool meansHostDevice(StringRef Macro, SourceLocation Where) const;
  bool hasPlainFallback(StringRef Macro, SourceLocation Where);
  std::optional<StringRef> macroInUse(SourceLocation Where);
  std::optional<StringRef> macroInReach(SourceLocation Where);
  std::string defineMacro(Fix &F, FileID File);
  void addToPrologue(Fix &F, FileID File, const Twine &Lines);

  Analyses &Unit;
  Preprocessor &PP;
  const SourceManager &SM;
  std::map<FileID, Outline> Outlines;
  /// The user's macros that mention `__host__ __device__`, sorted.
  SmallVector<StringRef> Macros;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_EDIT_ANNOTATIONSTYLE_H
