//===- Coverage.h - The faults that go away with a throw ------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_COVERAGE_H
#define CUTIDY_LIB_CHECKS_SHARED_COVERAGE_H

#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy {

/// Collects the code that a check takes away from the device, to claim the
/// faults in it and in the host functions that only it calls.
class Coverage {
public:
  explicit Coverage(CheckedUnit &Unit) : Unit(Unit) {}

  void drop(const FunctionDecl &Function, SourceRange Range) {
    Dropped[&Function].push_back(Range);
  }

  /// Claims the faults, and returns the host functions that the device then no
  /// longer reaches.
  llvm::DenseSet<const FunctionDecl *> claim();

private:
  bool isDropped(const FunctionDecl &Function, SourceLocation Loc) const;
  bool isClaimedCall(const FunctionDecl &Function, const Use &U) const;

  CheckedUnit &Unit;
  llvm::MapVector<const FunctionDecl *, SmallVector<SourceRange>> Dropped;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_COVERAGE_H
