//===- Consent.h - Making one fix of two parses ---------------------------===//

#ifndef CUTIDY_LIB_DRIVER_PROGRAM_CONSENT_H
#define CUTIDY_LIB_DRIVER_PROGRAM_CONSENT_H

#include "cutidy/Driver/Run/ParseResult.h"

namespace clang::cutidy {

enum class Consent {
  /// The other parse compiles nothing that the fix changes.
  Untouched,
  /// It has a fix that makes the same changes, which is now a part of this one.
  Joined,
  Denied,
};

/// Asks \p Other about the fix of \p F, which \p Own has found.
Consent askConsent(ParsedFinding &F, const ParseResult &Own,
                   const ParseResult &Other);

/// Adds the edits and the premises of \p Part to the fix of \p F.
void absorb(ParsedFinding &F, const ParsedFinding &Part);

/// Settles the premises of \p F about skipped text that one of \p Builds of the
/// same file compiles. Returns the index of a build that denies its consent.
std::optional<size_t> settleSkippedText(ParsedFinding &F,
                                        const ParseResult &Own,
                                        ArrayRef<const ParseResult *> Builds);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_PROGRAM_CONSENT_H
