//===- LatentFaults.h - Faults that annotating a function would bring -----===//

#ifndef CUTIDY_ANALYSIS_DEVICE_LATENTFAULTS_H
#define CUTIDY_ANALYSIS_DEVICE_LATENTFAULTS_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include <map>

namespace clang::cutidy {

/// An annotation reaches further than the call that needs it: to the other
/// instantiations of a template, for one. nvcc checks those too.
class LatentFaults {
public:
  explicit LatentFaults(Analyses &Unit) : Unit(Unit) {}

  /// The faults that \p Function and its lambdas would hold as device code.
  ArrayRef<Fault> in(const FunctionDecl &Function);

private:
  Analyses &Unit;
  std::map<const FunctionDecl *, std::vector<Fault>> Cache;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_DEVICE_LATENTFAULTS_H
