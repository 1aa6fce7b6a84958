//===- LoopWriter.h - Lays out the loop of one algorithm ------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPWRITER_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPWRITER_H

#include "Algorithms.h"
#include "Notation.h"

namespace clang::cutidy::vectorized_copy {

/// The text that a loop has for one parameter.
struct Input {
  enum class Use {
    /// It may be repeated.
    Freely,
    /// It has to be evaluated exactly once.
    Once,
    /// It is a variable that belongs to the loop.
    AsVariable,
  };

  StringRef Name;
  Term Value;
  Use How = Use::Freely;
  bool IsChanged = false;
  /// What to write before the name of a variable for it.
  std::string Type = "auto ";
  /// The array that this is the beginning of, if a subscript may apply to that.
  std::string Array = "";
};

struct LoopRequest {
  const Algorithm *Row;
  Liberties Allowed = {};
  /// In the order of evaluation. An `n` beside `last` is the distance to it.
  SmallVector<Input> Inputs = {};
  /// A type that can count up to `n`.
  std::string IndexType = "";
  /// What `first` and `last` span as a whole, if a range-for may walk that.
  std::optional<Term> Container = std::nullopt;
  /// The parts of the result that are needed, in the table's notation.
  SmallVector<StringRef> Results = {};
  /// A variable of the user's to compute the only result in. Without a type, it
  /// gets the type of the result.
  std::string ResultName = "";
  std::string ResultType = "";
};

struct Loop {
  Snippet Code;
  /// One for each of `LoopRequest::Results`.
  SmallVector<Term> Results;
  /// Whether `Code` leaves names in its scope.
  bool Declares = false;
  /// Whether it declares `LoopRequest::ResultName`.
  bool DeclaresResult = false;
};

/// Writes the plainest loop for \p Request. Variables that outlive the loop use
/// up their names in \p Names.
Loop writeLoop(const LoopRequest &Request, FreshNames &Names,
               Libcudacxx &Library);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_LOOPWRITER_H
