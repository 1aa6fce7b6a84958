//===- Database.h - A project's compile_commands.json ---------------------===//

#ifndef CUTIDY_LIB_DRIVER_DATABASE_H
#define CUTIDY_LIB_DRIVER_DATABASE_H

#include "cutidy/Driver/Workload.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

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

  /// Whether \p File is listed, but never compiled as CUDA.
  bool compilesAsOther(StringRef File) const;

  /// The command of the listed file that is nearest to \p File, or null.
  const tooling::CompileCommand *nearestCommand(StringRef File) const;

  /// The folder of the project that was configured.
  std::string sourceDir() const;

private:
  std::string Path;
  CommandsByFile Cuda;
  std::set<std::string, std::less<>> Others;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DATABASE_H
