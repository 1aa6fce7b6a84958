//===- RemovedApi.h - What the toolkit no longer has ----------------------===//

#ifndef CUTIDY_PLATFORM_REMOVEDAPI_H
#define CUTIDY_PLATFORM_REMOVEDAPI_H

#include "clang/AST/Decl.h"
#include <optional>
#include <string>

namespace clang::cutidy {

/// Holds the rows of lib/Headers/__cutidy_removed.h.
inline constexpr llvm::StringLiteral RemovedNamespace = "__cutidy_removed";

/// One of those rows.
struct Removal {
  /// What has become of it, and so what `Text` is.
  enum Kind {
    /// Its successor, in which `$0` is the first template argument.
    Replaced,
    /// The index of a new parameter, for which a null pointer will do.
    Widened,
    /// The index of a device's number, which is now a `cudaMemLocation`.
    Located,
    /// The attribute that has the value of this field.
    Queried,
    /// The type of the object that takes the place of such a reference.
    Reference,
    /// Nothing: it reads a texture reference.
    Fetch,
    /// Nothing: the binding of an object has a friend of this name.
    Bind,
    /// Advice.
    Lost,
  };

  /// As code writes it, such as "cub::Sum".
  std::string Name;
  StringRef Version;
  Kind How;
  StringRef Text;
  /// What the successor needs, or "".
  StringRef Header;
};

/// The row of \p D, which may be null, or of its template.
std::optional<Removal> removalOf(const NamedDecl *D);

/// Whether \p Function is the toolkit's shuffle or vote without a mask.
bool lacksMask(const FunctionDecl &Function);

struct RemovedHeader {
  StringRef Name, Version;
  /// "" if every CUDA file has what is left of it.
  StringRef Successor = "";
  /// The library that went with it, or "".
  StringRef Library = "";
};

/// The row for `#include <Name>`, or null.
const RemovedHeader *removedHeader(StringRef Name);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_REMOVEDAPI_H
