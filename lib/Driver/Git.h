//===- Git.h - What git knows about a tree --------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_GIT_H
#define CUTIDY_LIB_DRIVER_GIT_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace clang::cutidy {

/// The top of the checkout that holds \p Path, or "".
std::string findCheckout(StringRef Path);

/// Asks git once about each checkout, a submodule being one of its own.
class IgnoredPaths {
public:
  /// Whether git ignores \p Path, and not the folder that holds it.
  Expected<bool> contains(StringRef Path);

private:
  struct Answer {
    llvm::StringSet<> Paths;
    std::string Problem;
  };

  llvm::StringMap<Answer> ByCheckout;
  llvm::StringMap<std::string> CheckoutOfFolder;
};

struct GitChanges {
  /// The tracked paths that differ, with those that were deleted. A submodule
  /// is listed as its folder.
  llvm::StringSet<> Tracked;
  llvm::StringSet<> Untracked;
};

/// Adds how \p Checkout differs from \p Revision.
llvm::Error addChanges(StringRef Checkout, StringRef Revision,
                       GitChanges &Changes);

/// The text of \p File in the last commit, if git has it.
std::optional<std::string> committedText(StringRef File);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_GIT_H
