//===- Mutation.h - Whether a variable keeps its value --------------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_MUTATION_H
#define CUTIDY_ANALYSIS_FLOW_MUTATION_H

#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy {

/// Whether \p Use can do nothing to its variable but read it.
bool onlyReads(const Reference &Use, const UserCode &Code);

/// Whether nothing in this file changes \p Variable after its initialisation.
bool isNeverModified(const VarDecl &Variable, const UserCode &Code);

/// The variable that \p E names, ignoring parentheses and implicit nodes.
const VarDecl *variableOf(const Expr &E);

/// Whether a header declares \p D, so that other files may use it.
bool isDeclaredInHeader(const Decl &D);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_MUTATION_H
