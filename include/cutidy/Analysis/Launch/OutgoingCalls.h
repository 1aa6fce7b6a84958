//===- OutgoingCalls.h - The sizes that go to other files -----------------===//

#ifndef CUTIDY_ANALYSIS_LAUNCH_OUTGOINGCALLS_H
#define CUTIDY_ANALYSIS_LAUNCH_OUTGOINGCALLS_H

#include "cutidy/Analysis/Symbolic/Formula.h"

namespace clang::cutidy {

/// After the name of an argument, names a result that is there only if the
/// argument is a grid's axis which grows with the input.
inline constexpr llvm::StringLiteral GrowsSuffix = "!";

/// One way in which a function that is defined elsewhere is called.
struct OutgoingCall {
  const FunctionDecl *Callee;
  SourceLocation Loc;
  /// Its results have the names of the callee's inputs. There are none where
  /// the function's address is taken.
  Formula Arguments;
};

/// The uses of the user's functions that have no body here and take a number.
std::vector<OutgoingCall> findOutgoingCalls(Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_OUTGOINGCALLS_H
