//===- Commands.h - Writing a command for each compiler -------------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_COMMANDS_H
#define CUTIDY_LIB_TOOLCHAIN_COMMANDS_H

#include "BuildCommand.h"
#include "cutidy/Toolchain/Toolchain.h"

namespace clang::cutidy {

std::vector<std::string> clangArguments(const BuildCommand &Build,
                                        const Toolkit &Kit, Side Which);

/// \p Kit may be null.
std::vector<std::string> plainArguments(const BuildCommand &Build,
                                        const Toolkit *Kit);

/// The options of an nvcc command, without the program, input or output.
std::vector<std::string> nvccOptions(const BuildCommand &Build);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_COMMANDS_H
