//===- Extent.h - A number of elements, and how to write it ---------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_EXTENT_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_EXTENT_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Syntax/Nodes.h"
#include <optional>
#include <string>

namespace clang::cutidy::array_literal {

/// A constant that keeps the user's names for it, so that a rewritten type
/// still says `kTaps` and is right in every instantiation of a template.
class Extent {
public:
  Extent(uint64_t Value = 0) : Value(Value), Text(std::to_string(Value)) {}

  /// None if \p E, in the function \p In, is not a constant count.
  static std::optional<Extent> of(const Expr &E, const FunctionDecl &In);

  /// The length of \p List, in the function \p In, which may expand a pack.
  static Extent ofList(const InitListExpr &List, const FunctionDecl &In);

  /// A \p Value that is computed from \p Inputs, and can only be a number.
  static Extent derived(uint64_t Value, ArrayRef<const Expr *> Inputs,
                        const FunctionDecl &In);

  uint64_t value() const { return Value; }
  /// Whether the user wrote a plain number.
  bool isLiteral() const { return Sources.empty() && !MayVary; }

  /// The text for a template argument at \p Loc in \p Scope. None if that would
  /// fix a number which another instantiation or another build may change.
  std::optional<std::string> spell(const DeclContext &Scope, SourceLocation Loc,
                                   Analyses &Unit) const;

  Extent dividedBy(uint64_t Divisor) const;
  /// This extent, for use where it is only equal to or above \p Other by value.
  Extent standingFor(const Extent &Other) const;

  friend Extent operator+(const Extent &A, const Extent &B);
  friend Extent operator*(const Extent &A, const Extent &B);

private:
  static Extent combine(const Extent &A, StringRef Operator, const Extent &B,
                        uint64_t Value);

  uint64_t Value;
  /// Empty if there is none.
  std::string Text;
  SmallVector<Occurrence, 1> Sources;
  /// The expressions whose values count, though `Text` does not name them.
  SmallVector<const Expr *, 1> Fixed;
  bool IsCompound = false;
  /// Whether another instantiation may have another value.
  bool MayVary = false;
};

/// Whether \p Scope is, or is inside, an instantiation of a template.
bool isInstantiated(const DeclContext &Scope);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_EXTENT_H
