//===- UnseenUsers.h - Files that an edit could break unseen --------------===//

#ifndef CUTIDY_LIB_DRIVER_FIX_UNSEENUSERS_H
#define CUTIDY_LIB_DRIVER_FIX_UNSEENUSERS_H

#include "cutidy/Driver/Discover/Discovery.h"
#include "cutidy/Driver/Run/Review.h"

namespace clang::cutidy {

/// Every file that may include an edited one has to have been parsed with the
/// edit in place, or the edit is not made.
class UnseenUsers {
public:
  UnseenUsers(Discovery &Sources, Analyzer &Units)
      : Sources(Sources), Units(Units) {}

  /// Adds bystanders for the users of \p Edited that no parse has read. False
  /// if there is nothing left to try.
  bool bringIn(const FileContents &Edited);
  /// The same for \p Users themselves.
  bool bringIn(const std::set<std::string> &Users);

  /// Withdraws the fixes in each of \p Edited that still has such a user. False
  /// if there is none.
  bool holdBack(const FileContents &Edited, Review &Findings,
                const SourceFiles &Disk);

private:
  void takeStock();
  std::vector<SourceUnit> nextAttempt(StringRef File);
  bool wasSeen(StringRef File);
  bool readsAnotherOfThatName(StringRef User, StringRef File) const;
  const ParseResult *resultOf(const SourceUnit &Unit) const;

  Discovery &Sources;
  Analyzer &Units;
  llvm::StringMap<SmallVector<size_t, 1>> UnitsByFile;
  /// The files that a sound parse came across as includes.
  llvm::StringSet<> Included;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_FIX_UNSEENUSERS_H
