//===- Database.h - A project's compile_commands.json ---------------------===//

#ifndef CUTIDY_LIB_DRIVER_DATABASE_H
#define CUTIDY_LIB_DRIVER_DATABASE_H

#include "cutidy/Driver/Workload.h"
#include "llvm/Support/Error.h"
#include <map>

namespace clang::cutidy {

class Database {
public:
  using CommandsByFile =
      std::map<std::string, std::vector<tooling::CompileCommand>, std::less<>>;

  /// \p Path is the file or its folder.
  static Expected<Database> load(StringRef Path);

  /// Looks for a database in \p Dir and the folders above it, and in their
  /// usual build folders. Returns "" if there is none in the checkout.
  static std::string find(StringRef Dir);

  StringRef path() const { return Path; }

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
  CommandsByFile Cuda, Others;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DATABASE_H
