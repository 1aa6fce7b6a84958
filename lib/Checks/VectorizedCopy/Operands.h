//===- Operands.h - What the types of a call's operands allow -------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_OPERANDS_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_OPERANDS_H

#include "AlgorithmCall.h"
#include "LoopWriter.h"

namespace clang::cutidy::vectorized_copy {

/// Which types a loop has to be right for.
enum class Generality {
  /// Those of the call in view. Template arguments still count as unknown.
  TheseTypes,
  /// Any, since the text is shared by calls that differ.
  AnyTypes,
};

/// The choices that do not depend on where the loop stands.
class Operands {
public:
  Operands(const AlgorithmCall &Call, Generality Level)
      : Call(Call), Level(Level) {}

  /// A request for \p Call without inputs and results.
  LoopRequest startRequest() const;

  /// The operator, member or function that the loop can write out in place of
  /// the functor \p O, whose argument is then not needed.
  std::optional<Term> writtenOut(const Operand &O, bool UsesResult) const;

  /// The input for \p O when it has the text \p Value.
  Input inputFor(const Operand &O, Term Value, Input::Use How) const;

  /// The input for \p O, one end of the range \p Range.
  Input boundOf(const Operand &O, const Term &Range, Libcudacxx &Library) const;

  /// The zero that `reduce` starts with when it reads through \p First.
  Input zeroSum(const Term &First, Libcudacxx &Library) const;

  /// The type of an index below \p Count, or "" if that has no plain name.
  std::string indexTypeFor(const Expr &Count) const;

  /// Whether \p Type is the same wherever the call's text is used.
  bool isKnown(QualType Type) const;

private:
  bool hasOnlyBuiltinValues() const;
  bool meansItsOperator(const CXXRecordDecl &Functor) const;
  std::optional<Term> memberAccess(const Operand &O) const;

  const AlgorithmCall &Call;
  Generality Level;
};

/// The expression for the result of \p Call that has the members \p Parts.
Term resultOf(const AlgorithmCall &Call, ArrayRef<Term> Parts);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_OPERANDS_H
