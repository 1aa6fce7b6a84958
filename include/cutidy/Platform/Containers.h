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

/// Whether \p Type is a class that a library calls an iterator.
bool isIterator(QualType Type);

/// What \p Type points to, iterates over or contains; or else itself.
QualType elementOf(QualType Type);

/// Whether \p T stands in for a reference to an element.
bool isProxy(QualType T);

/// Whether \p Class, which may be null, is a container, or one of its
/// iterators, allocators or proxies.
bool isContainerMachinery(const CXXRecordDecl *Class);

/// Whether \p Function belongs to such a class.
bool isContainerMachinery(const FunctionDecl &Function);

/// Whether \p Class is `unique_ptr` or `shared_ptr`, or a base of theirs.
bool isSmartPointer(const CXXRecordDecl *Class);

/// Whether \p Class offers its elements, as a container or a tensor does.
bool holdsData(const CXXRecordDecl *Class);

/// What \p Function makes, if it is `std::make_unique` or `std::make_shared`.
/// Otherwise null.
QualType typeMadeBy(const FunctionDecl &Function);

/// The constructor that such a function calls, if only one of a class of the
/// user's takes its arguments as they are, or as numbers. Otherwise null.
const CXXConstructorDecl *constructorCalledBy(const FunctionDecl &Factory);

/// Whether \p Class is a pointer or a reference of Thrust's, which holds just
/// an address.
bool isThrustHandle(const CXXRecordDecl *Class);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_CONTAINERS_H
