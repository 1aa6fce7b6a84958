//===- Loops.h - Loops, their counters and jumps --------------------------===//

#ifndef CUTIDY_SYNTAX_LOOPS_H
#define CUTIDY_SYNTAX_LOOPS_H

#include "clang/AST/Expr.h"

namespace clang::cutidy {

/// A loop of any kind. All parts are null for another statement.
struct LoopParts {
  explicit LoopParts(const Stmt &Loop);

  SmallVector<const Stmt *, 4> Setup;
  /// Runs before each test of the condition.
  const Stmt *Head = nullptr;
  const Expr *Condition = nullptr;
  /// Declares the variable of a range-based `for`.
  const Stmt *Element = nullptr;
  const Stmt *Body = nullptr;
  const Expr *Increment = nullptr;
  /// The condition of a `do`.
  const Expr *FinalCondition = nullptr;
};

bool isLoop(const Stmt *S);

/// Whether \p S is the `do ... while (0)` in which a macro wraps its body.
bool runsOnce(const Stmt &S);

/// What the loop, `if` or `switch` \p S tests, or null.
const Expr *conditionOf(const Stmt &S);

/// `++i`, `i -= by`, `i = i + by` and their like.
struct CounterStep {
  const VarDecl *Counter;
  /// Null for 1.
  const Expr *By;
  bool Subtracts;
};

std::optional<CounterStep> counterStepOf(const Stmt *S);

/// The ways in which control may leave or enter a statement, other than at its
/// ends and by an exception.
struct Exits {
  bool Breaks = false;
  bool Continues = false;
  /// By a `return` or a `goto`.
  bool Leaves = false;
  bool HasLabel = false;

  bool any() const { return Breaks || Continues || Leaves || HasLabel; }
};

Exits exitsOf(const Stmt *S);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_LOOPS_H
