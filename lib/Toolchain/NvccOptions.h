//===- NvccOptions.h - The options that cannot be left to nvcc ------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_NVCCOPTIONS_H
#define CUTIDY_LIB_TOOLCHAIN_NVCCOPTIONS_H

#include "HostFlags.h"

namespace clang::cutidy {

/// One of nvcc's options that names a file or a program, or says what to write.
/// nvcc itself is asked what any other option means.
struct NvccOption {
  enum RoleKind {
    /// Chooses a phase or an output.
    Output,
    /// The same, with a value.
    NamedOutput,
    /// Means what the host compiler's option of the same short name does, for
    /// each item of a list.
    Preprocessor,
    HostOptions,
    HostCompiler,
    Language,
    OptionsFile,
  };

  llvm::StringLiteral LongName;
  llvm::StringLiteral ShortName;
  RoleKind Role = Output;
};

/// The option that \p Word spells, if any. A value in the same word goes to
/// \p Value.
const NvccOption *findNvccOption(StringRef Word,
                                 std::optional<StringRef> *Value = nullptr);

/// Splits one of nvcc's lists at the commas that are neither quoted nor
/// escaped.
Arguments splitList(StringRef List);

/// Splits an options file as nvcc does, for which a single quote is a letter.
Arguments splitOptionsFile(StringRef Text);

/// \p Macro, a `-D` or `-U` option, in the form that comes through nvcc and
/// the shell in which it runs the preprocessor.
std::string escapeMacro(StringRef Macro);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_NVCCOPTIONS_H
