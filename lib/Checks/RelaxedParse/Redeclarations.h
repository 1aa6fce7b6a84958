//===- Redeclarations.h - One execution space for a function --------------===//

#ifndef CUTIDY_LIB_CHECKS_RELAXEDPARSE_REDECLARATIONS_H
#define CUTIDY_LIB_CHECKS_RELAXEDPARSE_REDECLARATIONS_H

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace clang::cutidy {

/// For nvcc, an annotation on one declaration of a function holds for all, and
/// one on a template holds for its specialisations. Clang would see overloads
/// or a mismatch, so this copies the annotations across.
///
/// Returns the earlier declaration that \p New repeats, if any.
FunctionDecl *inheritExecutionSpace(FunctionDecl &New, bool HasBody, Sema &S);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_RELAXEDPARSE_REDECLARATIONS_H
