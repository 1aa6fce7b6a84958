//===- CudaCommands.h - Clang commands for an editor ----------------------===//

#ifndef CUTIDY_TOOLS_CUTIDY_CLANGD_CUDACOMMANDS_H
#define CUTIDY_TOOLS_CUTIDY_CLANGD_CUDACOMMANDS_H

#include "cutidy/Toolchain/Toolchain.h"
#include <memory>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace clang::cutidy {

/// The toolchain that `--cuda-path` selects.
const Toolchain &editorToolchain();

/// Makes \p Command one that Clang accepts, if \p File is CUDA. Where clangd
/// has only guessed it, the one that the command line would use takes its
/// place.
void prepareCommand(tooling::CompileCommand &Command, StringRef File);

/// Shows what kept `prepareCommand` from doing so, as an error in the file.
void reportSetupProblem(CompilerInstance &CI);

using DatabasePtr = std::unique_ptr<tooling::CompilationDatabase>;

/// A view of \p Listed with Clang's commands in place of nvcc's. \p Infer adds
/// commands for the files that a database does not list, such as headers.
DatabasePtr translateDatabase(DatabasePtr Listed,
                              DatabasePtr (*Infer)(DatabasePtr));

} // namespace clang::cutidy

#endif // CUTIDY_TOOLS_CUTIDY_CLANGD_CUDACOMMANDS_H
