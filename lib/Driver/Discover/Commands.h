//===- Commands.h - The command that compiles a file ----------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_COMMANDS_H
#define CUTIDY_LIB_DRIVER_DISCOVER_COMMANDS_H

#include "Database.h"
#include "cutidy/Driver/Discover/Discovery.h"

namespace clang::cutidy {

/// Gives each file its units: from a database, from the nearest file that one
/// lists, or from the flags after `--`. A database may be null.
class CommandFinder {
public:
  CommandFinder(const FileSelection &Selection, StringRef WorkingDir,
                const Toolchain &Tools)
      : Selection(Selection), WorkingDir(WorkingDir), Tools(Tools) {}

  Expected<const Database *> databaseFor(StringRef Dir);
  auto databases() const { return llvm::make_second_range(Databases); }

  /// One for each configuration that compiles \p File as CUDA.
  std::vector<SourceUnit> cudaUnits(StringRef File,
                                    const Database *Commands) const;

  /// What `Discovery::waysToParse` promises.
  std::vector<std::vector<SourceUnit>>
  waysToParse(StringRef File, const Database *Commands) const;

  /// Every command for \p File in any language, or else a guess.
  std::vector<tooling::CompileCommand>
  commandsOf(StringRef File, const Database *Commands) const;

  tooling::CompileCommand guess(StringRef File, const Database *Commands,
                                bool IsPlain = false) const;

private:
  tooling::CompileCommand withFlags(tooling::CompileCommand Command) const;
  SourceUnit plainUnit(StringRef File, const tooling::CompileCommand &Command,
                       bool WithToolkit) const;

  const FileSelection &Selection;
  std::string WorkingDir;
  const Toolchain &Tools;
  std::map<std::vector<std::string>, Database> Databases;
  llvm::StringMap<std::vector<std::string>> DatabasesOfFolder;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_COMMANDS_H
