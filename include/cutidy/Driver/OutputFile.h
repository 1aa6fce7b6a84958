//===- OutputFile.h - A file that an option names as its output -----------===//

#ifndef CUTIDY_DRIVER_OUTPUTFILE_H
#define CUTIDY_DRIVER_OUTPUTFILE_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::cutidy {

/// Fails unless \p Path is new, is empty, or is an earlier output, which holds
/// \p Mark. An option easily takes a source for its value, as in
/// `--export-fixes *.cu`.
llvm::Error checkOutputFile(StringRef Path, StringRef Mark);

/// \p Path is a real path.
llvm::Error writeOutputFile(const std::string &Path, StringRef Text);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_OUTPUTFILE_H
