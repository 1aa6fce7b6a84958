//===- Preservation.h - What the fixes have to leave as it is -------------===//
//
// An edit declares what it changes by replacing it. This holds every rewrite to
// the rest, whatever its check has shown.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_LIB_DRIVER_FIX_PRESERVATION_H
#define CUTIDY_LIB_DRIVER_FIX_PRESERVATION_H

#include "cutidy/Driver/Fix/EditSet.h"
#include "cutidy/Driver/Run/ParseResult.h"

namespace clang::cutidy {

/// The first token that no edit has touched, and that means something else
/// \p After than \p Before. Its place is in the old text. With \p
/// MayMoveMembers, which an unsafe fix assumes, layouts do not count.
std::optional<Remark>
firstChange(const ParseResult &Before, const ParseResult &After,
            const std::map<std::string, EditTrail> &Trails,
            bool MayMoveMembers);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_FIX_PRESERVATION_H
