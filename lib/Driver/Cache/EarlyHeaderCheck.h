//===- EarlyHeaderCheck.h - Whether precompiling changed a file's meaning -===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_EARLYHEADERCHECK_H
#define CUTIDY_LIB_DRIVER_CACHE_EARLYHEADERCHECK_H

#include "HeaderChains.h"
#include "clang/Lex/PPCallbacks.h"

namespace clang::cutidy {

/// A precompiled header takes effect before the first line of a file. That is
/// the same as including it further down only if the file does include it, and
/// up to there neither sets nor tests a macro that the header names.
///
/// The callbacks watch a parse for that, and leave in \p SoundLinks how many of
/// the first links of \p Chain the file may use.
std::unique_ptr<PPCallbacks> checkEarlyHeaders(const HeaderChain &Chain,
                                               const SourceManager &SM,
                                               size_t &SoundLinks);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_EARLYHEADERCHECK_H
