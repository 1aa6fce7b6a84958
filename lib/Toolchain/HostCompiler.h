//===- HostCompiler.h - The host compiler's macros and folders ------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_HOSTCOMPILER_H
#define CUTIDY_LIB_TOOLCHAIN_HOSTCOMPILER_H

#include "HostFlags.h"
#include "cutidy/Toolchain/Toolchain.h"

namespace clang::cutidy {

/// The arguments that make Clang pass for \p Program under \p Flags. Clang
/// keeps its own intrinsic headers, and the macros that say which types and
/// features it has.
Expected<Arguments> imitateHostCompiler(StringRef Program,
                                        const HostFlags &Flags,
                                        const Compilers &Programs);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_HOSTCOMPILER_H
