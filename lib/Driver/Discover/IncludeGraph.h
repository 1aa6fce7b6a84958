//===- IncludeGraph.h - Who may include a file ----------------------------===//

#ifndef CUTIDY_LIB_DRIVER_DISCOVER_INCLUDEGRAPH_H
#define CUTIDY_LIB_DRIVER_DISCOVER_INCLUDEGRAPH_H

#include "cutidy/Driver/Workload.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace clang::cutidy {

/// Follows `#include` directives through a project's files in a small fraction
/// of the time that preprocessing takes. It errs towards "yes": it ignores
/// `#if`, and a name that it does not find stands for any file that ends in it.
/// What is installed on the machine is not looked into.
class IncludeGraph {
public:
  explicit IncludeGraph(const RunScope &Scope) : Scope(Scope) {}

  /// Adds \p File and all that it may include under the flags of \p Command.
  void add(StringRef File, const tooling::CompileCommand &Command);

  /// Whether an include that a macro spells counts as naming every file.
  enum class Macros { NameNothing, NameAnything };

  /// \p Files, which need not exist, and the files that may read one of them.
  llvm::StringSet<> readersOf(const llvm::StringSet<> &Files,
                              Macros Computed) const;

  /// The real paths of the files that were come across, if not installed.
  std::vector<std::string> files() const;

private:
  struct Node {
    bool Exists = false;
    bool IsInstalled = false;
    bool HasComputedInclude = false;
    std::string RealPath;
    /// With their quotes or brackets.
    std::vector<std::string> Includes;
  };
  struct Search;

  const Node &scan(StringRef Path);
  bool isInstalled(StringRef Dir);
  void follow(StringRef Includer, StringRef Spelling, StringRef Dir,
              Search &Current);

  const RunScope &Scope;
  /// By the path under which a file is reached, links and all.
  llvm::StringMap<Node> Nodes;
  llvm::StringMap<llvm::StringSet<>> Readers;
  /// For each file name: the includes that led nowhere, and who has them.
  llvm::StringMap<std::map<std::string, llvm::StringSet<>>> Unresolved;
  std::map<std::vector<std::string>, llvm::StringSet<>> VisitedBySearchPath;
  llvm::StringMap<bool> InstalledFolders;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_DISCOVER_INCLUDEGRAPH_H
