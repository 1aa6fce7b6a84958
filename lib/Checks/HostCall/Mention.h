//===- Mention.h - A function's name where it is used ---------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_MENTION_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_MENTION_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::host_call {

struct Mention {
  const DeclRefExpr *Name;
  /// Null if the function is not called here.
  const CallExpr *Call;

  const FunctionDecl &function() const {
    return *cast<FunctionDecl>(Name->getDecl());
  }

  /// The mentions, on host and device, that are spelled by the same token.
  SmallVector<Mention, 1> sameText(Analyses &Unit) const;
};

/// Puts \p Before and \p After around the spelling of \p Tokens.
void surround(Fix &F, SourceRange Tokens, const Twine &Before,
              const Twine &After);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_MENTION_H
