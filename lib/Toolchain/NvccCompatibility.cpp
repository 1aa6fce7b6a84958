//===- NvccCompatibility.cpp - Errors that only Clang has -----------------===//

#include "cutidy/Toolchain/NvccCompatibility.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticSema.h"

namespace clang::cutidy {

bool isAcceptedByNvcc(const Diagnostic &Info) {
  switch (Info.getID()) {
  // nvcc skips the constructor of a `__shared__` object, with a warning.
  case diag::err_shared_var_init:
  // nvcc ignores a `#pragma unroll` that it cannot use.
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
    return true;
  default:
    return false;
  }
}

} // namespace clang::cutidy
