//===- Spellings.h - Code that stands for several uses at once ------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_SPELLINGS_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_SPELLINGS_H

#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Fix.h"

namespace clang::cutidy::host_call {

/// A function's name where it is used.
struct Mention {
  const DeclRefExpr *Name;
  /// Null if the function is not called here.
  const CallExpr *Call;

  const FunctionDecl &function() const {
    return *cast<FunctionDecl>(Name->getDecl());
  }
};

/// A name in a template or a macro means one function for each instantiation
/// or expansion, and an edit to it has to suit them all.
class Spellings {
public:
  explicit Spellings(Analyses &Unit);

  /// The mentions, on host and device, that are spelled by the token of
  /// \p Name. None if that token has only this one.
  ArrayRef<Mention> sharing(const DeclRefExpr &Name) const;

private:
  const SourceManager &SM;
  llvm::DenseMap<SourceLocation, SmallVector<Mention, 1>> Mentions;
};

/// The characters that spell \p Tokens, in a file's code or in a macro's body.
/// \p F is refused if there are none.
CharSourceRange spelledRange(Fix &F, SourceRange Tokens);

/// Puts \p Before and \p After around the spelling of \p Tokens.
void surround(Fix &F, SourceRange Tokens, const Twine &Before,
              const Twine &After);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_SPELLINGS_H
