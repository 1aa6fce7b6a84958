//===- RelaxedParse.cpp - A whole AST from code that is rejected ----------===//

#include "DeviceCalls.h"
#include "FunctionHook.h"
#include "PragmaMacros.h"
#include "RemovedNames.h"
#include "SpacedChevrons.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Cuda.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"
#include "llvm/Config/abi-breaking.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

ArrayRef<const char *> relaxedParseFlags() {
  static constexpr const char *Flags[] = {"-Xclang", "--hipstdpar"};
  return Flags;
}

void relaxParse(Preprocessor &PP) {
  // Sema reads the very object that the preprocessor refers to.
  const_cast<LangOptions &>(PP.getLangOpts()).HIPStdPar = true;
  dropPragmaMacros(PP);
  acceptSpacedChevrons(PP);
  if (isNvccDialect(PP.getLangOpts()))
    skipRemovedHeaders(PP);

  // One error stops `clang-tidy --fix` altogether. A Clang that was built with
  // assertions does not let errors be mapped away, as both of these need.
  if (LLVM_ENABLE_ABI_BREAKING_CHECKS)
    return;
  PP.getDiagnostics().setSeverity(diag::err_cuda_device_exceptions,
                                  diag::Severity::Ignored, SourceLocation());
  hookSema(PP);
}

void unlistLibraryDecls(Sema &S) {
  if (S.getLangOpts().PCHInstantiateTemplates) {
    // Sema has let go of the scope by now, but declares builtins in it lazily.
    const llvm::SaveAndRestore FileScope(S.TUScope, S.getCurScope());
    while (S.DefineUsedVTables())
      S.PerformPendingInstantiations();
  }
  const auto IsLibrary = [](const Decl *D) { return !isUserCode(*D); };
  S.DeclsToCheckForDeferredDiags.remove_if(IsLibrary);
  auto &Unused = S.UnusedFileScopedDecls;
  Unused.erase(
      std::remove_if(Unused.begin(/*source=*/nullptr, /*LocalOnly=*/true),
                     Unused.end(), IsLibrary),
      Unused.end());
}

void raiseDeferredErrors(Sema &S) {
  for (const auto &[Function, Complaints] : S.DeviceDeferredDiags)
    for (const auto &[Loc, Complaint] : Complaints)
      if (isUserCode(*Function))
        Complaint.Emit(S.getDiagnostics().Report(Loc, Complaint.getDiagID()));
}

static bool isOnDeviceForClang(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return (D.hasAttr<CUDADeviceAttr>() || D.hasAttr<CUDAConstantAttr>()) &&
         !(Function && hasAdmittedDeviceCalls(*Function));
}

/// It has to be one of Clang's own errors: clang-tidy crashes on a custom one
/// from the compiler's engine.
static void reportBadTarget(DiagnosticsEngine &Diags, SourceLocation Loc,
                            const ValueDecl &Target, CUDAFunctionTarget Of,
                            CUDAFunctionTarget From) {
  Diags.Report(Loc, diag::err_ref_bad_target)
      << llvm::to_underlying(Of) << isa<VarDecl>(Target) << &Target
      << llvm::to_underlying(From);
}

void restoreClangError(const Fault &F, DiagnosticsEngine &Diags) {
  // An unannotated function is at fault only where it is called. Clang accepts
  // whatever it has marked for the device itself, such as constexpr functions.
  const Use &Bottom = F.bottom();
  if (executionSpaceOf(*F.In) == ExecutionSpace::Host ||
      (Bottom.Target && isOnDeviceForClang(*Bottom.Target)))
    return;
  if (Bottom.What == Use::Kind::Unsupported)
    Diags.Report(F.Top.Loc, diag::err_pragma_message)
        << "device code cannot do this";
  else if (Bottom.Target)
    reportBadTarget(Diags, F.Top.Loc, *Bottom.Target, CUDAFunctionTarget::Host,
                    CUDAFunctionTarget::Device);
  else
    Diags.Report(F.Top.Loc, diag::err_exceptions_disabled)
        << (Bottom.What == Use::Kind::Try ? "try" : "throw");
}

/// In an admitted function Clang prefers the device's `abs` to the host's.
static bool isOnlyOnDevice(const FunctionDecl &Callee) {
  if (executionSpaceOf(Callee) != ExecutionSpace::Device)
    return false;
  if (isNvccDialect(Callee.getLangOpts()))
    return true;
  const DeclContext *Scope = Callee.getDeclContext()->getRedeclContext();
  return llvm::all_of(Scope->lookup(Callee.getDeclName()), [](NamedDecl *D) {
    const FunctionDecl *Overload = D->getUnderlyingDecl()->getAsFunction();
    return Overload && executionSpaceOf(*Overload) == ExecutionSpace::Device;
  });
}

/// Whether \p Function is compiled for the host, and not only as a fault.
static bool runsOnHost(const FunctionDecl &Function, bool IsHostSide,
                       Analyses &Unit) {
  const ExecutionSpace Space = executionSpaceOf(Function);
  // nvcc lets an instance call the device, as the host may never use it.
  if (Space == ExecutionSpace::HostDevice)
    return IsHostSide && !Function.isTemplateInstantiation() &&
           !enclosingFunction(Function);
  return Space == ExecutionSpace::Host &&
         !Unit.get<DeviceCode>().contains(Function);
}

void restoreDeviceCallErrors(Analyses &Unit) {
  DiagnosticsEngine &Diags = Unit.getPreprocessor().getDiagnostics();
  const LangOptions &Language = Unit.getASTContext().getLangOpts();
  const bool IsHostSide =
      !Unit.getPreprocessor().isMacroDefined("__CUDA_ARCH__");
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions()) {
    if (!isNvccDialect(Language) && !hasAdmittedDeviceCalls(*Function))
      continue;
    const bool IsOnHost = runsOnHost(*Function, IsHostSide, Unit);
    const bool CannotLaunch =
        !Language.GPURelocatableDeviceCode &&
        executionSpaceOf(*Function) == ExecutionSpace::Device;
    if (!IsOnHost && !CannotLaunch)
      continue;
    for (const Use &U : Unit.get<Uses>().in(*Function)) {
      // A macro that traps on the device side is expanded in host functions
      // too, which nvcc does not check there.
      if (U.What != Use::Kind::Call || U.NeverRuns ||
          (!IsHostSide && isNamed(U.Target, "__trap")))
        continue;
      if (IsOnHost && isOnlyOnDevice(*U.function()))
        reportBadTarget(Diags, U.Loc, *U.Target, CUDAFunctionTarget::Device,
                        CUDAFunctionTarget::Host);
      else if (CannotLaunch && isa_and_present<CUDAKernelCallExpr>(U.Site))
        Diags.Report(U.Loc, diag::err_cuda_device_kernel_launch_require_rdc);
    }
  }
}

} // namespace clang::cutidy
