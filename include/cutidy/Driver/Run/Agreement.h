//===- Agreement.h - One list of findings from many parses ----------------===//

#ifndef CUTIDY_DRIVER_RUN_AGREEMENT_H
#define CUTIDY_DRIVER_RUN_AGREEMENT_H

#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Report/SourceFiles.h"

namespace clang::cutidy {

/// What one unit saw.
struct UnitView {
  StringRef MainFile;
  const ParseResult *Result;
  bool IsBystander = false;
  /// Those of `Result` that stand, now that the other units have had their say.
  std::vector<FindingRecord> Findings = {};
  /// Whether its flags are the build's, and no guess.
  bool HasKnownFlags = true;
};

struct MergedFinding : FindingRecord {
  /// Whether bystanders alone reported it.
  bool IsFromBystanders = false;
};

/// Lists each finding once, sorted by position.
///
/// Several units may report a finding. Its fix stands if they all have one, and
/// those that read a file all want the same edits in it. It then holds the
/// edits of them all. It also falls if another configuration of the same main
/// file compiles the code and finds nothing wrong.
std::vector<MergedFinding> mergeFindings(ArrayRef<UnitView> Units,
                                         const SourceFiles &Files);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_RUN_AGREEMENT_H
