//===- UserCodeFocus.h - Skipping work that no check looks at -------------===//

#ifndef CUTIDY_PARSE_USERCODEFOCUS_H
#define CUTIDY_PARSE_USERCODEFOCUS_H

#include "clang/AST/ASTConsumer.h"
#include <memory>

namespace clang::cutidy {

/// A consumer to run ahead of the checks. It limits AST traversals to the
/// user's declarations, and instantiates a library's function template only if
/// device code reaches it or it may lead back to the user's code.
///
/// It sets \p MissesBody if device code reaches a body that was skipped.
std::unique_ptr<ASTConsumer> focusOnUserCode(bool &MissesBody);

/// Whether the body of \p D, which a library declares, matters only if device
/// code reaches it.
bool maySkipBody(const Decl &D);

} // namespace clang::cutidy

#endif // CUTIDY_PARSE_USERCODEFOCUS_H
