//===- Database.h - A project's compile_commands.json ---------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_DATABASE_H
#define CUTIDY_LIB_DRIVER_DISCOVER_DATABASE_H

#include "cutidy/Driver/Workload.h"
#include "llvm/Support/Error.h"
#include <map>

namespace clang::cutidy {

class Database {
public:
  using CommandsByFile =
      std::map<std::string, std::vector<tooling::CompileCommand>, std::less<>>;

  /// Where `recordBuild` keeps a project's database.
  static constexpr llvm::StringLiteral OwnFolder = ".cutidy";

  /// \p Path is a compile_commands.json, a build.ninja or the folder of one.
  static Expected<Database> load(StringRef Path);

  /// The databases in \p Dir and the folders above it within the checkout, and
  /// in their usual build folders. The nearest comes first.
  static std::vector<std::string> find(StringRef Dir);

  /// Loads \p Paths as one. A file gets its commands from the first that lists
  /// it, and it is no error if a later one is of no use.
  static Expected<Database> loadAll(ArrayRef<std::string> Paths);

  /// Of several, the first that has CUDA files.
  StringRef path() const { return Path; }
  ArrayRef<std::string> allPaths() const { return AllPaths; }

  /// The commands that compile CUDA, by the real path of their file.
  const CommandsByFile &cudaFiles() const { return Cuda; }

  /// The same for those that compile another language.
  const CommandsByFile &otherFiles() const { return Others; }

  bool lists(StringRef File) const {
    return Cuda.contains(File) || Others.contains(File);
  }

  /// The command of the listed file that is nearest to \p File, or null.
  static const tooling::CompileCommand *
  nearestCommand(StringRef File, const CommandsByFile &Among);

  /// Fails if the commands are for another copy of the project in \p Root.
  llvm::Error checkBelongsTo(StringRef Root) const;

  /// The folder of the project that was configured.
  std::string sourceDir() const;

private:
  std::string Path;
  std::vector<std::string> AllPaths;
  CommandsByFile Cuda, Others;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_DATABASE_H
