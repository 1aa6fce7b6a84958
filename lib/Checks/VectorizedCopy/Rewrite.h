//===- Rewrite.h - The ways to replace a call -----------------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_REWRITE_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_REWRITE_H

#include "Helpers.h"
#include "Operands.h"
#include "Placement.h"

namespace clang::cutidy::vectorized_copy {

/// Replaces \p Call by statements at \p Place. The variables that they leave in
/// scope are named from \p Names.
void rewriteAsStatements(Fix &F, const AlgorithmCall &Call,
                         const Placement &Place, Generality Level,
                         FreshNames &Names, Analyses &Unit);

/// Replaces the algorithm's name in \p Call by a lambda. The arguments stay
/// where they are, so this is right in any context. Returns the lambda.
std::string rewriteAsLambda(Fix &F, const AlgorithmCall &Call, Generality Level,
                            Analyses &Unit);

/// The characters that produce \p Tokens, in a file or in a macro's body.
std::optional<CharSourceRange> editableRange(const SourceText &Source,
                                             SourceRange Tokens);

/// Whether the name and the parentheses of \p Call are in a file as they stand.
/// Otherwise a macro makes the call, and may do so again with other operands.
bool isWrittenOut(const SourceText &Source, const CallExpr &Call);

/// Removes the argument \p Arg of \p Call, with its comma.
void removeArgument(Fix &F, const CallExpr &Call, const Expr &Arg);

/// libcu++ as code at \p User has to name it.
Libcudacxx libraryAt(SourceLocation User, Analyses &Unit);

/// Includes the headers of \p Library in the file of \p User.
void includeHeaders(Fix &F, SourceLocation User, const Libcudacxx &Library,
                    Analyses &Unit);

/// The helpers to replace along with \p Call, outside its arguments: an
/// iterator that it returns will meet others, which must have the same type.
void respellRelatedHelpers(Fix &F, const AlgorithmCall &Call,
                           Libcudacxx &Library, Analyses &Unit);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_REWRITE_H
