//===- RelaxedParse.cpp - A whole AST from code that is rejected ----------===//

#include "cutidy/Checks/RelaxedParse.h"
#include "cutidy/Analysis/ExecutionSpace.h"
#include "cutidy/Analysis/Names.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "llvm/Config/abi-breaking.h"

namespace clang::cutidy {

ArrayRef<const char *> relaxedParseFlags() {
  static constexpr const char *Flags[] = {"-Xclang", "--hipstdpar"};
  return Flags;
}

void relaxParse(LangOptions &Language) { Language.HIPStdPar = true; }

void relaxParse(Preprocessor &PP) {
  // Sema reads the very object that the preprocessor refers to.
  relaxParse(const_cast<LangOptions &>(PP.getLangOpts()));

  // One error stops `clang-tidy --fix` altogether. A Clang that was built with
  // assertions does not let an error be mapped away, and keeps this one.
  if (!LLVM_ENABLE_ABI_BREAKING_CHECKS)
    PP.getDiagnostics().setSeverity(diag::err_cuda_device_exceptions,
                                    diag::Severity::Ignored, SourceLocation());
}

void restoreClangError(const Fault &F, DiagnosticsEngine &Diags) {
  // An unannotated function is at fault only where it is called. Clang accepts
  // whatever it has marked for the device itself, such as constexpr functions.
  const Use &Bottom = F.bottom();
  if (executionSpaceOf(*F.In) == ExecutionSpace::Host ||
      (Bottom.Target && (Bottom.Target->hasAttr<CUDADeviceAttr>() ||
                         Bottom.Target->hasAttr<CUDAConstantAttr>())))
    return;
  Diags.Report(F.Top.Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                                "device code cannot use %0"))
      << (Bottom.Target ? quotedName(*Bottom.Target) : "exceptions");
}

} // namespace clang::cutidy
