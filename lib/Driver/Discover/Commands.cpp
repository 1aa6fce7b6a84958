//===- Commands.cpp - The command that compiles a file --------------------===//

#include "../Paths.h"
#include "Commands.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::cutidy {

using tooling::CompileCommand;

Expected<const Database *> CommandFinder::databaseFor(StringRef Dir) {
  const auto [Known, IsNew] = DatabasesOfFolder.try_emplace(Dir);
  std::vector<std::string> &Paths = Known->second;
  if (IsNew && !Selection.BuildPath.empty())
    Paths = {absolutePath(Selection.BuildPath, WorkingDir)};
  else if (IsNew && !Selection.Flags)
    Paths = Database::find(Dir);
  if (Paths.empty())
    return nullptr;
  if (!Databases.contains(Paths)) {
    Expected<Database> Loaded = Database::loadAll(Paths);
    if (!Loaded)
      return Loaded.takeError();
    Databases.emplace(Paths, std::move(*Loaded));
  }
  return &Databases.at(Paths);
}

CompileCommand CommandFinder::withFlags(CompileCommand Command) const {
  if (Selection.Flags)
    llvm::append_range(Command.CommandLine, *Selection.Flags);
  return Command;
}

CompileCommand CommandFinder::guess(StringRef File, const Database *Commands,
                                    bool IsPlain) const {
  const CompileCommand *Nearest = nullptr;
  if (Commands && IsPlain)
    Nearest = Database::nearestCommand(File, Commands->otherFiles());
  if (Commands && !Nearest)
    Nearest = Database::nearestCommand(File, Commands->cudaFiles());

  CompileCommand Command;
  Command.Directory = WorkingDir;
  if (Nearest) {
    Command = *Nearest;
    std::string Lender = absolutePath(Command.Filename, Command.Directory);
    std::erase_if(Command.CommandLine, [&](StringRef Arg) {
      return absolutePath(Arg, Command.Directory) == Lender;
    });
  }
  Command.Filename = File;
  return withFlags(std::move(Command));
}

static ArrayRef<CompileCommand> lookUp(const Database::CommandsByFile &Among,
                                       StringRef File) {
  const auto It = Among.find(File);
  return It == Among.end() ? ArrayRef<CompileCommand>() : ArrayRef(It->second);
}

std::vector<SourceUnit>
CommandFinder::cudaUnits(StringRef File, const Database *Commands) const {
  if (!Commands || !Commands->lists(File))
    return {{File.str(), guess(File, Commands)}};
  std::vector<SourceUnit> Units;
  for (const CompileCommand &Command : lookUp(Commands->cudaFiles(), File))
    Units.push_back({File.str(), withFlags(Command), /*IsListed=*/true});
  // Two targets of a build often compile a file alike.
  std::set<std::vector<std::string>> Seen;
  if (Units.size() > 1)
    std::erase_if(Units, [&](const SourceUnit &Unit) {
      auto Clang = llvm::expectedToOptional(Tools.clangCommand(Unit.Command));
      return Clang && !Seen.insert(Clang->CommandLine).second;
    });
  return Units;
}

std::vector<CompileCommand>
CommandFinder::commandsOf(StringRef File, const Database *Commands) const {
  if (!Commands || !Commands->lists(File))
    return {guess(File, Commands, !hasCudaExtension(File))};
  std::vector<CompileCommand> Result = lookUp(Commands->otherFiles(), File);
  for (const CompileCommand &Command : lookUp(Commands->cudaFiles(), File))
    Result.push_back(withFlags(Command));
  return Result;
}

SourceUnit CommandFinder::plainUnit(StringRef File,
                                    const CompileCommand &Command,
                                    bool WithToolkit) const {
  // Without a command, the parse fails.
  return {File.str(),
          llvm::expectedToOptional(Tools.plainCommand(Command, WithToolkit))
              .value_or(CompileCommand()),
          /*IsListed=*/false, /*IsBystander=*/true, /*IsPlain=*/true};
}

std::vector<std::vector<SourceUnit>>
CommandFinder::waysToParse(StringRef File, const Database *Commands) const {
  std::vector<SourceUnit> Units = cudaUnits(File, Commands);
  for (SourceUnit &Unit : Units)
    Unit.IsBystander = true;
  if (Commands && Commands->lists(File)) {
    for (const CompileCommand &Command : lookUp(Commands->otherFiles(), File))
      Units.push_back(plainUnit(
          File, Command, llvm::any_of(Command.CommandLine, [](StringRef Arg) {
            return llvm::sys::path::filename(Arg) == "nvcc";
          })));
    return {Units};
  }
  if (hasCudaExtension(File) || hasHeaderExtension(File))
    return {Units};
  // The strictest compiler that takes the file is taken for the build's.
  const CompileCommand Command = guess(File, Commands, /*IsPlain=*/true);
  return {{plainUnit(File, Command, /*WithToolkit=*/false)},
          {plainUnit(File, Command, /*WithToolkit=*/true)},
          Units};
}

} // namespace clang::cutidy
