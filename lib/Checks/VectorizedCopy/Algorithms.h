//===- Algorithms.h - The algorithms that become loops --------------------===//
//
// An algorithm is a row of a table. Its code is written in a small notation
// that leaves open how the loop will walk and how its operands are spelled:
//
//   $name          a parameter, or else a local variable that gets a free name
//   @name          the element under an iterator that moves with the loop
//   $name(a, b)    a call of a functor, or what stands in for an absent one
//   $not(x)  $move(x)  $swap(a, b)  $distance(a, b)  $next(it, n)
//                  the usual operations
//   $fold(x)       folds x into $sum with $op
//
// A line that is indented further is the body of the line above it.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMS_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang::cutidy::vectorized_copy {

/// What a parameter's name means, in every row that has it.
struct Parameter {
  enum class Kind { Iterator, Count, Value, Functor, Projection };

  StringRef Name;
  Kind What;
  /// The operator that stands in for a functor which the call leaves out.
  StringRef Default = "";
};

/// Which of `std::name` and `std::ranges::name` a row describes.
enum class Family { Classic, Ranges, Both };

/// The elements that `Algorithm::Step` runs for.
enum class Walk {
  /// From `first`, up to `last` or for `n` elements.
  All,
  /// The same without the first one.
  Rest,
  /// `Step` runs once, and has its own loop.
  Custom,
};

struct Algorithm {
  StringRef Name;
  /// Tells the rows of one name apart, in the name of their function.
  StringRef Overload = "";
  Family In = Family::Both;
  /// In order. `name?` may be left out.
  /// Projections belong to the ranges form alone, where one range may also
  /// stand for `first last`.
  StringRef Parameters;
  Walk Over = Walk::All;
  /// A variable that outlives the loop, as "type $name = value".
  StringRef State = "";
  /// The loop ends early when this is false.
  StringRef While = "";
  StringRef Step = "";
  /// A whole loop that is faster, for plain numbers behind pointers. nvcc does
  /// not keep an element in a register if the loop holds only its address.
  StringRef OnNumbers = "";
  StringRef Result = "";
  /// The ranges form's result where it differs, one word for each member.
  StringRef RangesResult = "";

  /// Whether the code holds \p Placeholder, such as "@out".
  bool mentions(StringRef Placeholder) const;
};

/// The rows for the standard library's algorithms.
ArrayRef<Algorithm> standardAlgorithms();

/// The rows for `cudaMemcpy` and `cudaMemset` on whole elements.
const Algorithm &typedMemcpy();
const Algorithm &typedMemset();

const Parameter &parameterNamed(StringRef Name);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMS_H
