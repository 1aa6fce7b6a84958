//===- Review.cpp - The findings that a run stands by ---------------------===//

#include "../Discover/Ownership.h"
#include "../Git.h"
#include "../Program/Verdicts.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Driver/Run/Review.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace clang::cutidy {

static FailureRecord describeFailure(const SourceUnit &Unit,
                                     const ParseResult &Result) {
  std::string Cause = Result.Failure;
  if (Cause.empty()) {
    StringRef First = Result.Errors.front().Message;
    if (First.ends_with("file not found"))
      Cause = First.str() + (Unit.IsListed
                                 ? "; build what generates it, or generate "
                                   "compile_commands.json again"
                                 : "; pass its folder as -- -I DIR, or the "
                                   "build folder as -p DIR");
    else if (First.contains("exceeded maximum"))
      Cause = "it passes Clang's limit on nesting; simplify it, or raise the "
              "limit with the flag that Clang has for it";
    else if (First.starts_with("UTF-16"))
      Cause = "it includes a UTF-16 file; convert that to UTF-8";
    else
      Cause = "it does not compile; correct it, or pass its flags with -p DIR "
              "or after --";
  }
  return {Unit.File,
          (Result.isUsable() ? "analysed in part: " : "not analysed: ") + Cause,
          Result.Errors};
}

Review::Review(Analyzer &Units, Census &Words, const Workload &Work,
               SourceFiles &Disk, Ownership &Owner, const Baseline &Stored,
               bool Writes)
    : Units(Units), Words(Words), Scope(Work.Scope),
      GuessesFlags(Work.GuessesFlags), Disk(Disk), Owner(Owner),
      Writes(Writes) {
  FileContents Committed;
  for (const std::string &Header : Scope.Headers)
    if (std::optional<std::string> Text = committedText(Header);
        Text && *Text != Disk.text(Header))
      Committed[Header] = std::move(*Text);
  sortOutUnits(Committed);

  if (llvm::any_of(Sound, [&](size_t I) { return Units.unit(I).IsBystander; }))
    for (const MergedFinding &F : merged(Committed))
      if (F.IsFromBystanders &&
          !llvm::is_contained(Scope.Headers, F.Where.File))
        Background.add(keyOf(F));

  std::vector<FindingKey> Keys;
  for (const FindingRecord &F : wantedFindings({}))
    Keys.push_back(keyOf(F));
  const llvm::BitVector Hidden = Stored.match(Keys);
  for (unsigned Index : Hidden.set_bits())
    Known.add(Keys[Index]);
}

void Review::sortOutUnits(const FileContents &Committed) {
  llvm::StringSet<> Included;
  for (size_t I = 0; I != Units.size(); ++I) {
    const ParseResult &Result = Units.original(I);
    if (Result.compiles())
      for (const InputFile &Input : Result.Inputs)
        if (Input.Path != Units.unit(I).File)
          Included.insert(Input.Path);
  }

  for (size_t I = 0; I != Units.size(); ++I) {
    const SourceUnit &Unit = Units.unit(I);
    const ParseResult &Result = Units.original(I);
    // A .cu file that is written to be included need not compile alone.
    if (!Result.compiles() && !Unit.IsListed && Included.contains(Unit.File))
      continue;
    const std::string Name = Disk.displayName(Unit.File);
    if (Result.compiles() || (Result.isUsable() && !Unit.IsBystander))
      Sound.push_back(I);
    // Another unit's fix knows nothing of what this one has skipped.
    if (Result.isUsable() && (!Result.compiles() || !Result.Skipped.empty()))
      for (const InputFile &Input : Result.Inputs)
        if (Input.Path != Unit.File)
          Frozen.try_emplace(Input.Path, Name + " was analysed only in part");
    if (Result.compiles())
      continue;
    Frozen.try_emplace(Unit.File, Name + " could not be analysed");
    if (!llvm::is_contained(
            llvm::map_range(Failures, std::mem_fn(&FailureRecord::File)),
            Unit.File) &&
        (!Unit.IsBystander || Units.analyse(I, Committed).front()->compiles()))
      Failures.push_back(describeFailure(Unit, Result));
  }
}

std::vector<MergedFinding> Review::merged(const FileContents &Overlay) {
  std::vector<UnitView> Views;
  std::vector<const ParseResult *> Results = Units.analyse(Sound, Overlay);
  for (auto [Index, Result] : llvm::zip_equal(Sound, Results)) {
    const SourceUnit &Unit = Units.unit(Index);
    Views.push_back({Unit.File,
                     Result,
                     Unit.IsBystander,
                     {},
                     Unit.IsListed || Unit.IsPlain || !GuessesFlags});
  }
  SourceFiles Texts(Disk.workingDir());
  for (const auto &[Path, Text] : Overlay)
    Texts.setText(Path, Text);
  weighFindings(Views, Words, Texts);
  std::erase_if(Views, [](const UnitView &View) {
    return View.Findings.empty() && View.IsBystander &&
           !View.Result->Summary.IsCuda;
  });
  return mergeFindings(Views, Disk);
}

/// Those that the run is about, and that no unit instantiates.
std::vector<const TemplateRecord *>
Review::unusedTemplates(const FileContents &Overlay) {
  std::map<FilePosition, const TemplateRecord *> Unused;
  std::vector<const ParseResult *> Results = Units.analyse(Sound, Overlay);
  for (auto [Index, Result] : llvm::zip_equal(Sound, Results))
    for (const TemplateRecord &T : Result->Templates)
      if (!Units.unit(Index).IsBystander ||
          llvm::is_contained(Scope.Headers, T.Where.File))
        Unused.try_emplace(T.Where, &T);
  for (const ParseResult *Result : Results)
    for (const TemplateRecord &T : Result->Templates)
      if (T.IsInstantiated)
        Unused.erase(T.Where);
  std::erase_if(Unused, [&](const auto &Entry) {
    return !Scope.contains(Entry.first.File) ||
           Scope.excludes(Entry.first.File);
  });
  auto Records = llvm::make_second_range(Unused);
  return {Records.begin(), Records.end()};
}

SourceFiles &Review::filesWith(StringRef Path) {
  return EditedPaths.contains(Path) ? *Edited : Disk;
}

FindingKey Review::keyOf(const FindingRecord &F) {
  return FindingKey::of(F, filesWith(F.Where.File).locate(F.Where));
}

FindingKey Review::fixKeyOf(const FindingRecord &F) {
  FindingKey Key = keyOf(F);
  if (const Remark *Fix = F.preferredFix(/*AllowUnsafe=*/true))
    for (const FileEdit &Edit : Fix->Edits)
      // Once another fix has added an #include, this one no longer does.
      if (!StringRef(Edit.Text).contains("#include"))
        Key.Message += Edit.Text;
  return Key;
}

void Review::withdraw(const FindingRecord &F, const Twine &Reason) {
  Withdrawn.try_emplace(fixKeyOf(F), Reason.str());
}

void Review::freeze(StringRef File, const Twine &Reason) {
  Frozen.try_emplace(File, Reason.str());
}

std::string Review::objectionToFile(StringRef File, StringRef Check) {
  if (std::string Foreign = Owner.objection(File, Check); !Foreign.empty())
    return Foreign;
  if (auto It = Frozen.find(File); It != Frozen.end())
    return It->second;
  std::string Name = Disk.displayName(File);
  if (Writes && !llvm::sys::fs::can_write(File))
    return Name + " is read-only";

  const auto &Versions = ParsedVersions[File];
  if (Versions.size() != 1 ||
      !Versions.contains(hashSource(filesWith(File).text(File))))
    return Name + " changed on disk after it was analysed; run cutidy again";
  return {};
}

std::string Review::objectionToFix(const FindingRecord &F) {
  const Remark *Fix = F.preferredFix(/*AllowUnsafe=*/true);
  if (!Fix)
    return {};
  if (auto It = Withdrawn.find(fixKeyOf(F)); It != Withdrawn.end())
    return It->second;
  for (const FileEdit &Edit : Fix->Edits) {
    auto [It, IsNew] = Objections.try_emplace({Edit.File, F.Check});
    if (IsNew)
      It->second = objectionToFile(Edit.File, F.Check);
    if (!It->second.empty())
      return It->second;
  }
  return {};
}

size_t Review::dropKnown(std::vector<FindingRecord> &Findings,
                         const Baseline &Known) {
  std::vector<FindingKey> Keys;
  for (const FindingRecord &F : Findings)
    Keys.push_back(keyOf(F));
  const llvm::BitVector Hidden = Known.match(Keys, [&](const FindingKey &Key) {
    if (!EditedPaths.contains(Key.File))
      return false;
    return llvm::none_of(
        llvm::split(Disk.text(Key.File), '\n'),
        [&](StringRef Line) { return FindingKey::codeOf(Line) == Key.Code; });
  });
  std::vector<FindingRecord> Left;
  for (auto [Index, F] : llvm::enumerate(Findings))
    if (!Hidden[Index])
      Left.push_back(std::move(F));
  Findings = std::move(Left);
  return Hidden.count();
}

/// The findings that the user asked for, before the baseline has its say.
std::vector<FindingRecord> Review::wantedFindings(const FileContents &Overlay) {
  std::vector<FindingRecord> Findings, OfBystanders;
  for (MergedFinding &F : merged(Overlay))
    (F.IsFromBystanders ? OfBystanders : Findings).push_back(std::move(F));
  dropKnown(OfBystanders, Background);
  llvm::append_range(Findings, OfBystanders);
  for (const TemplateRecord *T : unusedTemplates(Overlay))
    if (llvm::is_contained(Scope.Headers, T->Where.File))
      llvm::append_range(Findings, T->Findings);
  llvm::stable_sort(
      Findings, [](const FindingRecord &A, const FindingRecord &B) {
        return std::tie(A.Where, A.Check) < std::tie(B.Where, B.Check);
      });

  std::erase_if(Findings, [&](const FindingRecord &F) {
    return Scope.excludes(F.Where.File);
  });
  Filtered = std::erase_if(Findings, [&](const FindingRecord &F) {
    return F.IsFiltered && !llvm::is_contained(Scope.Headers, F.Where.File);
  });
  return Findings;
}

std::vector<FindingRecord> Review::findings(const FileContents &Overlay) {
  Edited.emplace(Disk.workingDir());
  EditedPaths.clear();
  for (const auto &[Path, Text] : Overlay) {
    Edited->setText(Path, Text);
    EditedPaths.insert(Path);
  }
  Objections.clear();
  ParsedVersions.clear();
  for (const ParseResult *Result : Units.analyse(Sound, Overlay))
    for (const InputFile &Input : Result->Inputs)
      ParsedVersions[Input.Path].insert(Input.Hash);

  std::vector<FindingRecord> Findings = wantedFindings(Overlay);
  InBaseline = dropKnown(Findings, Known);
  for (FindingRecord &F : Findings)
    if (std::string Objection = objectionToFix(F); !Objection.empty())
      F.dropFixes(NoFixPrefix.str() + Objection);
  return Findings;
}

RunReport Review::report(const FileContents &Overlay) {
  RunReport Report{findings(Overlay), Failures};
  llvm::StringSet<> Analysed;
  Analysed.insert_range(Scope.Headers);
  for (size_t Index : Sound)
    if (!Units.unit(Index).IsBystander)
      Analysed.insert(Units.unit(Index).File);
  for (auto [Index, Result] :
       llvm::zip_equal(Sound, Units.analyse(Sound, Overlay))) {
    // A finding may have stood between nvcc and the file's other errors.
    if (!Result->compiles() && Units.original(Index).compiles())
      Report.Failures.push_back(describeFailure(Units.unit(Index), *Result));
    if (!Result->compiles() || Units.unit(Index).IsBystander)
      continue;
    llvm::append_range(Report.Skipped, Result->Skipped);
    if (!Result->Unfinished.empty())
      Report.Caveats.push_back(
          Disk.displayName(Result->Unfinished.front().Where.File) + ": " +
          Result->Unfinished.front().Message +
          " is too large to follow to the end, so it is checked in part");
    for (const Remark &Error : Result->ErrorsOfTargets)
      Report.Caveats.push_back(Disk.displayName(Units.unit(Index).File) +
                               " could not be analysed " + Error.Message);
  }
  llvm::stable_sort(Report.Skipped, [](const Remark &A, const Remark &B) {
    return A.Where < B.Where;
  });
  Report.Skipped.erase(llvm::unique(Report.Skipped,
                                    [](const Remark &A, const Remark &B) {
                                      return A.Where == B.Where;
                                    }),
                       Report.Skipped.end());
  for (const FailureRecord &Failure : Report.Failures)
    Analysed.erase(Failure.File);
  Report.FilesAnalysed = Analysed.size();
  Report.FilesNotAnalysed = Report.Failures.size();
  Report.FindingsInBaseline = InBaseline;
  Report.FindingsWaiting =
      llvm::count_if(Report.Findings, [](const FindingRecord &F) {
        return llvm::any_of(F.Notes, [](const Remark &Note) {
          return Note.Message.ends_with(WaitingReason);
        });
      });
  Report.FindingsFiltered = Filtered;
  std::map<std::string, SmallVector<std::string>> Unprepared;
  for (const TemplateRecord *T : unusedTemplates(Overlay)) {
    Report.KernelTemplatesUnchecked += T->IsKernel;
    if (T->IsRequested && !T->IsKernel)
      Unprepared[T->Where.File].push_back(
          std::to_string(filesWith(T->Where.File).locate(T->Where).Line));
  }
  for (const auto &[File, Lines] : Unprepared)
    Report.Caveats.push_back(
        Disk.displayName(File) + ": nothing instantiates " +
        (Lines.size() == 1 ? "the template on line "
                           : "the templates on lines ") +
        llvm::join(Lines, ", ") +
        "; to prepare one, instantiate it in a CUDA file of the project");
  return Report;
}

} // namespace clang::cutidy
