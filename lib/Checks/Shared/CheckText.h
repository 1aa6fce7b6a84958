//===- CheckText.h - A validation as source text --------------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_CHECKTEXT_H
#define CUTIDY_LIB_CHECKS_SHARED_CHECKTEXT_H

#include "cutidy/Analysis/Analyses.h"

namespace clang::cutidy {

/// Code that only tests and throws, with its macros written out.
struct CheckText {
  struct Condition {
    /// Holds when the check passes. Empty if it never does.
    std::string Accepts;
    /// Holds when it fails. Empty if it always does.
    std::string Rejects;
  };

  SmallVector<Condition, 1> Conditions;
  /// Empty for a statement.
  std::string Value;
  bool HasEffects = false;

  /// The expression that runs \p Steps and then yields the value.
  std::string asExpression(ArrayRef<std::string> Steps) const;
};

/// \p S as text that means the same where \p S stands in \p Function, and in
/// every instantiation. Fails if \p S does anything but test and throw.
///
/// A helper is best mended in its own body. Only one that takes something of
/// the host's, such as a string, is written out, and only if it tests its
/// parameters.
std::optional<CheckText> spellCheck(const Stmt &S, const FunctionDecl &Function,
                                    Analyses &Unit);

/// Whether the code \p Text has the identifier \p Name in it.
bool mentions(StringRef Text, StringRef Name);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_CHECKTEXT_H
