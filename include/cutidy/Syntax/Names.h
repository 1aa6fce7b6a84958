//===- Names.h - Recognising and naming declarations ----------------------===//

#ifndef CUTIDY_SYNTAX_NAMES_H
#define CUTIDY_SYNTAX_NAMES_H

#include "clang/AST/Decl.h"
#include <string>

namespace clang::cutidy {

/// Whether \p D is a member of the namespace \p Path, such as "std",
/// "std::ranges" or "cuda::std", counted from the global namespace. Inline
/// namespaces are skipped, and "" is the global namespace itself.
bool isInNamespace(const Decl &D, StringRef Path);

/// Whether \p D is \p QualifiedName, such as "std::vector" or "cudaMemcpy".
bool isNamed(const Decl *D, StringRef QualifiedName);

/// The name of the outermost namespace around \p D, or "" if there is none.
StringRef outermostNamespace(const Decl &D);

/// Whether \p D is anywhere inside the host's C++ standard library.
bool isInHostStandardLibrary(const Decl &D);

/// \p D as a message names it: quoted and qualified, without template
/// arguments or inline namespaces. A lambda's call operator is "a lambda".
std::string quotedName(const NamedDecl &D);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_NAMES_H
