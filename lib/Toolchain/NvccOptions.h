//===- NvccOptions.h - The options that nvcc takes ------------------------===//

#ifndef CUTIDY_LIB_TOOLCHAIN_NVCCOPTIONS_H
#define CUTIDY_LIB_TOOLCHAIN_NVCCOPTIONS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace clang::cutidy {

struct NvccOption {
  enum ValueKind {
    NoValue,
    /// The value follows `=` or is the next argument.
    Value,
    /// Likewise, but the value holds options for another tool, and so may start
    /// with a dash.
    Options,
  };

  enum EffectKind {
    /// Chooses the phase, names an output or only matters when linking.
    Irrelevant,
    /// Does not change the parse, but may change whether nvcc accepts the file.
    NvccOnly,
    Architecture,
    DefaultStream,
    Define,
    DeviceDebug,
    ExtendedLambda,
    HostCompiler,
    HostOptions,
    IncludePath,
    Language,
    NoExceptions,
    OptionsFile,
    PreInclude,
    RelaxedConstexpr,
    Relocatable,
    Standard,
    SystemIncludePath,
    TemplateDepth,
    Undefine,
    WarningsAsErrors,
    WholeProgram,
  };

  llvm::StringLiteral LongName;
  llvm::StringLiteral ShortName;
  ValueKind Takes = NoValue;
  EffectKind Effect = Irrelevant;
};

struct NvccArgument {
  const NvccOption &Option;
  /// The value, if it is part of the same argument.
  std::optional<StringRef> JoinedValue;
};

/// Reads \p Argument as one of nvcc's options.
std::optional<NvccArgument> matchNvccOption(StringRef Argument);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_TOOLCHAIN_NVCCOPTIONS_H
