//===- Review.cpp - The findings that a run stands by ---------------------===//

#include "cutidy/Driver/Review.h"
#include "cutidy/Checks/CudaModule.h"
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
  return {Unit.File, "not analysed: " + Cause, Result.Errors};
}

Review::Review(Analyzer &Units, const RunScope &Scope, SourceFiles &Disk,
               Baseline Known)
    : Units(Units), Scope(Scope), Disk(Disk), Known(std::move(Known)) {
  sortOutUnits();
  if (llvm::none_of(Sound, [&](size_t I) { return Units.unit(I).IsBystander; }))
    return;
  for (const MergedFinding &F : mergeFindings(views({}), Disk))
    if (F.IsFromBystanders && !llvm::is_contained(Scope.Headers, F.Where.File))
      Background.add(keyOf(F));
}

void Review::sortOutUnits() {
  llvm::StringSet<> Included;
  for (size_t I = 0; I != Units.size(); ++I) {
    if (!Units.original(I).succeeded())
      continue;
    Sound.push_back(I);
    for (const InputFile &Input : Units.original(I).Inputs)
      if (Input.Path != Units.unit(I).File)
        Included.insert(Input.Path);
  }

  for (size_t I = 0; I != Units.size(); ++I) {
    const SourceUnit &Unit = Units.unit(I);
    // A .cu file that is written to be included need not compile alone.
    if (Units.original(I).succeeded() ||
        (!Unit.IsListed && Included.contains(Unit.File)))
      continue;
    bool IsNew = Frozen
                     .try_emplace(Unit.File, Disk.displayName(Unit.File) +
                                                 " could not be analysed")
                     .second;
    if (IsNew && !Unit.IsBystander)
      Failures.push_back(describeFailure(Unit, Units.original(I)));
  }
}

std::vector<UnitView> Review::views(const FileContents &Overlay) {
  std::vector<UnitView> Views;
  std::vector<const ParseResult *> Results = Units.analyse(Sound, Overlay);
  for (auto [Index, Result] : llvm::zip_equal(Sound, Results))
    Views.push_back(
        {Units.unit(Index).File, Result, Units.unit(Index).IsBystander});
  return Views;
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

std::string Review::objectionToFile(StringRef File) {
  if (auto It = Frozen.find(File); It != Frozen.end())
    return It->second;
  std::string Name = Disk.displayName(File);
  if (!Scope.contains(File))
    return Name + " is outside the project; pass its folder too to edit it";
  if (Scope.excludes(File))
    return "it would edit " + Name + ", which is excluded";
  if (!llvm::sys::fs::can_write(File))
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
    auto [It, IsNew] = Objections.try_emplace(Edit.File);
    if (IsNew)
      It->second = objectionToFile(Edit.File);
    if (!It->second.empty())
      return It->second;
  }
  return {};
}

std::vector<FindingRecord> Review::findings(const FileContents &Overlay) {
  Edited.emplace(Disk.workingDir());
  EditedPaths.clear();
  for (const auto &[Path, Text] : Overlay) {
    Edited->setText(Path, Text);
    EditedPaths.insert(Path);
  }
  Objections.clear();
  InBaseline = 0;

  std::vector<UnitView> Views = views(Overlay);
  ParsedVersions.clear();
  for (const UnitView &View : Views)
    for (const InputFile &Input : View.Result->Inputs)
      ParsedVersions[Input.Path].insert(Input.Hash);

  Baseline KnownLeft = Known, BackgroundLeft = Background;
  std::vector<FindingRecord> Findings;
  for (MergedFinding &F : mergeFindings(Views, Disk)) {
    FindingKey Key = keyOf(F);
    if (Scope.excludes(F.Where.File) ||
        (F.IsFromBystanders && BackgroundLeft.take(Key)))
      continue;
    if (KnownLeft.take(Key)) {
      ++InBaseline;
      continue;
    }
    if (std::string Objection = objectionToFix(F); !Objection.empty())
      F.dropFixes(NoFixPrefix.str() + Objection);
    Findings.push_back(std::move(F));
  }
  return Findings;
}

RunReport Review::report(const FileContents &Overlay) {
  RunReport Report{findings(Overlay), Failures};
  llvm::StringSet<> Analysed;
  Analysed.insert_range(Scope.Headers);
  for (size_t Index : Sound)
    if (!Units.unit(Index).IsBystander)
      Analysed.insert(Units.unit(Index).File);
  for (const FailureRecord &Failure : Failures)
    Analysed.erase(Failure.File);
  Report.FilesAnalysed = Analysed.size();
  Report.FilesNotAnalysed = Failures.size();
  Report.FindingsInBaseline = InBaseline;
  return Report;
}

} // namespace clang::cutidy
