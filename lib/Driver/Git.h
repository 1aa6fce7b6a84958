//===- Git.h - What git knows about a tree --------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_GIT_H
#define CUTIDY_LIB_DRIVER_GIT_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::cutidy {

/// The top of the checkout that holds \p Path, or "".
std::string findCheckout(StringRef Path);

/// Adds the files and folders below \p Dir that git ignores. If it ignores
/// \p Dir itself, which the user asked for all the same, there are none.
void addIgnoredPaths(StringRef Dir, llvm::StringSet<> &Ignored);

/// Adds the files of \p Checkout that differ from \p Revision, with those that
/// were deleted and those that git does not track yet.
llvm::Error addChangedFiles(StringRef Checkout, StringRef Revision,
                            llvm::StringSet<> &Changed);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_GIT_H
