//===- Discovery.h - From paths to translation units ----------------------===//

#ifndef CUTIDY_DRIVER_DISCOVERY_H
#define CUTIDY_DRIVER_DISCOVERY_H

#include "cutidy/Driver/Workload.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <optional>

namespace clang::cutidy {

class Toolchain;

/// What the command line says about the files.
struct FileSelection {
  std::vector<std::string> Paths;
  /// A compilation database or its folder.
  std::string BuildPath;
  /// What follows `--`. Without `BuildPath`, no database is looked for.
  std::optional<std::vector<std::string>> Flags;
  std::vector<std::string> Excludes;
  std::string ChangedSince;
};

class Discovery {
public:
  /// Relative paths start at \p WorkingDir, a real path.
  Discovery(const FileSelection &Selection, StringRef WorkingDir,
            const Toolchain &Tools);
  ~Discovery();

  Expected<Workload> findWorkload();

  /// The units of the project, selected or not, that may include one of
  /// \p Headers. They are bystanders.
  Expected<std::vector<SourceUnit>> findUsers(const llvm::StringSet<> &Headers);

  /// The unit that parses \p Header alone.
  Expected<SourceUnit> unitOfItsOwn(StringRef Header);

private:
  class Finder;
  std::unique_ptr<Finder> Impl;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_DISCOVERY_H
