//===- LaunchSites.h - Where kernels are launched -------------------------===//

#ifndef CUTIDY_ANALYSIS_LAUNCH_LAUNCHSITES_H
#define CUTIDY_ANALYSIS_LAUNCH_LAUNCHSITES_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace clang::cutidy {

/// One launch in user code. A launch in a template is listed once for each
/// instantiation.
struct LaunchSite {
  enum class Form {
    /// `kernel<<<grid, block>>>(...)`, on the host or the device.
    Chevrons,
    /// cudaLaunchKernel.
    Runtime,
    /// cudaLaunchCooperativeKernel.
    Cooperative,
    /// cudaLaunchKernelEx and cudaLaunchKernelExC.
    Extended,
  };

  Form How = Form::Chevrons;
  const CallExpr *Call = nullptr;
  const FunctionDecl *In = nullptr;

  const Expr *KernelOperand = nullptr;
  /// The kernel's definition, or else its first declaration. Null when the
  /// operand is a pointer that may hold more than one kernel.
  const FunctionDecl *Kernel = nullptr;

  /// Both are of type dim3. Null in the `Extended` form.
  const Expr *Grid = nullptr;
  const Expr *Block = nullptr;
  /// Null when left out, and in the `Extended` form.
  const Expr *SharedBytes = nullptr;
  const Expr *Stream = nullptr;
  /// The pointer to the cudaLaunchConfig_t of the `Extended` form.
  const Expr *Config = nullptr;

  /// The `void **` operand, in the forms that have one.
  const Expr *ArgumentArray = nullptr;
  /// The kernel's arguments. From `void *args[] = {&a, &b}` these are `a` and
  /// `b`. Empty when such an array is filled in some other way.
  SmallVector<const Expr *, 4> Arguments;
};

/// Finds the launches of a translation unit.
class LaunchSites {
public:
  explicit LaunchSites(Analyses &Unit);

  /// Function by function, in source order.
  ArrayRef<LaunchSite> all() const { return Sites; }

  /// The launches that \p Function holds, in source order.
  ArrayRef<LaunchSite> in(const FunctionDecl &Function) const;

  /// The launch that \p Call is in \p Function, or null.
  const LaunchSite *find(const CallExpr &Call,
                         const FunctionDecl &Function) const;

  /// The launches whose `Kernel` is \p Kernel.
  ArrayRef<const LaunchSite *> of(const FunctionDecl &Kernel) const;

private:
  std::vector<LaunchSite> Sites;
  llvm::DenseMap<const FunctionDecl *, ArrayRef<LaunchSite>> ByFunction;
  llvm::DenseMap<std::pair<const CallExpr *, const FunctionDecl *>,
                 const LaunchSite *>
      ByCall;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const LaunchSite *, 1>>
      ByKernel;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_LAUNCHSITES_H
