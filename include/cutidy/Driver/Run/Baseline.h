//===- Baseline.h - Findings that are known already -----------------------===//

#ifndef CUTIDY_DRIVER_RUN_BASELINE_H
#define CUTIDY_DRIVER_RUN_BASELINE_H

#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Error.h"

namespace clang::cutidy {

/// What identifies a finding wherever its line moves.
struct FindingKey {
  std::string File;
  std::string Check;
  /// The line without its white space.
  std::string Code;
  std::string Message;

  /// \p Where is the finding's position, in the text as it now stands.
  static FindingKey of(const FindingRecord &Finding,
                       const LineAndColumn &Where);

  static std::string codeOf(StringRef Line);

  auto operator<=>(const FindingKey &) const = default;
};

/// Counts findings by key, so that a copy of a known one is new.
class Baseline {
public:
  static constexpr llvm::StringLiteral Format = "cutidy-baseline";
  static constexpr int Version = 1;

  /// Paths in the text are relative to \p Dir, the folder of its file.
  static Expected<Baseline> parse(StringRef Text, StringRef Dir);
  std::string print(StringRef Dir) const;

  void add(const FindingKey &Key) { ++Counts[Key]; }

  /// Which of \p Keys it accounts for. A message only tells findings on one
  /// line apart, since a later release may word it otherwise. For those of \p
  /// Keys whose line a fix has changed, the line does not count.
  llvm::BitVector
  match(ArrayRef<FindingKey> Keys,
        llvm::function_ref<bool(const FindingKey &)> IsEdited = nullptr) const;

  /// Adds the entries of \p Old that \p Keep accepts and that are not here yet.
  void addMissing(const Baseline &Old,
                  llvm::function_ref<bool(const FindingKey &)> Keep);

private:
  llvm::BitVector take(ArrayRef<FindingKey> Keys,
                       llvm::function_ref<bool(const FindingKey &)> IsEdited);

  std::map<FindingKey, uint64_t> Counts;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_RUN_BASELINE_H
