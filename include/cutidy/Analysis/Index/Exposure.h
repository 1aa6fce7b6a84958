//===- Exposure.h - What other files of the program may use ---------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_EXPOSURE_H
#define CUTIDY_ANALYSIS_INDEX_EXPOSURE_H

#include "cutidy/Analysis/Analyses.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cutidy {

/// Who could use a declaration. Only the driver can tell who does.
class Exposure {
public:
  enum class Users {
    ThisFile,
    /// A file that declared it for itself could link to it.
    Linkers,
    /// A header offers it to other files.
    Includers,
  };

  explicit Exposure(Analyses &Unit);

  Users of(const NamedDecl &D) const;

  /// Whether one file defines \p Function for the whole program.
  static bool hasOneDefinition(const FunctionDecl &Function) {
    return Function.isExternallyVisible() && !Function.isInlined() &&
           !Function.isTemplated() && !Function.isTemplateInstantiation();
  }

  /// Whether other files may be expected to use this very function or
  /// variable, and not a copy of their own. A file with `main` is no library.
  bool isExported(const NamedDecl &D) const;

  /// Whether other files may read the text that is written at \p Loc.
  bool isSharedText(SourceLocation Loc) const {
    return !SM.isWrittenInMainFile(Loc);
  }

private:
  const SourceManager &SM;
  bool HasMain;
  bool HasRelocatableCode;
  /// The classes in the signatures of functions that other files can link to.
  llvm::DenseSet<const Decl *> Passed;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_EXPOSURE_H
