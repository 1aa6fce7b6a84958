//===- Discovery.cpp - From paths to translation units --------------------===//

#include "../Git.h"
#include "../Paths.h"
#include "Changes.h"
#include "Commands.h"
#include "FolderWalk.h"
#include "IncludeGraph.h"
#include "cutidy/Driver/Discover/Discovery.h"
#include "cutidy/Report/SourceFiles.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::Error;
using llvm::sys::path::parent_path;
using Macros = IncludeGraph::Macros;

class Discovery::Finder {
public:
  Finder(const FileSelection &Selection, StringRef WorkingDir,
         const Toolchain &Tools)
      : Selection(Selection), Commands(this->Selection, WorkingDir, Tools),
        Scope{{}, {}, Selection.Excludes, WorkingDir.str()}, Includes(Scope) {}

  /// A path from the command line.
  struct Target {
    std::string Path;
    bool IsFolder;
    const Database *Commands;
    std::string ProjectRoot;
  };
  /// The configurations of each file.
  using UnitsByFile = std::map<std::string, std::vector<SourceUnit>>;
  /// Files, each with the database that is to give it a command.
  using Sources = std::map<std::string, const Database *, std::less<>>;

  Error findTargets();
  Error addTarget(StringRef Path, bool IsNamed);
  Error addListedTargets();
  std::string projectRoot(StringRef Dir, const Database *Listed) const;
  bool takesListedFilesOnly() const {
    return Selection.Paths.empty() && !Selection.BuildPath.empty() &&
           !Selection.IsHook;
  }

  void addUnits(const Target &T, UnitsByFile &Units,
                std::vector<FailureRecord> &Failures);
  void addFile(StringRef Path, const Database *Listed, UnitsByFile &Units);
  void addNamedFile(const Target &T, UnitsByFile &Units);
  Error keepChanged(Workload &Work) const;

  std::vector<const Target *> oneTargetPerProject() const;
  std::vector<SourceUnit> unitsThatRead(StringRef File);
  const Sources &listSources(bool OnlyBuilt);
  /// `listSources`, with all of them in the include graph.
  const Sources &allSources();

  FileSelection Selection;
  CommandFinder Commands;
  RunScope Scope;
  IncludeGraph Includes;
  std::vector<Target> Targets;
  std::optional<Sources> CudaFiles, BuiltSources, AllSources;
  /// The names under which `AllSources` were found, until the graph has them.
  std::vector<std::string> Unscanned;
  std::set<std::string> HipFiles;
};

std::string Discovery::Finder::projectRoot(StringRef Dir,
                                           const Database *Listed) const {
  for (const std::string &Root :
       {findCheckout(Dir), Listed ? Listed->sourceDir() : "", Scope.WorkingDir})
    if (mayBeOneProject(Root) && isWithin(Dir, Root))
      return Root;
  return Dir.str();
}

Error Discovery::Finder::addTarget(StringRef Path, bool IsNamed) {
  bool IsFolder = fs::is_directory(Path);
  std::string Real = resolvedPath(Path);
  std::string Dir = IsFolder ? Real : resolvedPath(parent_path(Path));
  Expected<const Database *> Listed = Commands.databaseFor(Dir);
  if (!Listed)
    return Listed.takeError();
  // Targets come in the order of the user's shell, folder by folder.
  bool SameFolder = !Targets.empty() && !Targets.back().IsFolder &&
                    parent_path(Targets.back().Path) == Dir;
  std::string Root =
      SameFolder ? Targets.back().ProjectRoot : projectRoot(Dir, *Listed);
  // A file that the user did not name does not make a submodule their project.
  if (!IsNamed && !IsFolder)
    for (std::string Outer;
         Root != findCheckout(Scope.WorkingDir) &&
         mayBeOneProject(Outer = findCheckout(parent_path(Root)));)
      Root = Outer;
  if (!llvm::is_contained(Scope.Roots, Root)) {
    if (Error E = *Listed ? (*Listed)->checkBelongsTo(Root) : Error::success())
      return E;
    Scope.Roots.push_back(Root);
  }
  if (IsNamed)
    Scope.Named.push_back(Real);
  Targets.push_back(
      {IsFolder ? Real : absolutePath(llvm::sys::path::filename(Path), Dir),
       IsFolder, *Listed, std::move(Root)});
  return Error::success();
}

Error Discovery::Finder::addListedTargets() {
  Expected<const Database *> Listed = Commands.databaseFor({});
  if (!Listed)
    return Listed.takeError();
  for (const std::string &Here :
       {resolvedPath(parent_path((*Listed)->path())), Scope.WorkingDir})
    if (Error E = (*Listed)->checkBelongsTo(projectRoot(Here, *Listed)))
      return E;

  std::string Dir = (*Listed)->sourceDir();
  auto Files = llvm::make_first_range((*Listed)->cudaFiles());
  auto IsInside = [&](StringRef File) { return isWithin(File, Dir); };
  bool IsProject =
      Files.empty() || (mayBeOneProject(Dir) && llvm::any_of(Files, IsInside));
  if (IsProject)
    if (Error E = addTarget(Dir, /*IsNamed=*/false))
      return E;
  // Generated files and dependencies are analysed, but are not the project's.
  for (const std::string &File : Files)
    if (!IsProject) {
      if (Error E = addTarget(File, /*IsNamed=*/false))
        return E;
    } else if (!IsInside(File)) {
      Targets.push_back(
          {File, /*IsFolder=*/false, *Listed, Targets.front().ProjectRoot});
    }
  return Error::success();
}

Error Discovery::Finder::findTargets() {
  if (takesListedFilesOnly())
    return addListedTargets();
  if (Selection.Paths.empty() && !Selection.IsHook)
    return addTarget(Scope.WorkingDir, /*IsNamed=*/false);
  for (const std::string &Path : Selection.Paths)
    if (Error E =
            addTarget(absolutePath(Path, Scope.WorkingDir), !Selection.IsHook))
      return E;
  return Error::success();
}

/// A link is compiled where its target is, among that file's headers.
void Discovery::Finder::addFile(StringRef Path, const Database *Listed,
                                UnitsByFile &Units) {
  std::string File = resolvedPath(Path);
  std::vector<SourceUnit> &Configurations = Units[File];
  if (Configurations.empty() || Configurations.front().IsBystander)
    Configurations = Commands.cudaUnits(File, Listed);
  if (Configurations.empty() &&
      llvm::any_of(Commands.commandsOf(File, Listed), compilesAsHip))
    HipFiles.insert(File);
}

static bool differsFromLastCommit(StringRef File) {
  const std::optional<std::string> Committed = committedText(File);
  const auto Now = llvm::MemoryBuffer::getFile(File);
  return Committed && Now && *Committed != (*Now)->getBuffer();
}

/// A header is best seen as its users see it: with their flags, after what they
/// include first, and with the templates that they instantiate.
void Discovery::Finder::addNamedFile(const Target &T, UnitsByFile &Units) {
  const std::string File = resolvedPath(T.Path);
  if (T.Commands && T.Commands->cudaFiles().contains(File))
    return addFile(File, T.Commands, Units);
  std::vector<SourceUnit> Users = unitsThatRead(File);
  std::erase_if(Users, [&](const SourceUnit &U) { return U.File == File; });
  if (Users.empty() || !fs::exists(File)) {
    if (Selection.IsHook && !hasCudaExtension(File))
      return;
    if (hasHeaderExtension(File) && fs::exists(File))
      Scope.Headers.push_back(File);
    return addFile(File, T.Commands, Units);
  }
  Scope.Headers.push_back(File);

  // With no change to go by, as after a commit, a hook answers for all of them.
  const bool TakesUsersWhole = Selection.IsHook && !differsFromLastCommit(File);
  UnitsByFile Added;
  for (SourceUnit &User : Users)
    if (TakesUsersWhole)
      addFile(User.File, CudaFiles->at(User.File), Units);
    else
      Added[User.File].push_back(User);
  Units.merge(Added);
}

void Discovery::Finder::addUnits(const Target &T, UnitsByFile &Units,
                                 std::vector<FailureRecord> &Failures) {
  if (T.IsFolder) {
    FolderContents Found =
        findCudaFiles(T.Path, T.Commands, Scope,
                      takesListedFilesOnly() ? Unlisted::None : Unlisted::All);
    for (const std::string &File : Found.Files)
      addFile(File, T.Commands, Units);
    llvm::append_range(Failures, Found.Failures);
    if (T.Commands)
      for (const auto &[File, Others] : T.Commands->otherFiles())
        if (isWithin(File, T.Path) && !T.Commands->cudaFiles().contains(File) &&
            compilesAsHip(Others.front()))
          HipFiles.insert(File);
  } else if (!Scope.excludes(T.Path) && !isSidecar(T.Path)) {
    addNamedFile(T, Units);
  }
}

std::vector<const Discovery::Finder::Target *>
Discovery::Finder::oneTargetPerProject() const {
  std::vector<const Target *> Result;
  for (const Target &T : Targets)
    if (llvm::none_of(Result, [&](const Target *Other) {
          return Other->ProjectRoot == T.ProjectRoot &&
                 Other->Commands == T.Commands;
        }))
      Result.push_back(&T);
  return Result;
}

std::vector<SourceUnit> Discovery::Finder::unitsThatRead(StringRef File) {
  if (!CudaFiles) {
    CudaFiles.emplace();
    for (const Target *T : oneTargetPerProject())
      for (const std::string &Path :
           findCudaFiles(T->ProjectRoot, T->Commands, Scope,
                         takesListedFilesOnly() ? Unlisted::None
                                                : Unlisted::OfOneProject)
               .Files)
        CudaFiles->try_emplace(resolvedPath(Path), T->Commands);
    for (const auto &[Path, Listed] : *CudaFiles)
      for (const auto &Command : Commands.commandsOf(Path, Listed))
        Includes.add(Path, Command);
  }
  const llvm::StringSet<> Readers = Includes.readersOf(
      {File},
      hasHeaderExtension(File) ? Macros::NameAnything : Macros::NameNothing);
  std::vector<SourceUnit> Users;
  for (const auto &[Path, Listed] : *CudaFiles)
    if (Readers.contains(Path))
      llvm::append_range(Users, Commands.cudaUnits(Path, Listed));
  // Where the build has users, it alone says how the file is compiled.
  if (llvm::any_of(Users, std::mem_fn(&SourceUnit::IsListed)))
    std::erase_if(Users, std::not_fn(&SourceUnit::IsListed));
  for (SourceUnit &User : Users)
    User.IsBystander = true;
  return Users;
}

const Discovery::Finder::Sources &
Discovery::Finder::listSources(bool OnlyBuilt) {
  std::optional<Sources> &Found = OnlyBuilt ? BuiltSources : AllSources;
  if (Found)
    return *Found;
  Found.emplace();
  const auto Add = [&](StringRef Path, const Database *Listed) {
    const std::string File = resolvedPath(Path);
    if (!fs::is_regular_file(File) || (OnlyBuilt && hasHeaderExtension(File)))
      return;
    Found->try_emplace(File, Listed);
    if (!OnlyBuilt)
      Unscanned.emplace_back(Path);
  };
  for (const Target *T : oneTargetPerProject()) {
    if (!OnlyBuilt || !T->Commands)
      for (const std::string &Path : findAllSources(T->ProjectRoot).Files)
        Add(Path, T->Commands);
    if (!T->Commands)
      continue;
    if (StringRef Build = parent_path(T->Commands->path());
        !OnlyBuilt && !isWithin(resolvedPath(Build), T->ProjectRoot))
      for (const std::string &Path : findAllSources(Build).Files)
        Add(Path, T->Commands);
    for (const auto *Files :
         {&T->Commands->cudaFiles(), &T->Commands->otherFiles()})
      for (StringRef Path : llvm::make_first_range(*Files))
        if (!Found->contains(Path))
          Add(Path, T->Commands);
  }
  return *Found;
}

const Discovery::Finder::Sources &Discovery::Finder::allSources() {
  const Sources &All = listSources(/*OnlyBuilt=*/false);
  for (const std::string &Path : std::exchange(Unscanned, {})) {
    const auto &[File, Listed] = *All.find(resolvedPath(Path));
    for (const auto &Command : Commands.commandsOf(File, Listed))
      Includes.add(Path, Command);
  }
  return All;
}

Error Discovery::Finder::keepChanged(Workload &Work) const {
  std::vector<std::string> Checkouts;
  for (const Target *T : oneTargetPerProject()) {
    std::string Checkout = findCheckout(T->ProjectRoot);
    if (Checkout.empty())
      return createStringError("--changed-since needs a git checkout, and " +
                               T->Path + " is not in one");
    if (!llvm::is_contained(Checkouts, Checkout))
      Checkouts.push_back(std::move(Checkout));
  }
  return cutidy::keepChanged(Work, Checkouts, Selection.ChangedSince);
}

Discovery::Discovery(const FileSelection &Selection, StringRef WorkingDir,
                     const Toolchain &Tools)
    : Impl(std::make_unique<Finder>(Selection, WorkingDir, Tools)) {}

Discovery::~Discovery() = default;

Error Discovery::findProjects() { return Impl->findTargets(); }

Expected<Workload> Discovery::findWorkload() {
  if (Error E = findProjects())
    return std::move(E);
  Workload Work;
  Finder::UnitsByFile Units;
  for (const Finder::Target &T : Impl->Targets)
    Impl->addUnits(T, Units, Work.Failures);
  for (auto &[File, Configurations] : Units)
    llvm::append_range(Work.Units, Configurations);
  Work.Scope = Impl->Scope;
  Work.GuessesFlags = !Impl->Selection.Flags;

  // Named files may be whatever was edited, but a folder has to hold something.
  const auto Folder =
      llvm::find_if(Impl->Targets, std::mem_fn(&Finder::Target::IsFolder));
  Work.MustCheckSomething =
      Folder != Impl->Targets.end() || Impl->takesListedFilesOnly();
  if (Work.Units.empty() && Work.MustCheckSomething && !Impl->HipFiles.empty())
    return createStringError("nothing was checked, as the build compiles its "
                             "files with HIP; configure one for CUDA");
  if (Work.Units.empty() && Work.Failures.empty() && Work.MustCheckSomething)
    return createStringError(
        "no CUDA files in " +
        (Impl->takesListedFilesOnly() ? Impl->Targets.front().Commands->path()
                                      : StringRef(Folder->Path)) +
        (Work.Scope.Excludes.empty() ? "" : " are left after --exclude") +
        ", so nothing was checked; name .cu files, their folder, or a build "
        "folder with -p");

  if (!Impl->Selection.ChangedSince.empty()) {
    Work.MustCheckSomething = false;
    if (Error E = Impl->keepChanged(Work))
      return std::move(E);
  }
  llvm::sort(Work.Failures, [](const FailureRecord &A, const FailureRecord &B) {
    return A.File < B.File;
  });
  return Work;
}

const std::set<std::string> &Discovery::hipFiles() const {
  return Impl->HipFiles;
}

std::vector<std::string> Discovery::databases() const {
  std::vector<std::string> Paths;
  for (const Database &Listed : Impl->Commands.databases())
    llvm::append_range(Paths, Listed.allPaths());
  return Paths;
}

std::vector<tooling::CompileCommand> Discovery::otherCommands() const {
  std::vector<tooling::CompileCommand> Result;
  for (const Database &Listed : Impl->Commands.databases())
    for (const auto &[File, Commands] : Listed.otherFiles())
      llvm::append_range(Result, Commands);
  return Result;
}

Expected<SourceUnit> Discovery::unitOfItsOwn(StringRef Header) {
  Expected<const Database *> Listed =
      Impl->Commands.databaseFor(parent_path(Header));
  if (!Listed)
    return Listed.takeError();
  return SourceUnit{Header.str(), Impl->Commands.guess(Header, *Listed)};
}

std::vector<SourceUnit> Discovery::unitsThatRead(StringRef File) {
  return Impl->unitsThatRead(File);
}

std::vector<Discovery::Reader> Discovery::allReadersOf(StringRef File) {
  const Finder::Sources &All = Impl->allSources();
  const llvm::StringSet<> Naming =
      Impl->Includes.readersOf({File}, Macros::NameNothing);
  const llvm::StringSet<> Any =
      hasSourceExtension(File) && !hasHeaderExtension(File)
          ? Naming
          : Impl->Includes.readersOf({File}, Macros::NameAnything);
  std::vector<Reader> Readers;
  for (StringRef Path : Any.keys())
    // A header is not parsed alone on so weak a suspicion.
    if (Path != File && All.contains(Path) &&
        (Naming.contains(Path) || !hasHeaderExtension(Path)))
      Readers.push_back({Path.str(), Naming.contains(Path)});
  llvm::sort(Readers,
             [](const Reader &A, const Reader &B) { return A.File < B.File; });
  return Readers;
}

std::string Discovery::hardLinkTo(StringRef File) {
  Impl->allSources();
  if (fs::file_status Status;
      !fs::status(File, Status) && Status.getLinkCount() > 1)
    for (const std::string &Other : Impl->Includes.files())
      if (Other != File && fs::equivalent(Other, File))
        return Other;
  return {};
}

std::vector<std::vector<SourceUnit>> Discovery::waysToParse(StringRef File) {
  const bool IsBuilt = Impl->BuiltSources && Impl->BuiltSources->contains(File);
  return Impl->Commands.waysToParse(
      File, Impl->listSources(IsBuilt).find(File)->second);
}

std::vector<std::string> Discovery::sources(bool OnlyBuilt) {
  const auto Files = llvm::make_first_range(Impl->listSources(OnlyBuilt));
  return {Files.begin(), Files.end()};
}

} // namespace clang::cutidy
