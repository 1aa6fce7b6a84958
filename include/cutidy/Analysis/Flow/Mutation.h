//===- Mutation.h - What may change a variable ----------------------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_MUTATION_H
#define CUTIDY_ANALYSIS_FLOW_MUTATION_H

#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy {

/// What one mention of a variable or a field does to it, or to a part of it.
enum class Mutation {
  Reads,
  Writes,
  /// Anything else. The variable may then change at any later time.
  Escapes,
};

Mutation mutationAt(Occurrence Name, const UserCode &Code);

inline bool onlyReads(Occurrence Name, const UserCode &Code) {
  return mutationAt(Name, Code) == Mutation::Reads;
}

/// How many mentions of \p Variable in this file do more than read it.
size_t countChanges(const ValueDecl &Variable, const UserCode &Code);

/// Whether nothing in this file changes \p Variable after its initialisation.
bool isNeverModified(const ValueDecl &Variable, const UserCode &Code);

/// Whether \p Name names a local that is not mentioned again in its lifetime.
/// A pointer or a reference to it may still be used.
bool isLastUse(Occurrence Name, const UserCode &Code);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_MUTATION_H
