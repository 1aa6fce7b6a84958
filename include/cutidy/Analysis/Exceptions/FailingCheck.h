//===- FailingCheck.h - Constructions that are sure to throw --------------===//

#ifndef CUTIDY_ANALYSIS_EXCEPTIONS_FAILINGCHECK_H
#define CUTIDY_ANALYSIS_EXCEPTIONS_FAILINGCHECK_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// Whether a check is certain to reject the arguments of \p Site. Other
/// constructors and throwing helpers are followed.
bool alwaysFails(const CXXConstructExpr &Site, Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_EXCEPTIONS_FAILINGCHECK_H
