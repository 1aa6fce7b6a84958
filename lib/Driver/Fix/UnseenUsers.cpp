//===- UnseenUsers.cpp - Files that an edit could break unseen ------------===//

#include "../Paths.h"
#include "UnseenUsers.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::cutidy {

void UnseenUsers::takeStock() {
  UnitsByFile.clear();
  Included.clear();
  for (size_t I = 0; I != Units.size(); ++I) {
    UnitsByFile[Units.unit(I).File].push_back(I);
    if (Units.original(I).compiles())
      for (const InputFile &Input : Units.original(I).Inputs)
        if (Input.Path != Units.unit(I).File)
          Included.insert(Input.Path);
  }
}

/// Null if \p Unit has not been parsed.
const ParseResult *UnseenUsers::resultOf(const SourceUnit &Unit) const {
  for (size_t I : UnitsByFile.lookup(Unit.File))
    if (const SourceUnit &Known = Units.unit(I);
        Known.IsPlain == Unit.IsPlain &&
        (Known.Command.CommandLine == Unit.Command.CommandLine ||
         (!Known.IsListed && !Known.IsPlain && !Unit.IsListed)))
      return &Units.original(I);
  return nullptr;
}

bool UnseenUsers::wasSeen(StringRef File) {
  const auto Ways = Sources.waysToParse(File);
  // A file that is written to be included need not compile alone.
  if (Included.contains(File) &&
      llvm::none_of(Ways.front(), std::mem_fn(&SourceUnit::IsListed)))
    return true;
  return llvm::any_of(Ways, [&](ArrayRef<SourceUnit> Way) {
    return llvm::all_of(Way, [&](const SourceUnit &Unit) {
      const ParseResult *Result = resultOf(Unit);
      return Result && Result->compiles();
    });
  });
}

std::vector<SourceUnit> UnseenUsers::nextAttempt(StringRef File) {
  if (wasSeen(File))
    return {};
  for (std::vector<SourceUnit> &Way : Sources.waysToParse(File)) {
    std::erase_if(Way, [&](const SourceUnit &Unit) { return resultOf(Unit); });
    if (!Way.empty())
      return Way;
  }
  return {};
}

bool UnseenUsers::bringIn(const FileContents &Edited) {
  std::set<std::string> Users;
  for (StringRef File : llvm::make_first_range(Edited))
    for (Discovery::Reader &User : Sources.allReadersOf(File))
      Users.insert(std::move(User.File));
  return bringIn(Users);
}

bool UnseenUsers::bringIn(const std::set<std::string> &Users) {
  takeStock();
  // A header needs a parse of its own only if no source includes it.
  const size_t Before = Units.size();
  for (bool Headers : {false, true})
    if (Units.size() == Before)
      for (const std::string &File : Users)
        if (hasHeaderExtension(File) == Headers)
          for (SourceUnit &Unit : nextAttempt(File))
            Units.add(std::move(Unit));
  return Units.size() != Before;
}

/// Even a parse that fails may show that the name led to another file.
bool UnseenUsers::readsAnotherOfThatName(StringRef User, StringRef File) const {
  using llvm::sys::path::filename;
  return llvm::all_of(UnitsByFile.lookup(User), [&](size_t I) {
    const ParseResult &Result = Units.original(I);
    return !Result.input(File) &&
           llvm::any_of(Result.Inputs, [&](const InputFile &Input) {
             return Input.Path != User &&
                    filename(Input.Path) == filename(File);
           });
  });
}

bool UnseenUsers::holdBack(const FileContents &Edited, Review &Findings,
                           const SourceFiles &Disk) {
  bool HeldAny = false;
  for (StringRef File : llvm::make_first_range(Edited)) {
    auto Hold = [&](StringRef Other, StringRef Why) {
      Findings.freeze(File, "an edit to " + Disk.displayName(File) +
                                " could break " + Disk.displayName(Other) +
                                Why);
      HeldAny = true;
    };
    if (const std::string Link = Sources.hardLinkTo(File); !Link.empty())
      Hold(Link, ", a hard link to it that would keep the old text");
    for (const auto &[User, NamesIt] : Sources.allReadersOf(File)) {
      const bool ReadIt = llvm::any_of(UnitsByFile.lookup(User), [&](size_t I) {
        return Units.original(I).input(File);
      });
      if (!wasSeen(User) &&
          (ReadIt || (NamesIt && !readsAnotherOfThatName(User, File))))
        Hold(User, ", which includes it and could not be analysed");
    }
  }
  return HeldAny;
}

} // namespace clang::cutidy
