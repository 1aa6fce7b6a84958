//===- Rejections.h - What is left of a file that has errors --------------===//

#ifndef CUTIDY_PARSE_REJECTIONS_H
#define CUTIDY_PARSE_REJECTIONS_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/Sema/Sema.h"

namespace clang::cutidy {

/// One of Clang's errors, and where in the program it struck.
struct Rejection {
  /// \p S is null before the parse has begun.
  Rejection(const Diagnostic &Info, const Sema *S);

  unsigned ID;
  std::string Message;
  SourceLocation Loc;
  /// `Loc`, or for an error in a library the user's line that led there.
  SourceLocation Origin;
  /// The function whose body Clang was reading, if any.
  const FunctionDecl *In = nullptr;
};

/// Where the definition of \p Function stands in its file.
CharSourceRange textOf(const FunctionDecl &Function);

/// Clang leaves out or garbles a statement that it rejects, so nothing may be
/// concluded about the function that holds it.
struct Damage {
  Damage(ArrayRef<Rejection> Errors, Analyses &Unit);

  struct Place {
    const Rejection *Error;
    /// Null for an error that is in no function.
    const FunctionDecl *Function;
  };
  /// The first error of each function that is used, or could be.
  std::vector<Place> Skipped;

  /// The user's functions that neither reach a skipped one nor may be reached
  /// from one. An error that is in no function leaves none.
  std::vector<const FunctionDecl *> Independent;
};

} // namespace clang::cutidy

#endif // CUTIDY_PARSE_REJECTIONS_H
