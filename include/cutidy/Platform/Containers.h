//===- Containers.h - The containers of the libraries ---------------------===//

#ifndef CUTIDY_PLATFORM_CONTAINERS_H
#define CUTIDY_PLATFORM_CONTAINERS_H

#include "clang/AST/DeclCXX.h"

namespace clang::cutidy {

enum class ContainerKind {
  None,
  /// `std::array`, or that of libcu++.
  Array,
  InplaceVector,
  InitializerList,
  Span,
  // These allocate, which they can do only on the host.
  Vector,
  Valarray,
  ThrustVector,
};

/// For a class or a class template, which may be null.
ContainerKind containerKindOf(const Decl *D);

inline bool isHostContainer(const Decl *D) {
  return containerKindOf(D) >= ContainerKind::Vector;
}

/// The length of a built-in array, or of an `Array`.
std::optional<uint64_t> arrayLengthOf(QualType Type);

/// Whether \p T stands in for a reference to an element.
bool isProxy(QualType T);

/// Whether \p Class, which may be null, is a container, or one of its
/// iterators, allocators or proxies.
bool isContainerMachinery(const CXXRecordDecl *Class);

/// Whether \p Function belongs to such a class.
bool isContainerMachinery(const FunctionDecl &Function);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_CONTAINERS_H
