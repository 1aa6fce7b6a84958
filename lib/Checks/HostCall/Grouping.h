//===- Grouping.h - Which faults make one finding -------------------------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_GROUPING_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_GROUPING_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Edit/Fix.h"
#include <deque>
#include <map>

namespace clang::cutidy::host_call {

/// Faults that a reader sees as one.
struct FaultGroup {
  /// The one that is reported.
  const Fault *Lead;
  /// Mends them all.
  Fix Mending;
};

/// To the compiler, a statement that prints to a stream is a dozen calls and a
/// variable, and a local string is a call wherever it is used.
class Grouping {
public:
  explicit Grouping(Analyses &Unit) : Unit(Unit) {}

  /// Adds \p F, which \p Mending mends or refuses to, in source order.
  void add(const Fault &F, Fix Mending);

  std::deque<FaultGroup> take() { return std::move(Groups); }

private:
  /// Where the code is used, and where it is spelled.
  using Place = std::pair<SourceLocation, SourceLocation>;

  Place placeOf(SourceLocation Loc) const;
  FaultGroup *groupOfCallTaking(const Fault &F) const;
  void addHostLibraryUse(const Fault &F, Fix Refusal);
  FaultGroup &open(const Fault &F, Fix Mending);

  Analyses &Unit;
  std::deque<FaultGroup> Groups;
  llvm::DenseMap<Place, FaultGroup *> ByPlace;
  llvm::DenseMap<Place, FaultGroup *> ByStatement;
  /// By the declaration of a variable, and the advice about its use.
  std::map<std::pair<SourceLocation, std::string>, FaultGroup *> ByVariable;
};

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_GROUPING_H
