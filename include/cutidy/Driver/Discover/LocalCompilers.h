//===- LocalCompilers.h - Asking the compilers of this machine ------------===//

#ifndef CUTIDY_DRIVER_DISCOVER_LOCALCOMPILERS_H
#define CUTIDY_DRIVER_DISCOVER_LOCALCOMPILERS_H

#include "cutidy/Driver/Discover/Discovery.h"
#include "cutidy/Driver/Run/Parse.h"
#include "cutidy/Toolchain/Toolchain.h"

namespace clang::cutidy {

class CacheFolder;

/// Runs nvcc and the host compiler for a `Toolchain`, once for each question.
///
/// A compilation database may come with a stranger's checkout. A program that
/// it names is run if the user's environment has it too, or else if it cannot
/// have come with the sources.
class LocalCompilers : public Compilers {
public:
  LocalCompilers(const FileSelection &Files, StringRef WorkingDir,
                 const ParserOptions &Options);

  /// For an editor, which opens files unasked. Besides the environment's
  /// programs, it runs only those that match one of the globs in \p Allowed.
  explicit LocalCompilers(std::vector<std::string> Allowed);

  ~LocalCompilers() override;

  llvm::Error vet(StringRef Program, StringRef File) const override;
  Expected<std::string> ask(ArrayRef<std::string> Args) const override;

private:
  /// The paths at which the run was pointed.
  std::vector<std::string> Places;
  std::optional<std::vector<std::string>> Allowed;
  ParserOptions Options;

  mutable std::mutex Mutex;
  mutable std::unique_ptr<CacheFolder> Cache;
  /// By question: whether the program succeeded, and what it said.
  mutable llvm::StringMap<std::pair<bool, std::string>> Answers;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_DISCOVER_LOCALCOMPILERS_H
