//===- Library.h - The standard library and its twins in libcu++ ----------===//

#ifndef CUTIDY_PLATFORM_LIBRARY_H
#define CUTIDY_PLATFORM_LIBRARY_H

#include "clang/AST/Decl.h"

namespace clang::cutidy {

/// A class template of `std` that has a twin of the same name in `cuda::std`.
struct LibraryType {
  StringRef Name;
  /// The header of the twin.
  StringRef Header;
  /// Whether the twin has the same alignment and order of members.
  bool HasSameLayout;
  /// The free functions and tag objects that go with it, for `isListed`.
  StringRef Companions;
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

/// Whether libcu++ computes the companion \p Name by another formula than the
/// host's library does.
bool roundsDifferently(StringRef Name);

/// The type whose twin would serve instead of \p D: it is a member, an operator
/// or a companion of that type.
const LibraryType *libraryTypeServedBy(const ValueDecl &D);

/// The operands for which `cuda::std::f` means what `std::f` does.
enum class TwinOperands {
  /// Any that `std::f` takes.
  Any,
  /// Numbers, pointers, arrays and callables. The two libraries have different
  /// traits and overloads for other classes.
  Builtin,
  /// Those without a `swap` of their own, for which libcu++ withdraws its.
  WithoutSwap,
};

struct LibraryFamily {
  StringRef Names;
  /// The headers that have them, the newest toolkit's first.
  StringRef Headers;
  TwinOperands Accepts;
};

/// The row for a function, or a function object, of the standard library.
const LibraryFamily *familyOf(const NamedDecl &D);

/// Whether the library's \p Function works on a thread's local memory, and
/// keeps no pointer once it has returned.
bool acceptsLocalMemory(const FunctionDecl &Function);

/// Whether \p Function is one of CUB or Thrust that may launch a kernel.
bool isParallelAlgorithm(const FunctionDecl &Function);

/// Whether the library's \p Function only shows its operands.
bool prints(const FunctionDecl &Function);

/// Whether the device has the library's \p Function, which may be null, but
/// with a result that means something else.
bool answersOtherwise(const FunctionDecl *Function);

/// Whether \p Function is a library's, and computes a number from numbers.
bool isMathFunction(const FunctionDecl &Function);

/// Whether \p Function is a library's, and known to change nothing that the
/// program can see.
bool isPureLibraryFunction(const FunctionDecl &Function);

} // namespace clang::cutidy

#endif // CUTIDY_PLATFORM_LIBRARY_H
