//===- Ownership.h - Which files are the user's to edit -------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_OWNERSHIP_H
#define CUTIDY_LIB_DRIVER_DISCOVER_OWNERSHIP_H

#include "../Git.h"
#include "cutidy/Driver/Workload.h"

namespace clang::cutidy {

class Configuration;
class SourceFiles;

/// A file is the user's if the way up from it meets a path that they named, or
/// the root of their project, before it meets anything foreign.
class Ownership {
public:
  Ownership(const RunScope &Scope, Configuration &Config,
            const SourceFiles &Disk);

  /// Why a fix of \p Check must not edit \p File, or "".
  std::string objection(StringRef File, StringRef Check);

  /// Whether nothing in \p Dir is the user's.
  bool isForeignFolder(StringRef Dir);

private:
  std::string foreignPlace(StringRef File);
  std::string describeIfForeign(StringRef Path);
  bool isOn(StringRef Check, StringRef Path);

  const RunScope &Scope;
  Configuration &Config;
  const SourceFiles &Disk;
  std::optional<std::string> WorkingCheckout;
  IgnoredPaths Ignored;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_OWNERSHIP_H
