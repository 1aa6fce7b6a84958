//===- FixLoop.cpp - Making fixes in memory until none is left ------------===//

#include "Preservation.h"
#include "cutidy/Driver/Fix/EditSet.h"
#include "cutidy/Driver/Fix/FixLoop.h"
#include "cutidy/Driver/Fix/Verifier.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace clang::cutidy {
namespace {

using Batch = std::vector<const FindingRecord *>;

/// For each unit that is harmed, how: it completes "the fix ...".
using Breakage = std::map<size_t, std::string>;

/// The files as some fixes leave them.
struct Draft {
  FileContents Texts;
  std::map<std::string, EditTrail> Trails;
};

class FixLoop {
public:
  FixLoop(Analyzer &Units, Review &Findings, SourceFiles &Disk,
          bool AllowUnsafe, Verifier *Nvcc)
      : Units(Units), Findings(Findings), Disk(Disk), AllowUnsafe(AllowUnsafe),
        Nvcc(Nvcc) {}

  std::vector<FileGroup> run();

private:
  bool runPasses();
  bool sparesOtherUnits(ArrayRef<size_t> Affected);
  bool passesFinalChecks();
  std::vector<FileGroup> groups();

  ArrayRef<FileEdit> editsOf(const FindingRecord &F) const {
    return F.preferredFix(AllowUnsafe)->Edits;
  }
  bool touches(const FindingRecord &F, size_t Unit) const;
  Batch selectFixes(ArrayRef<FindingRecord> Candidates) const;
  Draft withFixes(const Batch &Fixes);
  void removeCulprits(Batch &Fixes);
  void bisect(ArrayRef<const FindingRecord *> Suspects, size_t Unit,
              Batch &Cleared, Batch &Culprits);
  void freezeInputs(size_t Unit, const Twine &Reason);

  std::vector<size_t> affected(ArrayRef<size_t> Among,
                               const FileContents &Texts) const;
  Breakage findBroken(ArrayRef<size_t> Among, const Draft &Edited);
  void addHarm(ArrayRef<size_t> Among, const Draft &Edited, Side Which,
               Breakage &Broken);

  Analyzer &Units;
  Review &Findings;
  SourceFiles &Disk;
  bool AllowUnsafe;
  Verifier *Nvcc;

  Draft Current;
  FileContents &Overlay = Current.Texts;
  llvm::StringMap<unsigned> FixesByFile;
  std::set<std::pair<std::string, std::string>> EditedTogether;
  /// The host side is parsed once at the end. Only the units that fail there
  /// have it parsed in every pass, when the passes start again.
  std::set<size_t> CheckHostInEachPass;
};

} // namespace

static std::string newError(const ParseResult &Before,
                            const ParseResult &After) {
  if (!After.Failure.empty())
    return After.Failure;
  if (After.ErrorsOfTargets.size() > Before.ErrorsOfTargets.size())
    return After.ErrorsOfTargets.back().Message;
  if (After.compiles() && After.Skipped.empty())
    return {};
  llvm::StringMap<int> Allowed;
  for (const Remark &Error : Before.Errors)
    ++Allowed[Error.Message];
  for (const Remark &Error : After.Errors)
    if (--Allowed[Error.Message] < 0)
      return Error.Message;
  return {};
}

std::vector<size_t> FixLoop::affected(ArrayRef<size_t> Among,
                                      const FileContents &Texts) const {
  std::vector<size_t> Result;
  llvm::copy_if(Among, std::back_inserter(Result),
                [&](size_t Unit) { return Units.isAffected(Unit, Texts); });
  return Result;
}

void FixLoop::addHarm(ArrayRef<size_t> Among, const Draft &Edited, Side Which,
                      Breakage &Broken) {
  const auto Results = Units.analyse(Among, Edited.Texts, Which);
  const auto OnDevice = Units.analyse(Among, Edited.Texts);
  // A host that sees what the device sees needs no comparison of its own.
  std::vector<size_t> Compared;
  FileContents Unedited;
  for (auto [Unit, After, Device] : llvm::zip_equal(Among, Results, OnDevice))
    if (Which == Side::Device || !After->succeeded() ||
        !std::ranges::equal(After->Inputs, Device->Inputs, {},
                            &InputFile::Facts, &InputFile::Facts)) {
      Compared.push_back(Unit);
      // Only a parse of an overlay records facts.
      Unedited.try_emplace(Units.unit(Unit).File,
                           Disk.text(Units.unit(Unit).File));
    }
  for (auto [Unit, Before, After] :
       llvm::zip_equal(Compared, Units.analyse(Compared, Unedited, Which),
                       Units.analyse(Compared, Edited.Texts, Which)))
    if (const std::string Error = newError(*Before, *After); !Error.empty())
      Broken.try_emplace(Unit, "adds an error to " +
                                   Disk.displayName(Units.unit(Unit).File) +
                                   ": " + Error);
    else if (const auto Change =
                 firstChange(*Before, *After, Edited.Trails, AllowUnsafe))
      Broken.try_emplace(Unit,
                         "changes " + Change->Message + " at " +
                             Disk.displayName(Change->Where.File) + ":" +
                             std::to_string(Disk.locate(Change->Where).Line));
}

Breakage FixLoop::findBroken(ArrayRef<size_t> Among, const Draft &Edited) {
  std::vector<size_t> Affected = affected(Among, Edited.Texts);
  Breakage Broken;
  addHarm(Affected, Edited, Side::Device, Broken);
  std::erase_if(Affected, [&](size_t Unit) {
    return Broken.contains(Unit) || !CheckHostInEachPass.contains(Unit);
  });
  addHarm(Affected, Edited, Side::Host, Broken);
  return Broken;
}

bool FixLoop::touches(const FindingRecord &F, size_t Unit) const {
  return llvm::any_of(editsOf(F), [&](const FileEdit &Edit) {
    return Units.original(Unit).input(Edit.File);
  });
}

Batch FixLoop::selectFixes(ArrayRef<FindingRecord> Candidates) const {
  Batch Fixes;
  EditSet Edits;
  for (const FindingRecord &F : Candidates)
    if (F.preferredFix(AllowUnsafe) && Edits.add(editsOf(F)))
      Fixes.push_back(&F);
  return Fixes;
}

Draft FixLoop::withFixes(const Batch &Fixes) {
  EditSet Edits;
  for (const FindingRecord *F : Fixes)
    Edits.add(editsOf(*F));
  Draft Next = Current;
  for (const auto &[File, FileEdits] : Edits.files()) {
    std::string &Text =
        Next.Texts.try_emplace(File, Disk.text(File)).first->second;
    Text = applyEdits(Text, FileEdits, Next.Trails[File]);
  }
  return Next;
}

void FixLoop::bisect(ArrayRef<const FindingRecord *> Suspects, size_t Unit,
                     Batch &Cleared, Batch &Culprits) {
  Batch Trial = Cleared;
  llvm::append_range(Trial, Suspects);
  if (findBroken(Unit, withFixes(Trial)).empty()) {
    Cleared = std::move(Trial);
  } else if (Suspects.size() > 1) {
    bisect(Suspects.take_front(Suspects.size() / 2), Unit, Cleared, Culprits);
    bisect(Suspects.drop_front(Suspects.size() / 2), Unit, Cleared, Culprits);
  } else if (!Suspects.empty()) {
    // If it is sound alone, the next pass may find a version that fits.
    Culprits.push_back(Suspects.front());
    Breakage Alone = findBroken(Unit, withFixes(Suspects));
    if (!Alone.empty())
      Findings.withdraw(*Suspects.front(),
                        "it was withdrawn, as it " + Alone[Unit]);
  }
}

void FixLoop::removeCulprits(Batch &Fixes) {
  // Dropping a fix for the sake of one unit may break another.
  for (Breakage Broken;
       !(Broken = findBroken(Findings.soundUnits(), withFixes(Fixes))).empty();)
    for (size_t Unit : llvm::make_first_range(Broken)) {
      Batch Suspects, Cleared, Culprits;
      llvm::copy_if(Fixes, std::back_inserter(Suspects),
                    [&](const FindingRecord *F) { return touches(*F, Unit); });
      bisect(Suspects, Unit, Cleared, Culprits);
      std::erase_if(Fixes, [&](const FindingRecord *F) {
        return llvm::is_contained(Culprits, F);
      });
    }
}

/// Returns false if the passes have to start again.
bool FixLoop::runPasses() {
  constexpr unsigned MaxPassesWithoutProgress = 32;
  Current = {};
  FixesByFile.clear();
  size_t FixableBefore = SIZE_MAX;
  for (unsigned Stalled = 0;;) {
    std::vector<FindingRecord> Left = Findings.findings(Overlay);
    Batch Fixes = selectFixes(Left);
    if (Fixes.empty())
      return true;
    size_t Fixable = llvm::count_if(Left, [&](const FindingRecord &F) {
      return F.preferredFix(AllowUnsafe);
    });
    Stalled += Fixable >= std::exchange(FixableBefore, Fixable);
    if (Stalled > MaxPassesWithoutProgress) {
      for (const FindingRecord *F : Fixes)
        Findings.freeze(editsOf(*F).front().File,
                        "it was withdrawn, as the fixes in this file do not "
                        "come to an end, which is a bug in cutidy");
      return false;
    }

    removeCulprits(Fixes);
    Current = withFixes(Fixes);
    for (const FindingRecord *F : Fixes) {
      ++FixesByFile[editsOf(*F).front().File];
      for (const FileEdit &Edit : editsOf(*F))
        EditedTogether.emplace(editsOf(*F).front().File, Edit.File);
    }
  }
}

void FixLoop::freezeInputs(size_t Unit, const Twine &Reason) {
  for (const InputFile &Input : Units.original(Unit).Inputs)
    if (Overlay.contains(Input.Path))
      Findings.freeze(Input.Path, Reason);
}

/// What nvcc would reject is often no error in a relaxed parse, but a finding.
/// A unit that the run is not there to mend must not be left with more.
bool FixLoop::sparesOtherUnits(ArrayRef<size_t> Affected) {
  bool Spares = true;
  std::vector<const ParseResult *> Results = Units.analyse(Affected, Overlay);
  for (auto [Unit, After] : llvm::zip_equal(Affected, Results)) {
    const size_t Before = Units.original(Unit).Findings.size();
    if (After->Findings.size() <= Before ||
        (Before && !Units.unit(Unit).IsBystander))
      continue;
    freezeInputs(Unit, "it was withdrawn, as it leaves a new fault in " +
                           Disk.displayName(Units.unit(Unit).File));
    Spares = false;
  }
  return Spares;
}

bool FixLoop::passesFinalChecks() {
  std::vector<size_t> Affected = affected(Findings.soundUnits(), Overlay);
  if (!sparesOtherUnits(Affected))
    return false;
  Breakage Broken;
  addHarm(Affected, Current, Side::Host, Broken);
  for (size_t Unit : llvm::make_first_range(Broken))
    CheckHostInEachPass.insert(Unit);
  if (!Broken.empty() || !Nvcc)
    return Broken.empty();

  // nvcc rejects a file until its last fault is fixed, so it cannot tell which
  // fix is to blame.
  std::erase_if(Affected,
                [&](size_t Unit) { return Units.unit(Unit).IsPlain; });
  Broken = Nvcc->findBroken(Affected, Overlay);
  for (const auto &[Unit, Error] : Broken)
    freezeInputs(Unit, "it was withdrawn, as nvcc rejects the fixed " +
                           Disk.displayName(Units.unit(Unit).File) + ": " +
                           Error);
  return Broken.empty();
}

std::vector<FileGroup> FixLoop::groups() {
  std::erase_if(Overlay, [&](const auto &File) {
    return File.second == Disk.text(File.first);
  });
  llvm::EquivalenceClasses<StringRef> Related;
  for (size_t Unit : Findings.soundUnits())
    for (const InputFile &Input : Units.original(Unit).Inputs)
      if (Overlay.contains(Input.Path))
        Related.unionSets(Units.unit(Unit).File, Input.Path);

  for (const auto &[First, Second] : EditedTogether)
    Related.unionSets(First, Second);

  std::map<StringRef, FileGroup> Groups;
  for (const auto &[File, Text] : Overlay) {
    FileGroup &Group = Groups[Related.getOrInsertLeaderValue(File)];
    Group.Files[File] = Text;
    Group.Fixes += FixesByFile.lookup(File);
  }
  auto Values = llvm::make_second_range(Groups);
  return {Values.begin(), Values.end()};
}

std::vector<FileGroup> FixLoop::run() {
  // Each new start has withdrawn something more, or checks more; and what has
  // not changed is not parsed again.
  while (!runPasses() || !passesFinalChecks())
    continue;
  return groups();
}

std::vector<FileGroup> makeFixes(Analyzer &Units, Review &Findings,
                                 SourceFiles &Disk, bool AllowUnsafe,
                                 Verifier *Nvcc) {
  return FixLoop(Units, Findings, Disk, AllowUnsafe, Nvcc).run();
}

} // namespace clang::cutidy
