//===- NvccCompatibility.cpp - Errors that only Clang has -----------------===//

#include "cutidy/Toolchain/NvccCompatibility.h"
#include "clang/AST/Type.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {

/// The system header that \p Info is in, or nothing.
static StringRef systemHeaderOf(const Diagnostic &Info) {
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return "";
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Loc = SM.getExpansionLoc(Info.getLocation());
  return SM.isInSystemHeader(Loc) ? SM.getFilename(Loc) : "";
}

/// Whether \p Info is at the second of `"r"(a) "l"(b)`, with no comma between.
/// The parser's errors do not say what it was parsing.
static bool isAtUnseparatedAsmOperand(const Diagnostic &Info) {
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return false;
  const SourceManager &SM = Info.getSourceManager();
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Info.getLocation());
  StringRef Text = SM.getBufferData(File);
  return Text.take_front(Offset).rtrim().ends_with(")") &&
         llvm::Regex(R"(^"[=+]?[a-zA-Z]" *\()").match(Text.substr(Offset, 16));
}

/// The error names the operator and both types; that of a braced list is void.
static bool isAssignmentOfBraces(const Diagnostic &Info) {
  const auto TypeAt = [&](unsigned Index) {
    return QualType::getFromOpaquePtr(
        reinterpret_cast<void *>(Info.getRawArg(Index)));
  };
  return Info.getNumArgs() == 3 &&
         Info.getArgKind(2) == DiagnosticsEngine::ak_qualtype &&
         TypeAt(2)->isVoidType();
}

bool isAcceptedByNvcc(const Diagnostic &Info) {
  switch (Info.getID()) {
  // nvcc skips the constructor of a `__shared__` object, with a warning.
  case diag::err_shared_var_init:
  // It leaves `%laneid` in inline PTX alone.
  case diag::err_asm_invalid_escape:
  // It needs no `__device__` on an explicit instantiation.
  case diag::err_explicit_instantiation_not_known:
  // It ignores a `#pragma unroll` that it cannot use.
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
    return true;
  // It needs no comma between the operands of inline PTX. Clang drops the rest,
  // and then misses them.
  case diag::err_expected:
    return isAtUnseparatedAsmOperand(Info);
  case diag::err_asm_invalid_operand_number:
    return true;
  // It takes `pair = {}` for a copy, though `half2` has other assignments.
  case diag::err_ovl_ambiguous_oper_binary:
    return isAssignmentOfBraces(Info);
  // A host template was handed something of the device's. That is an error only
  // in the library's own text; the call to it is whole, and a check reports it.
  case diag::err_ovl_deleted_special_oper:
  case diag::err_ovl_no_viable_function_in_call:
  case diag::err_ovl_no_viable_function_in_init:
  case diag::err_ovl_no_viable_member_function_in_call:
  case diag::err_ovl_no_viable_object_call:
  case diag::err_ovl_no_viable_oper:
  case diag::err_typecheck_indirection_requires_pointer:
  case diag::err_typecheck_invalid_operands:
  case diag::err_typecheck_unary_expr:
    return systemHeaderOf(Info).contains("/c++/");
  // It has one `cudaFree` for both sides. Clang has two, and may hand the
  // device's to one of Thrust's host templates.
  case diag::err_ref_bad_target:
    return !systemHeaderOf(Info).empty();
  default:
    return false;
  }
}

} // namespace clang::cutidy
