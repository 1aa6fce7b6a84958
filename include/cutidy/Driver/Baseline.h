//===- Baseline.h - Findings that are known already -----------------------===//

#ifndef CUTIDY_DRIVER_BASELINE_H
#define CUTIDY_DRIVER_BASELINE_H

#include "cutidy/Report/SourceFiles.h"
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

  auto operator<=>(const FindingKey &) const = default;
};

/// Counts findings by key, so that a copy of a known one is new.
class Baseline {
public:
  static constexpr int Version = 1;

  /// Paths in the text are relative to \p Dir, the folder of its file.
  static Expected<Baseline> parse(StringRef Text, StringRef Dir);
  std::string print(StringRef Dir) const;

  void add(const FindingKey &Key) { ++Counts[Key]; }

  /// Uses up one count of \p Key, if any is left.
  bool take(const FindingKey &Key);

private:
  std::map<FindingKey, uint64_t> Counts;
};

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_BASELINE_H
