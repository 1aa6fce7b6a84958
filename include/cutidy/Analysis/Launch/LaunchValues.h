//===- LaunchValues.h - The values that reach each launch -----------------===//
//
// Functions that lead to a launch are run symbolically, once for each call from
// this file and once more if code out of view can call them.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_LAUNCH_LAUNCHVALUES_H
#define CUTIDY_ANALYSIS_LAUNCH_LAUNCHVALUES_H

#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Analysis/Symbolic/Scenario.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace clang::cutidy {

/// A launch site as one call, or one turn of a loop, reaches it.
struct LaunchInstance {
  const LaunchSite *Site = nullptr;
  /// As in `LaunchSite`, but also known for a kernel that a caller passes in.
  const FunctionDecl *Kernel = nullptr;
  std::array<const Term *, 3> Grid = {};
  std::array<const Term *, 3> Block = {};
  /// The product of `Block`.
  const Term *Threads = nullptr;
  const Term *SharedBytes = nullptr;
  SmallVector<const Term *, 4> Arguments;
  /// The error code that it leaves.
  const Term *Status = nullptr;
  /// Whether its configuration may have attributes.
  bool HasAttributes = false;
  /// Whether all its blocks have to be resident at once.
  bool IsCooperative = false;
  /// The blocks in a cluster. Never null.
  const Term *Cluster = nullptr;
  /// The user's call that leads to it, if the site is in a library.
  const CallExpr *Via = nullptr;
  RunPoint When;

  SmallVector<const Term *> shape() const {
    return {Grid[0], Grid[1], Grid[2], Block[0], Block[1], Block[2]};
  }
};

/// A call that raises a kernel's limit on dynamic shared memory.
struct SharedOptIn {
  /// Null if it may be any kernel.
  const FunctionDecl *Kernel = nullptr;
  const Term *Bytes = nullptr;
  const CallExpr *Call = nullptr;
  RunPoint When;
};

class LaunchValues {
public:
  explicit LaunchValues(Analyses &Unit, bool IsOpen = false);

  /// Every way in which \p Site is reached. Empty if it is dead code.
  ArrayRef<const LaunchInstance *> at(const LaunchSite &Site) const;

  /// The instances whose `Kernel` is \p Kernel.
  ArrayRef<const LaunchInstance *> of(const FunctionDecl &Kernel) const;

  ArrayRef<const LaunchInstance *> ofUnknownKernels() const;

  /// The opt-ins for \p Kernel. For null, those that may be for any kernel.
  ArrayRef<SharedOptIn> optInsFor(const FunctionDecl *Kernel) const;

  /// Whether something may allow \p Kernel clusters over the portable size.
  bool mayHaveLargeClusters(const FunctionDecl *Kernel) const {
    return ClusterOptIns.contains(Kernel) || ClusterOptIns.contains(nullptr);
  }

private:
  class Recorder;

  std::deque<Path> Paths;
  std::deque<LaunchInstance> Instances;
  llvm::DenseMap<const LaunchSite *, SmallVector<const LaunchInstance *, 1>>
      BySite;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const LaunchInstance *, 1>>
      ByKernel;
  llvm::DenseMap<const FunctionDecl *, SmallVector<SharedOptIn, 1>> OptIns;
  llvm::DenseSet<const FunctionDecl *> ClusterOptIns;
};

/// The launches that any build could make, with any caller. A fix has to suit
/// these, though a finding rests on the others.
struct OpenLaunchValues : LaunchValues {
  explicit OpenLaunchValues(Analyses &Unit)
      : LaunchValues(Unit, /*IsOpen=*/true) {}
};

/// The cases in which \p Instance is reached, told apart by \p Values.
std::vector<Scenario> scenariosOf(const LaunchInstance &Instance,
                                  ArrayRef<const Term *> Values);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_LAUNCHVALUES_H
