//===- NvccCompatibility.cpp - Errors that only Clang has -----------------===//

#include "cutidy/Parse/NvccCompatibility.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Type.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {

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

/// Whether \p Info is about a call of a builtin behind <mma.h>.
static bool callsMatrixBuiltin(const Diagnostic &Info) {
  if (Info.getArgKind(2) != DiagnosticsEngine::ak_nameddecl)
    return false;
  const auto *Callee = reinterpret_cast<const NamedDecl *>(Info.getRawArg(2));
  return Callee->isImplicit() && nameOf(Callee).contains("mma_");
}

bool isAcceptedByNvcc(const Diagnostic &Info) {
  switch (Info.getID()) {
  // nvcc ignores a `__restrict__` that stands before a type's name.
  case diag::err_typecheck_invalid_restrict_not_pointer:
  // It has the "C" constraint, and `__float128`.
  case diag::err_asm_invalid_input_constraint:
  case diag::err_target_unsupported_type:
  // A check reports these where they are device code.
  case diag::err_thread_unsupported:
  case diag::err_cuda_vla:
  // It leaves `%laneid` in inline PTX alone.
  case diag::err_asm_invalid_escape:
  // It needs no `__global__` on an explicit instantiation.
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
  // To Clang, a `__device__` function of nvcc's dialect is one of the host.
  case diag::err_ref_bad_target:
    return callsMatrixBuiltin(Info);
  // In a new toolkit, the compatibility header may miss a redeclaration.
  case diag::err_constexpr_redecl_mismatch:
    return Info.getSourceManager().isInSystemHeader(Info.getLocation());
  default:
    return false;
  }
}

} // namespace clang::cutidy
