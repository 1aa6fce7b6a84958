//===- FreshNames.h - Names that clash with nothing -----------------------===//

#ifndef CUTIDY_EDIT_FRESHNAMES_H
#define CUTIDY_EDIT_FRESHNAMES_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"
#include <string>

namespace clang::cutidy {

/// Hands out names for new local variables. None hides a name that the
/// function uses, and none is a macro.
class FreshNames {
public:
  FreshNames(const FunctionDecl &Function, Analyses &Unit);

  /// For code that refers to no name around it, and so has only macros to
  /// avoid.
  explicit FreshNames(const Preprocessor &PP) : PP(&PP) {}

  void reserve(StringRef Name) { Taken.insert(Name); }

  /// The first of \p Candidates that is free, or else the first with a number.
  /// A name is handed out once; copy this object to reuse names in a new scope.
  std::string take(ArrayRef<StringRef> Candidates);

  bool isFree(StringRef Name) const;

private:
  const Preprocessor *PP;
  /// The function's own.
  const llvm::StringSet<> *Used = nullptr;
  llvm::StringSet<> Taken;
};

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_FRESHNAMES_H
