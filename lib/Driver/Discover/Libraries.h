//===- Libraries.h - The folders that hold libraries ----------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_LIBRARIES_H
#define CUTIDY_LIB_DRIVER_DISCOVER_LIBRARIES_H

#include "Ownership.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy {

/// A library is large, and not the user's to edit, however a command names it.
class Libraries {
public:
  explicit Libraries(Ownership &Owner) : Owner(Owner) {}

  /// Turns `-I` into `-isystem` for each library in \p Command, which is
  /// Clang's. Only system headers are precompiled and passed over.
  void markIn(tooling::CompileCommand &Command);

private:
  bool isLibrary(StringRef Dir);

  Ownership &Owner;
  llvm::StringMap<bool> Answers;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_LIBRARIES_H
