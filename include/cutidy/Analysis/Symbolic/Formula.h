//===- Formula.h - Terms that outlive their parse -------------------------===//

#ifndef CUTIDY_ANALYSIS_SYMBOLIC_FORMULA_H
#define CUTIDY_ANALYSIS_SYMBOLIC_FORMULA_H

#include "cutidy/Analysis/Index/OtherParses.h"
#include "cutidy/Analysis/Symbolic/Scenario.h"
#include <map>

namespace clang::cutidy {

/// Ranges by the name of an input: "2" for the third parameter, and "2.x" for
/// a member of that.
using InputRanges = std::map<std::string, Interval>;

/// Values as a function computes them from its parameters, with the conditions
/// under which it does. It refers to no AST.
class Formula {
public:
  struct Node {
    /// A number, an operation, a selection, or else unknown.
    Term::Kind What;
    Operator Op;
    NumberType Type;
    double Value;
    /// Indices of earlier nodes.
    std::vector<uint64_t> Operands;
    /// For an unknown node, the input that it is, if any.
    std::string Input;
  };

  /// What is too large to keep becomes unknown.
  static Formula of(const std::map<std::string, const Term *> &Values,
                    const Path *Conditions);

  /// The ranges of the results in each case that \p Inputs allow.
  const std::vector<InputRanges> &evaluate(const InputRanges &Inputs) const;

  /// Whether it can be evaluated, as one from a damaged file may not.
  bool isWellFormed() const;

  /// The function whose parameters are the inputs, or 0 if there is no input.
  Symbol Function = 0;
  std::string FunctionName;
  std::vector<Node> Nodes;
  std::vector<uint64_t> Conditions;
  std::map<std::string, uint64_t> Results;

private:
  std::vector<InputRanges> compute(const InputRanges &Inputs) const;

  /// Every launch in a function asks about the same calls of it, in each round
  /// of a review. Copies share this.
  std::shared_ptr<std::map<InputRanges, std::vector<InputRanges>>> Evaluated =
      std::make_shared<decltype(Evaluated)::element_type>();
};

/// The function that other files could call, if \p Value is computed from its
/// parameters and from nothing else that is unknown.
const FunctionDecl *functionBehind(const Term &Value);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_SYMBOLIC_FORMULA_H
