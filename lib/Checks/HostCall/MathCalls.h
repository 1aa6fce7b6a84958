//===- MathCalls.h - Math on integers and on mixed types ------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_MATHCALLS_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_MATHCALLS_H

#include "Mention.h"

namespace clang::cutidy::host_call {

/// The overloads of <cmath> for integers and for mixed types exist only on the
/// host. All they do is convert their operands to `double`; this writes those
/// conversions into the call \p M. None if it is not such a call, or if its
/// operands' types differ between instantiations.
std::optional<Fix> convertMathOperands(const Mention &M, Analyses &Unit);

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_MATHCALLS_H
