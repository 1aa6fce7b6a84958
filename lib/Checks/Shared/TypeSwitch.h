//===- TypeSwitch.h - Switching std types to cuda::std --------------------===//

#ifndef CUTIDY_LIB_CHECKS_SHARED_TYPESWITCH_H
#define CUTIDY_LIB_CHECKS_SHARED_TYPESWITCH_H

#include "cutidy/Analysis/Flow/TypeGroups.h"
#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy {

/// The fix that gives every value of \p Group its type from `cuda::std`.
Fix switchToDeviceLibrary(Analyses &Unit, const TypeGroup &Group);

/// Claims the faults that come from a `LibraryType` which \p IsWanted accepts,
/// and reports one finding, with the switch, for each group of values.
void reportTypeSwitches(CheckedUnit &Unit,
                        llvm::function_ref<bool(const LibraryType &)> IsWanted);

/// Tells \p F of the \p Declarations whose types it is about to change.
void noteInterfaces(Fix &F, ArrayRef<const NamedDecl *> Declarations,
                    Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_CHECKS_SHARED_TYPESWITCH_H
