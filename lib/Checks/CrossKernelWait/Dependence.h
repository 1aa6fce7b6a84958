//===- Dependence.h - Which statements have to keep their order -----------===//

#ifndef CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_DEPENDENCE_H
#define CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_DEPENDENCE_H

#include "cutidy/Analysis/Trace/Wait/StuckLaunches.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace clang::cutidy::cross_kernel_wait {

/// Why one statement has to stay after another.
struct Dependence {
  /// A place in the later statement, or in what it runs.
  SourceLocation Loc;
  /// What is done there. The earlier statement completes it: "reads memory that
  /// is written by".
  std::string Relation;
};

/// Compares steps of a trace, given that the writers which `Waiter` waits for
/// are going to be moved before it. What a kernel does once its wait is over is
/// meant to come after them, and so does not hold them back.
class Dependences {
public:
  using Conflict =
      llvm::function_ref<void(const trace::Access &, const trace::Access &)>;

  Dependences(const trace::Trace &Run, ArrayRef<StuckLaunch> Launches,
              const StuckLaunch &Waiter);

  std::optional<Dependence> between(const trace::Step &Earlier,
                                    const trace::Step &Later);

  /// Whether \p Later writes what the waiter reads once its wait is over.
  bool feedsWaiter(const trace::Step &Holder, const trace::Step &Later) const;

  /// Calls \p Visit for the accesses of two steps whose order may matter.
  void forEachConflict(const trace::Step &Earlier, const trace::Step &Later,
                       Conflict Visit) const;

  /// An access that would race with earlier work, if the steps \p Before ran in
  /// the order \p After and so synchronised differently.
  const trace::Access *findLostOrder(ArrayRef<const trace::Step *> Before,
                                     ArrayRef<const trace::Step *> After) const;

  /// Whether a "no" of `between` has rested on pointers from outside being
  /// distinct.
  bool assumesNoAliasing() const { return AssumesNoAliasing; }

private:
  ArrayRef<trace::Access> accessesOf(const trace::Step &S) const {
    return Run.accessesIn(S.Begin.Time, S.End);
  }
  bool conflict(const trace::Access &A, const trace::Access &B) const;
  bool mayAlias(const trace::Access &A, const trace::Access &B) const;
  bool isMeantToFollow(const trace::Access &A, const trace::Access &B) const;
  bool primesLoop(const trace::Access &Read, const StuckLoop &Loop) const;
  std::optional<Dependence> throughEvents(const trace::Step &Earlier,
                                          const trace::Step &Later) const;
  const trace::Access *findLostOrder(unsigned Op,
                                     ArrayRef<const trace::Step *> Before,
                                     ArrayRef<const trace::Step *> After) const;

  const trace::Trace &Run;
  ArrayRef<StuckLaunch> Launches;
  const StuckLaunch &Waiter;
  const trace::Access *LastSignal = nullptr;
  bool AssumesNoAliasing = false;
};

} // namespace clang::cutidy::cross_kernel_wait

#endif // CUTIDY_LIB_CHECKS_CROSSKERNELWAIT_DEPENDENCE_H
