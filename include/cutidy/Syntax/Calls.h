//===- Calls.h - The parts of a call, however it is written ---------------===//

#ifndef CUTIDY_SYNTAX_CALLS_H
#define CUTIDY_SYNTAX_CALLS_H

#include "clang/AST/Expr.h"

namespace clang::cutidy {

/// A call of a function, a method, an operator or a constructor.
struct CallParts {
  /// Null for a call through a pointer.
  const FunctionDecl *Callee = nullptr;
  /// What a method is called on, or null.
  const Expr *Object = nullptr;
  /// One for each parameter, and then those for an ellipsis.
  ArrayRef<const Expr *> Arguments;

  /// The parameter that \p Operand initialises, or -1 if it is no argument.
  int indexOf(const Expr &Operand) const;
};

/// All parts are empty if \p S is no call.
CallParts partsOf(const Stmt &S);

inline const FunctionDecl *calleeOf(const Stmt &S) { return partsOf(S).Callee; }

/// The name that \p Call calls: a function, or an object like `ranges::copy`.
const DeclRefExpr *calleeName(const CallExpr &Call);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_CALLS_H
