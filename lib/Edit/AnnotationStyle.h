//===- AnnotationStyle.h - How a file spells execution spaces -------------===//

#ifndef CUTIDY_LIB_EDIT_ANNOTATIONSTYLE_H
#define CUTIDY_LIB_EDIT_ANNOTATIONSTYLE_H

#include "Preamble.h"
#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Fix.h"
#include "cutidy/Syntax/Directives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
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
  /// Has \p File define a macro that stands for \p Guarded where \p Guard is
  /// defined, and for \p Otherwise elsewhere. Its name is \p Name if that is
  /// free.
  std::string defineMacro(Fix &F, FileID File, std::string Name,
                          StringRef Guard, StringRef Guarded,
                          StringRef Otherwise = "");

  bool meansHostDevice(StringRef Macro, SourceLocation Where) const;

private:
  const Directives &directivesOf(FileID File) const;
  SmallVector<StringRef> namesIn(FileID File, bool OnlyUnconditional) const;
  size_t countDefinitions(FileID File, StringRef Macro) const;

  bool hasPlainFallback(StringRef Macro, SourceLocation Where);
  std::optional<StringRef> macroInUse(SourceLocation Where);
  std::optional<StringRef> macroInReach(SourceLocation Where);
  void addToPreamble(Fix &F, FileID File, const Preamble &Lines);

  Analyses &Unit;
  Preprocessor &PP;
  const SourceManager &SM;
  /// The user's macros that mention `__host__ __device__`, sorted.
  SmallVector<StringRef> Macros;
  llvm::DenseMap<FileID, bool> IsPlain;
  llvm::DenseMap<FileID, llvm::SetVector<StringRef>> MacrosInUse;
  /// Whether the user has a scope named `cuda` that could hide the global one.
  bool IsCudaHidden;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_EDIT_ANNOTATIONSTYLE_H
