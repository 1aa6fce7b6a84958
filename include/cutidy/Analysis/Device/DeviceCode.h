//===- DeviceCode.h - What runs on the device, and what cannot ------------===//

#ifndef CUTIDY_ANALYSIS_DEVICE_DEVICECODE_H
#define CUTIDY_ANALYSIS_DEVICE_DEVICECODE_H

#include "cutidy/Analysis/Index/Uses.h"
#include "llvm/ADT/MapVector.h"
#include <vector>

namespace clang::cutidy {

/// Something that device code does and the device cannot.
struct Fault {
  /// The user's function that holds it. This may be a host function, if device
  /// code reaches it; the call that enters it is then a fault as well.
  const FunctionDecl *In;
  /// The use in the user's own text.
  Use Top;
  /// The further uses, through library and compiler-defined functions, that
  /// lead from `Top` to the fault. Empty when `Top` is the fault itself.
  SmallVector<Use, 0> Below;

  /// What the device cannot do.
  const Use &bottom() const { return Below.empty() ? Top : Below.back(); }
};

/// Device code is kernels, `__device__` functions, device lambdas and all that
/// they reach. Library bodies are followed, since nvcc drops some of what is in
/// them without a word, but every fault is placed in the user's code.
class DeviceCode {
public:
  /// How a function is first reached.
  struct Entry {
    /// Null for a kernel and for a `__device__` function that none reaches. It
    /// is a host function for code that a library's own kernel calls.
    const FunctionDecl *Caller = nullptr;
    SourceLocation Loc;
  };

  explicit DeviceCode(Analyses &Unit);

  /// The definitions of the user's functions that are device code.
  auto functions() const { return llvm::make_first_range(Reached); }

  bool contains(const FunctionDecl &Function) const;

  /// The last step on a shortest path from a kernel to \p Function.
  Entry entryOf(const FunctionDecl &Function) const;

  /// Every fault, once for each instantiation that has it.
  ArrayRef<Fault> faults() const { return Faults; }

  /// The part of `faults()` that \p Function holds.
  ArrayRef<Fault> faultsIn(const FunctionDecl &Function) const;

private:
  class Builder;

  llvm::MapVector<const FunctionDecl *, Entry> Reached;
  std::vector<Fault> Faults;
  llvm::DenseMap<const FunctionDecl *, ArrayRef<Fault>> FaultsByFunction;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_DEVICE_DEVICECODE_H
