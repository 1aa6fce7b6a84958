//===- Verdicts.h - Weighing findings against all files -------------------===//

#ifndef CUTIDY_LIB_DRIVER_PROGRAM_VERDICTS_H
#define CUTIDY_LIB_DRIVER_PROGRAM_VERDICTS_H

#include "cutidy/Driver/Program/Census.h"
#include "cutidy/Driver/Run/Agreement.h"

namespace clang::cutidy {

/// Gives each of \p Units its `Findings`: those that the other units bear out,
/// with the premises of their fixes settled as far as the run can.
void weighFindings(MutableArrayRef<UnitView> Units, Census &Words,
                   SourceFiles &Files);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PROGRAM_VERDICTS_H
