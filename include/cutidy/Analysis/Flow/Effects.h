//===- Effects.h - Whether code may be repeated, dropped or moved ---------===//

#ifndef CUTIDY_ANALYSIS_FLOW_EFFECTS_H
#define CUTIDY_ANALYSIS_FLOW_EFFECTS_H

#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy {

/// Whether evaluating \p E may change anything, so that it can be neither
/// repeated nor dropped. Calls are followed. One whose body is not in view has
/// effects, and so have too many.
bool hasEffects(const Expr &E);
/// The same for a call of \p Function, which may be null.
bool hasEffects(const FunctionDecl *Function);

/// Whether \p Target is a variable of one call of a function, or a part of one.
bool isLocal(const Expr &Target);

/// Whether \p S itself assigns to, increments or decrements anything else.
bool storesBeyondLocals(const Stmt &S);

/// Whether \p Value has no effects, and reads only constants and such locals as
/// no pointer, reference or lambda can change. It may then be evaluated at any
/// time in a stretch of code that assigns to no local by name.
bool isInvariant(const Expr &Value, const UserCode &Code);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_EFFECTS_H
