//===- Scenario.h - The ranges of terms on one path -----------------------===//

#ifndef CUTIDY_ANALYSIS_SYMBOLIC_SCENARIO_H
#define CUTIDY_ANALYSIS_SYMBOLIC_SCENARIO_H

#include "cutidy/Analysis/Symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace clang::cutidy {

/// A set of assumptions about a run of the program, and what follows from them.
class Scenario {
public:
  struct Assumption {
    const Term *Condition;
    bool Holds;
  };

  /// Each of these returns false if the scenario has become impossible.
  bool assume(const Term *Condition, bool Holds);
  bool assume(const Path *Conditions);
  bool pin(const Term *T, double Value);
  bool narrow(const Term *T, Interval Range);

  Interval range(const Term *T) const;

  /// The assumptions that did not follow from the earlier ones.
  ArrayRef<Assumption> assumptions() const { return Assumptions; }

  /// Whether a branch had to be chosen to get from `split` to this scenario.
  bool isOneOfSeveral() const { return Choices != 0; }

  /// The cases of this scenario, by the branches that \p Values depend on.
  /// There is a limit to their number, but together they are exhaustive.
  std::vector<Scenario> split(ArrayRef<const Term *> Values) const;

  /// `forEachTerm`, without the branches that this scenario rules out.
  void forEachLiveTerm(ArrayRef<const Term *> Roots,
                       llvm::function_ref<void(const Term &)> Visit) const;

private:
  Interval compute(const Term &T) const;
  bool require(const Term *Condition, bool Holds);
  bool requireOrder(const Term *Low, const Term *High, bool IsStrict);
  bool requireUnequal(const Term *T, Interval Other);
  bool recheck();

  SmallVector<Assumption> Assumptions;
  /// By plain term.
  llvm::DenseMap<const Term *, Interval> Facts{};
  mutable llvm::DenseMap<const Term *, Interval> Cache{};
  unsigned Choices = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_SYMBOLIC_SCENARIO_H
