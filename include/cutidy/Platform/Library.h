//===- Library.h - Standard types that libcu++ also has -------------------===//

#ifndef CUTIDY_PLATFORM_LIBRARY_H
#define CUTIDY_PLATFORM_LIBRARY_H

#include "clang/AST/Decl.h"

namespace clang::cutidy {

/// A class template of `std` that has a twin of the same name in `cuda::std`.
struct LibraryType {
  llvm::StringLiteral Name;
  /// The header of the twin.
  llvm::StringLiteral Header;
  /// Whether the twin has the same alignment and order of members.
  bool HasSameLayout;
  /// The free functions and tag objects that go with it, each between spaces.
  llvm::StringLiteral Companions;
};

/// The row for a template of `std`, or for a specialisation of one.
const LibraryType *libraryTypeOf(const NamedDecl *D);

/// The row for \p T itself or for what it refers to. It may be dependent.
const LibraryType *libraryTypeOf(QualType T);

/// The type that \p D, a member of `std` such as `make_pair` or `nullopt`,
/// exists for. Its twin is in the same header as that of the type.
const LibraryType *companionOwner(const NamedDecl &D);

/// The header with the twin of the function \p D of `std`, when it takes or
/// returns a \p Type. Empty if it has no twin.
StringRef companionHeader(const NamedDecl &D, const LibraryType &Type);

/// The type whose twin would serve instead of \p D: it is a member, an operator
/// or a companion of that type.
const LibraryType *libraryTypeServedBy(const ValueDecl &D);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_LIBRARY_H
