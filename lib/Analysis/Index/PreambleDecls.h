//===- PreambleDecls.h - The user's code in a preamble --------------------===//

#ifndef CUTIDY_LIB_ANALYSIS_INDEX_PREAMBLEDECLS_H
#define CUTIDY_LIB_ANALYSIS_INDEX_PREAMBLEDECLS_H

#include "cutidy/Analysis/Analyses.h"
#include <vector>

namespace clang::cutidy {

/// The declarations at namespace scope that the user's headers put into a
/// precompiled preamble, as an editor has one. No others are loaded from it.
std::vector<Decl *> findUserPreambleDecls(Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_INDEX_PREAMBLEDECLS_H
