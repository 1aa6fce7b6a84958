//===- Run.cpp - A batch run from start to end ----------------------------===//

#include "Paths.h"
#include "cutidy/Driver/AtomicWrite.h"
#include "cutidy/Driver/CheckPages.h"
#include "cutidy/Driver/FixLoop.h"
#include "cutidy/Driver/Run.h"
#include "cutidy/Driver/Shard.h"
#include "cutidy/Driver/Verifier.h"
#include "cutidy/Report/Diff.h"
#include "cutidy/Report/Text.h"
#include "cutidy/Toolchain/Config.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace clang::cutidy {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::sys::path::parent_path;

class Run {
public:
  /// The paths in \p Options start at \p SelectionDir.
  Run(const RunOptions &Options, StringRef SelectionDir, SourceFiles &Disk,
      Configuration &Config)
      : Options(Options), Disk(Disk), Tools(Options.CudaPath),
        Sources(Options.Files, SelectionDir, Tools),
        Units(Tools, Config, Options.Analysis) {}

  /// One of these comes first.
  Error findUnits();
  void takeUnits(JoinedShards Shards);

  Expected<ExitCode> execute();

private:
  std::string resolve(StringRef Path) const {
    return resolvedPath(absolutePath(Path, Disk.workingDir()));
  }
  Error analyse();
  Error readBaseline();
  Error writeBaseline(RunReport &Report);
  Expected<std::vector<FileGroup>> fix();
  Expected<bool> addBystanders(ArrayRef<FileGroup> Groups);
  Error exportFixes(ArrayRef<FileGroup> Groups);
  RunReport write(ArrayRef<FileGroup> Groups);
  RunReport printPatch(ArrayRef<FileGroup> Groups);
  void printJSON(const RunReport &Report);
  void print(const RunReport &Report);

  const RunOptions &Options;
  SourceFiles &Disk;
  Toolchain Tools;
  Discovery Sources;
  Analyzer Units;
  Workload Work;
  Baseline Known;
  std::optional<Review> Findings;
};

} // namespace

Error Run::findUnits() {
  if (Error E = Sources.findWorkload().moveInto(Work))
    return E;
  for (size_t Place :
       unitsOfShard(Work, Options.Shard.value_or(ShardNumber{1, 1})))
    Units.add(Work.Units[Place]);
  return Error::success();
}

void Run::takeUnits(JoinedShards Shards) {
  Work = std::move(Shards.Work);
  for (auto [Unit, Result] : llvm::zip_equal(Work.Units, Shards.Results))
    Units.add(Unit, std::move(Result));
}

/// Parses the units that are new, and starts the review afresh.
Error Run::analyse() {
  if (Error E = Units.start())
    return E;
  // The users of a header may turn out to fail, or to leave it out under their
  // flags. A shard cannot tell, since it has only some of them.
  auto Parsed = llvm::seq(Units.size());
  for (const std::string &Header : Work.Scope.Headers) {
    if (Options.Shard || llvm::any_of(Parsed, [&](size_t I) {
          const ParseResult &Result = Units.original(I);
          return Units.unit(I).File == Header ||
                 (Result.succeeded() && Result.input(Header));
        }))
      continue;
    Expected<SourceUnit> Unit = Sources.unitOfItsOwn(Header);
    if (!Unit)
      return Unit.takeError();
    Units.add(std::move(*Unit));
  }
  if (Error E = Units.start())
    return E;
  Findings.emplace(Units, Work.Scope, Disk, Known);
  return Error::success();
}

Error Run::readBaseline() {
  if (Options.BaselineFile.empty() || Options.WriteBaseline)
    return Error::success();
  std::string Path = resolve(Options.BaselineFile);
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (Error E = Buffer
                    ? Baseline::parse((*Buffer)->getBuffer(), parent_path(Path))
                          .moveInto(Known)
                    : llvm::errorCodeToError(Buffer.getError()))
    return createStringError(
        "cannot read the baseline " + Options.BaselineFile + ": " +
        toString(std::move(E)) + "; write it with --write-baseline");
  return Error::success();
}

static Error writeOutputFile(const std::string &Path, StringRef Text) {
  if (llvm::sys::fs::exists(Path) && !llvm::sys::fs::is_regular_file(Path))
    return createStringError(Path + " is not a regular file; name one");
  if (std::optional<FailureRecord> Failure = replaceFiles({{Path, Text}}))
    return createStringError(Path + ": " + Failure->Message);
  return Error::success();
}

Error Run::writeBaseline(RunReport &Report) {
  Baseline New;
  for (const FindingRecord &F : Report.Findings)
    New.add(FindingKey::of(F, Disk.locate(F.Where)));
  Report.FindingsInBaseline = std::exchange(Report.Findings, {}).size();
  std::string Path = resolve(Options.BaselineFile);
  return writeOutputFile(Path, New.print(parent_path(Path)));
}

/// A file that was not asked for must not be broken by an edit to its header.
Expected<bool> Run::addBystanders(ArrayRef<FileGroup> Groups) {
  llvm::StringSet<> Present, Headers;
  for (size_t I = 0; I != Units.size(); ++I)
    Present.insert(Units.unit(I).File);
  for (const FileGroup &Group : Groups)
    for (StringRef File : llvm::make_first_range(Group.Files))
      if (!Present.contains(File) || hasHeaderExtension(File))
        Headers.insert(File);
  if (Headers.empty())
    return false;

  Expected<std::vector<SourceUnit>> Users = Sources.findUsers(Headers);
  if (!Users)
    return Users.takeError();
  size_t Before = Units.size();
  for (SourceUnit &User : *Users)
    if (!Present.contains(User.File))
      Units.add(std::move(User));
  return Units.size() != Before;
}

Expected<std::vector<FileGroup>> Run::fix() {
  Verifier Nvcc(Units, Tools, Options.Analysis.Workers);
  while (true) {
    std::vector<FileGroup> Groups =
        makeFixes(Units, *Findings, Disk, Options.UnsafeFixes,
                  Options.Verify ? &Nvcc : nullptr);
    Expected<bool> Added = addBystanders(Groups);
    if (!Added)
      return Added.takeError();
    if (!*Added)
      return Groups;
    if (Error E = analyse())
      return std::move(E);
  }
}

static FileContents allFiles(ArrayRef<FileGroup> Groups) {
  FileContents Files;
  for (const FileGroup &Group : Groups)
    Files.insert(Group.Files.begin(), Group.Files.end());
  return Files;
}

Error Run::exportFixes(ArrayRef<FileGroup> Groups) {
  Expected<std::string> YAML =
      replacementsYAML(Findings->findings({}), allFiles(Groups), Disk);
  if (!YAML)
    return YAML.takeError();
  return writeOutputFile(resolve(Options.ExportFixes), *YAML);
}

RunReport Run::write(ArrayRef<FileGroup> Groups) {
  FileContents Written;
  unsigned Fixes = 0;
  std::vector<FailureRecord> Failures;
  for (const FileGroup &Group : Groups) {
    std::vector<FileUpdate> Updates;
    for (const auto &[Path, Text] : Group.Files)
      Updates.push_back({Path, Text, Disk.text(Path)});
    if (std::optional<FailureRecord> Failure = replaceFiles(Updates)) {
      if (Updates.size() > 1)
        Failure->Message += " (" + counted(Updates.size() - 1, "file") +
                            " that its fixes go with also stayed as before)";
      Failures.push_back(std::move(*Failure));
      continue;
    }
    Written.insert(Group.Files.begin(), Group.Files.end());
    Fixes += Group.Fixes;
  }

  RunReport Report = Findings->report(Written);
  llvm::append_range(Report.Failures, Failures);
  Report.FixesMade = Fixes;
  Report.FilesFixed = Written.size();
  for (auto &[Path, Text] : Written)
    Disk.setText(Path, std::move(Text));
  return Report;
}

RunReport Run::printPatch(ArrayRef<FileGroup> Groups) {
  RunReport Report = Findings->report({});
  FileContents Patched = allFiles(Groups);
  for (const FileGroup &Group : Groups)
    Report.FixesMade += Group.Fixes;
  Report.FilesFixed = Patched.size();
  SourceFiles After(Disk.workingDir());
  for (const auto &[Path, Text] : Patched) {
    printDiff(relativePath(Path, Disk.workingDir()), Disk.text(Path), Text,
              llvm::outs());
    After.setText(Path, Text);
  }
  llvm::outs().flush();

  std::vector<FindingRecord> Left = Findings->findings(Patched);
  if (!Left.empty() && !Patched.empty())
    llvm::errs() << "after the patch, these findings would remain:\n";
  printFindings(Left, After, llvm::errs());
  return Report;
}

void Run::printJSON(const RunReport &Report) {
  llvm::json::OStream J(llvm::outs(), /*IndentSize=*/2);
  J.object([&] {
    writeJSONMembers(Report, Disk, J);
    if (Options.Shard)
      J.attribute("shard", describeShard(Options, Work, Units));
  });
  llvm::outs() << '\n';
}

void Run::print(const RunReport &Report) {
  switch (Options.Format) {
  case OutputFormat::Text:
    printFindings(Report.Findings, Disk, llvm::outs());
    break;
  case OutputFormat::JSON:
    printJSON(Report);
    break;
  case OutputFormat::SARIF:
    printSARIF(Report, checkPages(), CUTIDY_VERSION, Disk, llvm::outs());
    break;
  case OutputFormat::GitHub:
    printGitHubCommands(
        Report,
        resolve(llvm::sys::Process::GetEnv("GITHUB_WORKSPACE").value_or(".")),
        Disk, llvm::outs());
    break;
  }
  llvm::outs().flush();
}

Expected<ExitCode> Run::execute() {
  if (Error E = readBaseline())
    return std::move(E);
  if (Error E = analyse())
    return std::move(E);

  std::vector<FileGroup> Groups;
  if (Options.makesFixes())
    if (Error E = fix().moveInto(Groups))
      return std::move(E);
  if (!Options.ExportFixes.empty())
    if (Error E = exportFixes(Groups))
      return std::move(E);
  RunReport Report = Options.Diff  ? printPatch(Groups)
                     : Options.Fix ? write(Groups)
                                   : Findings->report({});
  llvm::append_range(Report.Failures, Work.Failures);
  if (Options.WriteBaseline)
    if (Error E = writeBaseline(Report))
      return std::move(E);

  if (!Options.Diff)
    print(Report);
  printFailures(Report.Failures, Disk, llvm::errs());
  printSummary(Report, /*IsDryRun=*/Options.Diff, llvm::errs());
  return !Report.Failures.empty()   ? ExitCode::Trouble
         : !Report.Findings.empty() ? ExitCode::FindingsRemain
                                    : ExitCode::Clean;
}

Expected<ExitCode> run(RunOptions Options, StringRef WorkingDir) {
  SourceFiles Disk(WorkingDir);
  std::optional<JoinedShards> Shards;
  if (Options.Merge) {
    if (Error E = joinShards(Options.Files.Paths, Disk).moveInto(Shards))
      return std::move(E);
    Options.Files = Shards->Files;
    Options.Checks = Shards->Checks;
  }
  Expected<Configuration> Config = Configuration::create(Options.Checks);
  if (!Config)
    return Config.takeError();

  Run R(Options, Shards ? StringRef(Shards->Work.Scope.WorkingDir) : WorkingDir,
        Disk, *Config);
  if (Shards)
    R.takeUnits(std::move(*Shards));
  else if (Error E = R.findUnits())
    return std::move(E);
  return R.execute();
}

} // namespace clang::cutidy
