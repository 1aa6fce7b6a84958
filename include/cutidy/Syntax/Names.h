//===- Names.h - Recognising and naming declarations ----------------------===//

#ifndef CUTIDY_SYNTAX_NAMES_H
#define CUTIDY_SYNTAX_NAMES_H

#include "clang/AST/Decl.h"
#include "clang/AST/TypeLoc.h"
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

/// Whether \p D is written outside system headers and the toolkit. For a
/// template instantiation, that is where its pattern is written.
bool isUserCode(const Decl &D);

/// The identifier of \p D, or "" if it has none.
StringRef nameOf(const Decl *D);

/// The word by which text refers to \p D. For a constructor or an operator,
/// that is the name of its class.
StringRef wordFor(const NamedDecl &D);

/// Whether \p Name is among the words of \p List. A word that ends in `*`
/// stands for all names that begin with it.
bool isListed(StringRef Name, StringRef List);

/// The definition of \p Function if it is in view, or else its first
/// declaration.
const FunctionDecl &definitionOf(const FunctionDecl &Function);

/// The function whose text \p Function was made from: its template, or itself.
const FunctionDecl &patternOf(const FunctionDecl &Function);

/// The function that the lambda or local class of \p Function is defined in.
const FunctionDecl *enclosingFunction(const FunctionDecl &Function);

/// The outermost function that \p D is, or is declared in. May be null.
const FunctionDecl *outermostFunction(const Decl &D);

/// The variable that \p E names, through parentheses, conversions and copies.
const VarDecl *variableOf(const Expr *E);

/// The class that \p Type is or refers to, or null.
const CXXRecordDecl *classOf(QualType Type);

/// Whether \p Type stands for a template's parameter, and so may be another
/// type in another instantiation.
bool isTemplateParameter(QualType Type);

/// \p Written without qualifiers and references.
TypeLoc coreOf(TypeLoc Written);

/// Whether the template of \p Function has an explicit instantiation or
/// specialisation, which spells the parameters once more.
bool hasExplicitInstance(const FunctionDecl &Function);

/// The identifier \p Name, if the file or one of its headers has it. Those of a
/// precompiled header are not in Clang's table until someone asks.
const IdentifierInfo *findIdentifier(StringRef Name,
                                     const IdentifierTable &Table);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_NAMES_H
