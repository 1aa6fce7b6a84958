//===- EarlyHeaderCheck.h - Whether precompiling changed a file's meaning -===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_EARLYHEADERCHECK_H
#define CUTIDY_LIB_DRIVER_CACHE_EARLYHEADERCHECK_H

#include "HeaderChains.h"
#include "clang/AST/ASTConsumer.h"

namespace clang::cutidy {

/// A precompiled header takes effect before the first line of a file. That is
/// the same as including it further down only if the file does include it, and
/// up to there neither sets nor tests a macro that the header names.
///
/// The user's own headers may depend on all that precedes them, so no code may
/// come before the last of those either.
///
/// The consumer watches a parse for that, and leaves in \p SoundLinks how many
/// of the first links of \p Chain the file may use. If that is not all, it ends
/// the parse. It replays the user's headers when the file has included them.
std::unique_ptr<ASTConsumer> checkEarlyHeaders(const HeaderChain &Chain,
                                               CompilerInstance &CI,
                                               size_t &SoundLinks);

/// Notes in \p Log what that check would see in the headers that \p PP reads.
void recordMacroUse(Preprocessor &PP, ByteWriter &Log);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_EARLYHEADERCHECK_H
