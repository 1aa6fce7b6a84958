//===- Meaning.h - What the compiler has made of the text -----------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_MEANING_H
#define CUTIDY_ANALYSIS_INDEX_MEANING_H

#include "cutidy/Analysis/Analyses.h"
#include <vector>

namespace clang::cutidy {

/// One thing that the token at `At` means, in one instantiation or expansion.
struct Fact {
  enum Kind : uint8_t {
    /// What a name, an operator or a construction refers to.
    Binds,
    /// The type of a number.
    Type,
    /// The value of a constant that depends on types, such as a trait.
    Value,
    /// A size, or the places of the members of what a cast overlays.
    Layout,
  };

  /// Where the token is spelled.
  SourceLocation At;
  Kind What;
  /// Tells apart the facts of one kind at one token.
  uint8_t Role;
  uint64_t Hash;
  /// For what binds to the user's code, where that is declared.
  SourceLocation Target = {};
};

/// The facts of all the user's code. An edit must keep those of the text that
/// it leaves standing.
std::vector<Fact> factsOf(Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_MEANING_H
