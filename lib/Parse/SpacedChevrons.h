//===- SpacedChevrons.h - Launches written as `<< <` and `>> >` -----------===//

#ifndef CUTIDY_LIB_PARSE_SPACEDCHEVRONS_H
#define CUTIDY_LIB_PARSE_SPACEDCHEVRONS_H

#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

/// Has \p PP read each of the user's files through `joinChevrons`.
void acceptSpacedChevrons(Preprocessor &PP);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_PARSE_SPACEDCHEVRONS_H
