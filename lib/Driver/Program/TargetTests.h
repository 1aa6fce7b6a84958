//===- TargetTests.h - Which targets a file tells apart -------------------===//

#ifndef CUTIDY_LIB_DRIVER_PROGRAM_TARGETTESTS_H
#define CUTIDY_LIB_DRIVER_PROGRAM_TARGETTESTS_H

#include "cutidy/Analysis/Index/OtherParses.h"
#include "cutidy/Analysis/Kernel/Registers.h"
#include <set>

namespace clang::cutidy {

/// The tests of `__CUDA_ARCH__` in the user's own code, taken or not.
class TargetTests {
public:
  /// Looks out for tests of a library's macros that depend on the target.
  void watch(Preprocessor &PP);
  void noteLibraryTest() { AsksLibrary = IsOpaque = true; }
  /// Reads the text of the user's files, once the parse is over.
  void scan(Analyses &Unit);

  bool differsOnHost() const { return HasTest || AsksLibrary; }
  /// Whether a library's macro tells the targets apart for the user.
  bool asksLibrary() const { return AsksLibrary; }
  /// Whether the code may differ between two values of `__CUDA_ARCH__`.
  bool differs(unsigned A, unsigned B) const;

private:
  class Watcher;

  bool HasTest = false;
  bool AsksLibrary = false;
  /// Whether a test is not a plain comparison with a number.
  bool IsOpaque = false;
  /// The values from which on a comparison has another outcome.
  std::set<unsigned> Thresholds;
};

/// What the passes over one file hand on to the next.
struct PassNotes {
  /// Whether the next is the host's, which comes last.
  bool IsHost = false;
  TargetTests Tests;
  std::map<Symbol, KernelLimits> Kernels;
  /// Empty if there is no nvcc to ask.
  Registers::Oracle CountRegisters;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PROGRAM_TARGETTESTS_H
