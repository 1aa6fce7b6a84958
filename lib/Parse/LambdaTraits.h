//===- LambdaTraits.h - nvcc's traits for extended lambdas ----------------===//

#ifndef CUTIDY_LIB_PARSE_LAMBDATRAITS_H
#define CUTIDY_LIB_PARSE_LAMBDATRAITS_H

#include "clang/Sema/Sema.h"

namespace clang::cutidy {

/// Fills in each instance of `__cutidy_lambda`, through which lib/Headers
/// defines `__nv_is_extended_device_lambda_closure_type` and its kin. The
/// language has no way to ask for a lambda's annotations.
void answerLambdaTraits(Sema &S);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_PARSE_LAMBDATRAITS_H
