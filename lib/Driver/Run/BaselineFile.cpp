//===- BaselineFile.cpp - Reading and renewing a run's baseline -----------===//

#include "BaselineFile.h"
#include "cutidy/Driver/Configuration.h"
#include "cutidy/Driver/OutputFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

using llvm::sys::path::parent_path;

Expected<Baseline> readBaseline(StringRef Path, bool MayBeNew) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (MayBeNew && (!Buffer || (*Buffer)->getBuffer().trim().empty()))
    return Baseline();
  Expected<Baseline> Read =
      Buffer ? Baseline::parse((*Buffer)->getBuffer(), parent_path(Path))
             : llvm::errorCodeToError(Buffer.getError());
  if (Read)
    return Read;
  return llvm::createStringError(
      "cannot read the baseline " + Path + ": " + toString(Read.takeError()) +
      (Buffer ? "; correct it, or delete it and " : "; ") +
      "write it with --write-baseline");
}

/// Whether \p File, which is gone, lay where the run has looked.
static bool wouldHaveSelected(StringRef File, const RunReach &Covered) {
  const FileSelection &Selection = Covered.Selection;
  if (!Selection.Paths.empty() || Selection.IsHook)
    return llvm::any_of(Covered.Scope.Named,
                        [&](StringRef Named) { return isWithin(File, Named); });
  return Selection.BuildPath.empty() ? isWithin(File, Covered.Scope.WorkingDir)
                                     : Covered.Scope.contains(File);
}

bool RunReach::includes(const FindingKey &Key) const {
  const StringRef File = Key.File;
  const auto Checks = llvm::expectedToOptional(Config.forPath(File));
  if (!Checks || !llvm::is_contained(enabledChecks(**Checks), Key.Check) ||
      Scope.excludes(File))
    return false;
  if (!llvm::sys::fs::exists(File))
    return wouldHaveSelected(File, *this);

  // A header may have a finding through any one of its users.
  llvm::StringMap<bool> IsSound;
  bool WasRead = false;
  for (size_t I = 0; I != Units.size(); ++I)
    if (!Units.unit(I).IsBystander || llvm::is_contained(Scope.Headers, File)) {
      const ParseResult &Result = Units.original(I);
      IsSound.try_emplace(Units.unit(I).File, true).first->second &=
          Result.compiles() && Result.Skipped.empty();
      WasRead |= Result.compiles() && Result.input(File);
    }
  return WasRead &&
         llvm::all_of(Sources.unitsThatRead(File),
                      [&](const SourceUnit &User) {
                        return IsSound.lookup(User.File);
                      }) &&
         (Scope.Excludes.empty() ||
          llvm::none_of(Sources.allReadersOf(File), [&](const auto &Reader) {
            return Scope.excludes(Reader.File);
          }));
}

llvm::Error writeBaseline(const std::string &Path, RunReport &Report,
                          const Baseline &Old, SourceFiles &Disk,
                          const RunReach &Covered) {
  Baseline New;
  for (const FindingRecord &F : Report.Findings)
    New.add(FindingKey::of(F, Disk.locate(F.Where)));
  Report.FindingsInBaseline = std::exchange(Report.Findings, {}).size();
  New.addMissing(Old,
                 [&](const FindingKey &Key) { return !Covered.includes(Key); });
  return writeOutputFile(Path, New.print(parent_path(Path)));
}

} // namespace clang::cutidy
