//===- Shard.cpp - A run in parts -----------------------------------------===//

#include "../Paths.h"
#include "../RawJSON.h"
#include "cutidy/Driver/Run/Shard.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

namespace clang::cutidy {

namespace json = llvm::json;
using llvm::createStringError;
using llvm::Error;
using Strings = std::vector<std::string>;

std::vector<size_t> unitsOfShard(const Workload &Work, ShardNumber Number) {
  std::vector<size_t> Places;
  for (size_t I = 0, File = 0; I != Work.Units.size(); ++I) {
    File += I != 0 && Work.Units[I].File != Work.Units[I - 1].File;
    if (File % Number.Count == Number.Index - 1)
      Places.push_back(I);
  }
  return Places;
}

static json::Value toJSON(const FailureRecord &F) {
  return json::Object{{"file", rawToJSON(F.File)},
                      {"message", rawToJSON(F.Message)}};
}

static bool fromJSON(const json::Value &V, FailureRecord &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapRaw(O, "file", F.File) && mapRaw(O, "message", F.Message);
}

/// What all shards of a run have in common.
static json::Value describeRun(const RunOptions &Options,
                               const Workload &Work) {
  Strings Files;
  for (const SourceUnit &Unit : Work.Units)
    Files.push_back(Unit.File);
  return json::Object{
      {"count", Options.Shard->Count},
      {"files", rawList(Files)},
      {"failures", Work.Failures},
      {"workingDir", rawToJSON(Work.Scope.WorkingDir)},
      {"roots", rawList(Work.Scope.Roots)},
      {"named", rawList(Work.Scope.Named)},
      {"turnedOff", Work.FilesTurnedOff},
      {"guessesFlags", Work.GuessesFlags},
      {"folders", Work.MustCheckSomething},
      {"hook", Options.Files.IsHook},
      {"headers", rawList(Work.Scope.Headers)},
      {"excludes", rawList(Work.Scope.Excludes)},
      {"paths", rawList(Options.Files.Paths)},
      {"buildPath", rawToJSON(Options.Files.BuildPath)},
      {"hasFlags", Options.Files.Flags.has_value()},
      {"flags", rawList(Options.Files.Flags.value_or(Strings()))},
      {"checks", rawToJSON(Options.Checks.Checks)},
      {"config", rawToJSON(Options.Checks.Config)},
      {"strict", Options.Checks.Strict}};
}

static bool fromJSON(const json::Value &V, JoinedShards &Run, json::Path P) {
  json::ObjectMapper O(V, P);
  RunScope &Scope = Run.Work.Scope;
  Strings Files;
  bool HasFlags = false;
  if (!O || !mapRawList(O, "files", Files) ||
      !O.map("failures", Run.Work.Failures) ||
      !mapRaw(O, "workingDir", Scope.WorkingDir) ||
      !mapRawList(O, "roots", Scope.Roots) ||
      !mapRawList(O, "named", Scope.Named) ||
      !O.mapOptional("guessesFlags", Run.Work.GuessesFlags) ||
      !O.mapOptional("folders", Run.Work.MustCheckSomething) ||
      !O.map("turnedOff", Run.Work.FilesTurnedOff) ||
      !O.map("hook", Run.Files.IsHook) ||
      !mapRawList(O, "headers", Scope.Headers) ||
      !mapRawList(O, "excludes", Scope.Excludes) ||
      !mapRawList(O, "paths", Run.Files.Paths) ||
      !mapRaw(O, "buildPath", Run.Files.BuildPath) ||
      !O.map("hasFlags", HasFlags) ||
      (HasFlags && !mapRawList(O, "flags", Run.Files.Flags.emplace())) ||
      !mapRaw(O, "checks", Run.Checks.Checks) ||
      !mapRaw(O, "config", Run.Checks.Config) ||
      !O.map("strict", Run.Checks.Strict))
    return false;
  Run.Files.Excludes = Scope.Excludes;
  for (std::string &File : Files)
    Run.Work.Units.push_back({std::move(File)});
  Run.Results.resize(Files.size());
  return true;
}

static json::Value describeUnit(const SourceUnit &Unit,
                                const ParseResult &Result) {
  return json::Object{{"directory", rawToJSON(Unit.Command.Directory)},
                      {"file", rawToJSON(Unit.Command.Filename)},
                      {"arguments", rawList(Unit.Command.CommandLine)},
                      {"listed", Unit.IsListed},
                      {"bystander", Unit.IsBystander},
                      {"plain", Unit.IsPlain},
                      {"path", rawToJSON(Unit.File)},
                      {"result", Result}};
}

static bool readUnit(const json::Value &V, SourceUnit &Unit,
                     ParseResult &Result, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapRaw(O, "directory", Unit.Command.Directory) &&
         mapRaw(O, "file", Unit.Command.Filename) &&
         mapRawList(O, "arguments", Unit.Command.CommandLine) &&
         O.map("listed", Unit.IsListed) &&
         O.map("bystander", Unit.IsBystander) &&
         O.mapOptional("plain", Unit.IsPlain) &&
         (!Unit.File.empty() || mapRaw(O, "path", Unit.File)) &&
         O.map("result", Result);
}

json::Value describeShard(const RunOptions &Options, const Workload &Work,
                          const Analyzer &Units, const CensusRecord &Words) {
  const size_t Own = unitsOfShard(Work, *Options.Shard).size();
  json::Array Described, Witnesses, Answers;
  for (size_t I = 0; I != Units.size(); ++I)
    (I < Own ? Described : Witnesses)
        .push_back(describeUnit(Units.unit(I), Units.original(I)));
  for (const auto &[Asked, Files] : Words.FilesWith)
    Answers.push_back(json::Object{{"among", llvm::to_underlying(Asked.first)},
                                   {"text", rawToJSON(Asked.second)},
                                   {"files", rawList(Files)}});
  return json::Object{{"index", Options.Shard->Index},
                      {"run", describeRun(Options, Work)},
                      {"units", std::move(Described)},
                      {"witnesses", std::move(Witnesses)},
                      {"words", std::move(Answers)}};
}

/// If this folder is to its project as the shard's was to its own, the shard's
/// paths are taken to mean this project.
static void relocateToHere(json::Value &Shard, const Workload &Work,
                           StringRef WorkingDir) {
  if (Work.Scope.Roots.empty() || Work.Scope.WorkingDir == WorkingDir)
    return;
  auto Here = [&](StringRef Path) {
    return absolutePath(relativePath(Path, Work.Scope.WorkingDir), WorkingDir);
  };
  StringRef Root = Work.Scope.Roots.front();
  if (Work.Units.empty() ||
      llvm::any_of(Work.Units, [&](const SourceUnit &Unit) {
        return llvm::sys::fs::exists(Here(Unit.File));
      }))
    relocate(Shard, Root, Here(Root));
}

namespace {

class Joiner {
public:
  explicit Joiner(SourceFiles &Disk) : Disk(Disk) {}

  Error add(StringRef Text);
  Expected<JoinedShards> finish();

private:
  Error addUnit(const json::Value &V, SourceUnit &Unit, ParseResult &Result);
  Error addUnits(const json::Array &Units, ShardNumber Number);
  Error addCensus(const json::Object &Shard);

  SourceFiles &Disk;
  JoinedShards Joined;
  std::optional<json::Value> FirstRun;
  std::set<unsigned> Seen;
  unsigned Count = 0;
};

} // namespace

Error Joiner::addUnit(const json::Value &V, SourceUnit &Unit,
                      ParseResult &Result) {
  json::Path::Root Root("units");
  if (!readUnit(V, Unit, Result, Root))
    return Root.getError();
  // Relocation may have changed the order.
  llvm::sort(Result.Inputs, [](const InputFile &A, const InputFile &B) {
    return A.Path < B.Path;
  });
  for (const InputFile &Input : Result.Inputs)
    if (hashSource(Disk.text(Input.Path)) != Input.Hash)
      return createStringError("it was made from another version of " +
                               Disk.displayName(Input.Path));
  return Error::success();
}

Error Joiner::addUnits(const json::Array &Units, ShardNumber Number) {
  std::vector<size_t> Places = unitsOfShard(Joined.Work, Number);
  if (Places.size() != Units.size())
    return createStringError("some of its units are missing");
  for (auto [Place, Unit] : llvm::zip_equal(Places, Units))
    if (Error E =
            addUnit(Unit, Joined.Work.Units[Place], Joined.Results[Place]))
      return E;
  return Error::success();
}

Error Joiner::addCensus(const json::Object &Shard) {
  const json::Array None, *Answers = Shard.getArray("words"),
                          *Witnesses = Shard.getArray("witnesses");
  for (const json::Value &Answer : Answers ? *Answers : None) {
    json::Path::Root Root("words");
    json::ObjectMapper O(Answer, Root);
    int Among = 0;
    std::string Word;
    Strings Files;
    if (!O || !O.map("among", Among) || !mapRaw(O, "text", Word) ||
        !mapRawList(O, "files", Files))
      return Root.getError();
    mergeInto(Joined.Words.FilesWith[{static_cast<Breadth>(Among), Word}],
              Files);
  }

  auto &Known = Joined.Words.Witnesses;
  for (const json::Value &Witness : Witnesses ? *Witnesses : None) {
    std::pair<SourceUnit, ParseResult> New;
    if (Error E = addUnit(Witness, New.first, New.second))
      return E;
    if (llvm::none_of(llvm::make_first_range(Known),
                      [&](const SourceUnit &Old) {
                        return Old.Command == New.first.Command;
                      }))
      Known.push_back(std::move(New));
  }
  return Error::success();
}

Error Joiner::add(StringRef Text) {
  Expected<json::Object> Report = parseVersioned(Text, "cutidy-report", 1);
  if (!Report)
    return Report.takeError();
  json::Object *Shard = Report->getObject("shard");
  if (!Shard || !Shard->getObject("run") || !Shard->getArray("units"))
    return createStringError("it is not the report of a shard");
  json::Value &Run = *Shard->get("run");
  json::Path::Root Root("run");
  JoinedShards There;
  if (!fromJSON(Run, There, Root))
    return Root.getError();
  relocateToHere(*Report->get("shard"), There.Work, Disk.workingDir());

  if (!FirstRun) {
    FirstRun = Run;
    Count = Run.getAsObject()->getInteger("count").value_or(0);
    if (!fromJSON(Run, Joined, Root))
      return Root.getError();
  } else if (Run != *FirstRun) {
    return createStringError("its files or options are not the first shard's");
  }
  int64_t Index = Shard->getInteger("index").value_or(0);
  if (Index < 1 || Index > Count)
    return createStringError("its shard number is out of range");
  if (!Seen.insert(Index).second)
    return createStringError("shard " + Twine(Index) + " was given already");
  if (Error E = addCensus(*Shard))
    return E;
  return addUnits(*Shard->getArray("units"), {unsigned(Index), Count});
}

Expected<JoinedShards> Joiner::finish() {
  for (unsigned Index = 1; Index <= Count; ++Index)
    if (!Seen.contains(Index))
      return createStringError("shard " + Twine(Index) + "/" + Twine(Count) +
                               " is missing; pass every shard to --merge");
  return std::move(Joined);
}

Expected<JoinedShards> joinShards(ArrayRef<std::string> Paths,
                                  SourceFiles &Disk) {
  Joiner Shards(Disk);
  for (const std::string &Path : Paths) {
    auto Buffer = llvm::MemoryBuffer::getFile(Path);
    if (Error E = Buffer ? Shards.add((*Buffer)->getBuffer())
                         : llvm::errorCodeToError(Buffer.getError()))
      return createStringError(
          "cannot merge " + Path + ": " + toString(std::move(E)) +
          "; make each shard with --shard I/N --format json");
  }
  return Shards.finish();
}

} // namespace clang::cutidy
