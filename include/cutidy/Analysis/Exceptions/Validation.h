//===- Validation.h - Code that does nothing but check --------------------===//

#ifndef CUTIDY_ANALYSIS_EXCEPTIONS_VALIDATION_H
#define CUTIDY_ANALYSIS_EXCEPTIONS_VALIDATION_H

#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include <memory>
#include <optional>

namespace clang::cutidy {

/// A call to a helper, which gives the helper's parameters their values.
struct HelperCall {
  const CallExpr *Site;
  const FunctionDecl *Helper;
  /// Null when the call is in the function under analysis.
  std::shared_ptr<const HelperCall> Outer;

  /// The argument or initialiser that \p D stands for, if \p D is a parameter
  /// or a local of the helper.
  const Expr *valueOf(const ValueDecl &D) const;
};

/// An expression, which may lie in a helper.
struct ScopedExpr {
  const Expr *E = nullptr;
  std::shared_ptr<const HelperCall> In;
};

/// A test, and the outcome of it that leads to an exception.
struct TestOutcome {
  ScopedExpr Condition;
  bool Outcome;
};

/// A statement or expression reduced to when it throws and what it yields.
struct Validation {
  /// It throws if all the tests of any one entry have their outcome.
  SmallVector<SmallVector<TestOutcome, 1>, 1> Rejections;
  /// What an expression is worth when it does not throw.
  ScopedExpr Value;
  /// Whether the test has to be evaluated even if nobody looks at the result.
  /// There is then only one.
  bool HasEffects = false;
};

/// Sees through macros and small helpers. Fails if \p S, which is a part of
/// \p Function, does anything other than test and throw.
std::optional<Validation>
asValidation(const Stmt &S, const FunctionDecl &Function, Exceptions &Throws);

/// Whether evaluating \p E may change anything. Unlike `HasSideEffects`, this
/// looks into the functions that it calls.
bool hasEffects(const Expr &E);

/// Whether the variable or field that \p Name names is only read there.
bool isOnlyRead(const Expr &Name, const ParentMap &Parents);

/// The check that certainly rejects the arguments of \p Site, an expression in
/// \p Function. Delegated, base and member constructors are followed.
const Stmt *findFailingCheck(const CXXConstructExpr &Site,
                             const FunctionDecl &Function, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_EXCEPTIONS_VALIDATION_H
