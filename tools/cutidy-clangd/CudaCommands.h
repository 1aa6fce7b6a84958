//===- CudaCommands.h - Clang commands for an editor ----------------------===//

#ifndef CUTIDY_TOOLS_CUTIDY_CLANGD_CUDACOMMANDS_H
#define CUTIDY_TOOLS_CUTIDY_CLANGD_CUDACOMMANDS_H

#include "cutidy/Toolchain/Toolchain.h"
#include <memory>

namespace clang::cutidy {

/// The toolchain that `--cuda-path` selects.
const Toolchain &editorToolchain();

/// Makes \p Command one that Clang accepts, if it is for a CUDA file.
void translateForEditor(tooling::CompileCommand &Command);

using DatabasePtr = std::unique_ptr<tooling::CompilationDatabase>;

/// A view of \p Listed with Clang's commands in place of nvcc's. \p Infer adds
/// commands for the files that a database does not list, such as headers.
DatabasePtr translateDatabase(DatabasePtr Listed,
                              DatabasePtr (*Infer)(DatabasePtr));

} // namespace clang::cutidy

#endif // CUTIDY_TOOLS_CUTIDY_CLANGD_CUDACOMMANDS_H
