//===- Agreement.cpp - One list of findings from many parses --------------===//

#include "cutidy/Driver/Run/Agreement.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Tidy/FrontEnds.h"
#include <set>

namespace clang::cutidy {
namespace {

/// A finding as one unit has it.
struct Sighting {
  const UnitView *Unit;
  const FindingRecord *Finding;
};

/// Selects one of a finding's fixes.
using FixChoice = llvm::function_ref<const Remark *(const FindingRecord &)>;

class Merger {
public:
  Merger(ArrayRef<UnitView> Units, const SourceFiles &Files) : Files(Files) {
    for (const UnitView &Unit : Units)
      Configurations[Unit.MainFile].push_back(&Unit);
  }

  /// \p Sightings holds one for each unit.
  MergedFinding merge(ArrayRef<Sighting> Sightings) const;

private:
  const UnitView *findSilentConfiguration(ArrayRef<Sighting> Sightings,
                                          ArrayRef<FileEdit> Edits) const;
  std::string describe(const UnitView &A, const UnitView &B) const;

  const SourceFiles &Files;
  llvm::StringMap<SmallVector<const UnitView *, 1>> Configurations;
};

/// The edits that all units want, or else two units that differ.
struct Consensus {
  std::vector<FileEdit> Edits;
  const UnitView *For = nullptr;
  const UnitView *Against = nullptr;
};

} // namespace

static Consensus findConsensus(ArrayRef<Sighting> Sightings, FixChoice Choose) {
  std::map<FileEdit, const UnitView *> Wanted;
  for (const Sighting &S : Sightings)
    if (const Remark *Fix = Choose(*S.Finding))
      for (const FileEdit &Edit : Fix->Edits)
        Wanted.try_emplace(Edit, S.Unit);

  for (const Sighting &S : Sightings) {
    const Remark *Fix = Choose(*S.Finding);
    for (const auto &[Edit, Proposer] : Wanted)
      if (!Fix || (S.Unit->Result->input(Edit.File) &&
                   !llvm::binary_search(Fix->Edits, Edit)))
        return {{}, Proposer, S.Unit};
  }
  auto Edits = llvm::make_first_range(Wanted);
  return {{Edits.begin(), Edits.end()}};
}

const UnitView *
Merger::findSilentConfiguration(ArrayRef<Sighting> Sightings,
                                ArrayRef<FileEdit> Edits) const {
  const FilePosition &Where = Sightings.front().Finding->Where;
  for (const Sighting &S : Sightings)
    for (const UnitView *Other : Configurations.at(S.Unit->MainFile)) {
      auto IsOther = [&](const Sighting &T) { return T.Unit == Other; };
      // An added #include harms no configuration, but changed code may.
      auto ChangesItsCode = [&](const FileEdit &Edit) {
        return Edit.Length && Other->Result->compiles({Edit.File, Edit.Offset});
      };
      if (Other != S.Unit && llvm::none_of(Sightings, IsOther) &&
          (Other->Result->compiles(Where) ||
           llvm::any_of(Edits, ChangesItsCode)))
        return Other;
    }
  return nullptr;
}

std::string Merger::describe(const UnitView &A, const UnitView &B) const {
  auto [First, Second] = std::minmax(A.MainFile, B.MainFile);
  if (First == Second)
    return "the build configurations of " + Files.displayName(First);
  return Files.displayName(First) + " and " + Files.displayName(Second);
}

static void mergeAlternatives(ArrayRef<Sighting> Sightings,
                              std::vector<Remark> &Notes) {
  for (Remark &Note : Notes)
    if (Note.IsAlternative)
      Note.Edits = findConsensus(Sightings,
                                 [&](const FindingRecord &F) -> const Remark * {
                                   auto It = llvm::find_if(
                                       F.Notes, [&](const Remark &Other) {
                                         return Other.Message == Note.Message;
                                       });
                                   return It == F.Notes.end() ? nullptr : &*It;
                                 })
                       .Edits;
  std::erase_if(Notes, [](const Remark &Note) {
    return Note.IsAlternative && Note.Edits.empty();
  });
}

MergedFinding Merger::merge(ArrayRef<Sighting> Sightings) const {
  // The fix is only as safe as the most doubtful unit takes it to be.
  const Sighting *Doubtful = llvm::find_if(
      Sightings, [](const Sighting &S) { return S.Finding->Edits.empty(); });
  MergedFinding Result{
      *(Doubtful == Sightings.end() ? Sightings.front() : *Doubtful).Finding,
      llvm::all_of(Sightings,
                   [](const Sighting &S) { return S.Unit->IsBystander; })};
  Result.Message = Sightings.front().Finding->Message;
  Result.IsFiltered = llvm::all_of(
      Sightings, [](const Sighting &S) { return S.Finding->IsFiltered; });

  Consensus Fix = findConsensus(Sightings, [](const FindingRecord &F) {
    return F.preferredFix(/*AllowUnsafe=*/true);
  });
  if (!Fix.Edits.empty())
    Fix.For = Fix.Against = findSilentConfiguration(Sightings, Fix.Edits);
  if (Fix.Against) {
    Result.dropFixes(NoFixPrefix.str() + describe(*Fix.For, *Fix.Against) +
                     " disagree about the edit; write one that suits both");
    return Result;
  }
  if (const Remark *Preferred = Result.preferredFix(/*AllowUnsafe=*/true))
    const_cast<Remark *>(Preferred)->Edits = std::move(Fix.Edits);
  mergeAlternatives(Sightings, Result.Notes);
  return Result;
}

/// One sighting for each unit in \p Group, starting with \p First. A unit that
/// words the finding otherwise has a say all the same.
static std::vector<Sighting> counterparts(const Sighting &First,
                                          ArrayRef<Sighting> Group) {
  std::vector<Sighting> Result = {First};
  for (const Sighting &S : Group) {
    if (S.Unit == First.Unit)
      continue;
    if (S.Unit != Result.back().Unit)
      Result.push_back(S);
    else if (S.Finding->Message == First.Finding->Message)
      Result.back() = S;
  }
  return Result;
}

std::vector<MergedFinding> mergeFindings(ArrayRef<UnitView> Units,
                                         const SourceFiles &Files) {
  std::map<std::pair<FilePosition, StringRef>, std::vector<Sighting>> Groups;
  for (const UnitView &Unit : Units)
    for (const FindingRecord &F : Unit.Findings)
      Groups[{F.Where, F.Check}].push_back({&Unit, &F});

  Merger M(Units, Files);
  std::vector<MergedFinding> Findings;
  for (const auto &[Place, Group] : Groups) {
    std::set<StringRef> Messages;
    for (const Sighting &S : Group)
      if (Messages.insert(S.Finding->Message).second)
        Findings.push_back(M.merge(counterparts(S, Group)));
  }
  return Findings;
}

} // namespace clang::cutidy
