//===- LibraryTable.h - Standard functions that libcu++ has too -----------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_LIBRARYTABLE_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_LIBRARYTABLE_H

#include "cutidy/Analysis/Analyses.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy::host_call {

/// The operands for which `cuda::std::f` means what `std::f` does.
enum class Operands {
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
  Operands Accepts;
};

/// The row for a function of the standard library, if it has one.
const LibraryFamily *familyOf(const FunctionDecl &Function);

/// What libcu++ offers differs from one toolkit to the next. Its headers are
/// the only record of that, so they are read.
class InstalledLibrary {
public:
  explicit InstalledLibrary(Analyses &Unit) : PP(Unit.getPreprocessor()) {}

  /// The header that declares `cuda::std::Name`, or "" if none does.
  StringRef headerFor(StringRef Name, const LibraryFamily &Family);
  bool declares(StringRef Header, StringRef Name, StringRef Area);

private:
  StringRef contents(StringRef Header);

  Preprocessor &PP;
  llvm::StringMap<StringRef> Answers;
  llvm::StringMap<std::string> Contents;
};

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_LIBRARYTABLE_H
