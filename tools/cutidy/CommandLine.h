//===- CommandLine.h - The options of cutidy ------------------------------===//
//
// llvm::cl is not used because libLLVM registers its own options with
// it, all of which cutidy would then accept.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_TOOLS_CUTIDY_COMMANDLINE_H
#define CUTIDY_TOOLS_CUTIDY_COMMANDLINE_H

#include "cutidy/Driver/Run/Run.h"

namespace clang::cutidy {

struct CommandLine : RunOptions {
  bool Help = false;
  bool Version = false;
  bool ListChecks = false;
  std::string Build;
  std::string Explain;
  std::string ExportCompileCommands;
  /// Unset to colour only what goes to a terminal.
  std::optional<bool> Color;
};

/// \p Args is without the name of the program. On an error, \p C has the
/// options that came before it.
llvm::Error parseCommandLine(ArrayRef<const char *> Args, CommandLine &C);

void printHelp(raw_ostream &OS);

} // namespace clang::cutidy

#endif // CUTIDY_TOOLS_CUTIDY_COMMANDLINE_H
