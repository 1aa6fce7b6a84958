//===- Compiler.h - Running Clang's front end -----------------------------===//

#ifndef CUTIDY_LIB_DRIVER_RUN_COMPILER_H
#define CUTIDY_LIB_DRIVER_RUN_COMPILER_H

#include "../Cache/Dependencies.h"
#include "cutidy/Parse/Rejections.h"
#include "cutidy/Report/Records.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace clang::cutidy {

/// Runs \p Action on the file that ends \p Command, with a relaxed parse, after
/// \p Configure has had its say. Returns the errors, but for those that are
/// known to be harmless. They are also added to \p Rejections as they arise.
std::vector<Remark>
runCompiler(ArrayRef<std::string> Command, StringRef WorkingDir,
            Dependencies &Inputs, FrontendAction &Action,
            llvm::function_ref<void(CompilerInvocation &)> Configure,
            std::vector<Rejection> *Rejections = nullptr);

/// The folders in which \p Command looks for headers, in order.
std::vector<std::string> headerSearchPath(ArrayRef<std::string> Command);

/// Empty if there is no such file.
std::string realPath(StringRef Name, FileManager &Files);
std::string realPath(FileID File, const SourceManager &SM);
FilePosition positionOf(SourceLocation Loc, const SourceManager &SM);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_RUN_COMPILER_H
