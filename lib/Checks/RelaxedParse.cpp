//===- RelaxedParse.cpp - A whole AST from code that is rejected ----------===//

#include "RelaxedParse/DeviceCalls.h"
#include "RelaxedParse/FunctionHook.h"
#include "cutidy/Analysis/ExecutionSpace.h"
#include "cutidy/Analysis/Names.h"
#include "cutidy/Analysis/UserCode.h"
#include "cutidy/Checks/RelaxedParse.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "llvm/Config/abi-breaking.h"

namespace clang::cutidy {

ArrayRef<const char *> relaxedParseFlags() {
  static constexpr const char *Flags[] = {"-Xclang", "--hipstdpar"};
  return Flags;
}

void relaxParse(Preprocessor &PP) {
  // Sema reads the very object that the preprocessor refers to.
  const_cast<LangOptions &>(PP.getLangOpts()).HIPStdPar = true;

  // One error stops `clang-tidy --fix` altogether. A Clang that was built with
  // assertions does not let errors be mapped away, as both of these need.
  if (LLVM_ENABLE_ABI_BREAKING_CHECKS)
    return;
  PP.getDiagnostics().setSeverity(diag::err_cuda_device_exceptions,
                                  diag::Severity::Ignored, SourceLocation());
  hookFunctionDeclarations(PP);
}

static bool isOnDeviceForClang(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return (D.hasAttr<CUDADeviceAttr>() || D.hasAttr<CUDAConstantAttr>()) &&
         !(Function && hasAdmittedDeviceCalls(*Function));
}

void restoreClangError(const Fault &F, DiagnosticsEngine &Diags) {
  // An unannotated function is at fault only where it is called. Clang accepts
  // whatever it has marked for the device itself, such as constexpr functions.
  const Use &Bottom = F.bottom();
  if (executionSpaceOf(*F.In) == ExecutionSpace::Host ||
      (Bottom.Target && isOnDeviceForClang(*Bottom.Target)))
    return;
  Diags.Report(F.Top.Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                                "device code cannot use %0"))
      << (Bottom.Target ? quotedName(*Bottom.Target) : "exceptions");
}

void restoreDeviceCallErrors(Analyses &Unit) {
  DiagnosticsEngine &Diags = Unit.getPreprocessor().getDiagnostics();
  const unsigned ID =
      Diags.getCustomDiagID(DiagnosticsEngine::Error,
                            "host function %0 cannot call device function %1");
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions()) {
    if (!hasAdmittedDeviceCalls(*Function) ||
        Unit.get<DeviceCode>().contains(*Function))
      continue;
    forEach<CallExpr>(*Function, [&](const CallExpr &Call) {
      const FunctionDecl *Callee = Call.getDirectCallee();
      if (Callee && executionSpaceOf(*Callee) == ExecutionSpace::Device)
        Diags.Report(Call.getExprLoc(), ID)
            << quotedName(*Function) << quotedName(*Callee);
    });
  }
}

} // namespace clang::cutidy
