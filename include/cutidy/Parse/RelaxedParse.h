//===- RelaxedParse.h - A whole AST from code that is rejected ------------===//
//
// Clang drops a statement that calls a host function from device code, and
// those are the statements that the checks need. The option that HIP uses for
// standard parallelism makes Sema accept them, in CUDA mode too. In nvcc's
// dialect, Clang is not even told which functions are the device's. The price
// is that whatever Clang no longer reports, cutidy has to.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_PARSE_RELAXEDPARSE_H
#define CUTIDY_PARSE_RELAXEDPARSE_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "clang/Lex/Preprocessor.h"

namespace clang {
class Sema;
} // namespace clang

namespace clang::cutidy {

/// The flags that relax a parse from its command. A precompiled header needs
/// them, as it is built before any check exists.
ArrayRef<const char *> relaxedParseFlags();

/// Relaxes the parse that \p PP is about to feed, and lets it accept device
/// code that throws.
void relaxParse(Preprocessor &PP);

/// Has the parser read `dim3` before a braced size in a launch. This takes the
/// place of any watcher of \p PP's tokens, such as an editor has.
void acceptBracedSizes(Preprocessor &PP);

/// Keeps library code off three lists in a precompiled header. Every parse
/// would load all that is on them, only to look for errors, unused functions
/// and the members of vtables.
void unlistLibraryDecls(Sema &S);

/// Clang holds some errors back until it knows that a function is emitted, and
/// a precompiled header would lose them. This reports those in the user's code.
void raiseDeferredErrors(Sema &S);

/// \p Text as a relaxed parse sees it, if that differs: the spaces in a
/// launch's `<< <` and `>> >` come after the chevrons, so no offset changes.
std::optional<std::string> joinChevrons(StringRef Text);

/// Issues the error that Clang would have given for \p F, if any.
void restoreClangError(const Fault &F, DiagnosticsEngine &Diags);

/// Issues errors for what else the relaxed parse let pass: calls of device
/// functions in host functions that no device code reaches, and launches from
/// the device without `-rdc`.
void restoreDeviceCallErrors(Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_PARSE_RELAXEDPARSE_H
