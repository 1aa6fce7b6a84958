//===- Discovery.cpp - From paths to translation units --------------------===//

#include "FolderWalk.h"
#include "Git.h"
#include "IncludeScanner.h"
#include "Paths.h"
#include "cutidy/Driver/Discovery.h"
#include "cutidy/Report/SourceFiles.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::Error;
using llvm::sys::path::parent_path;

class Discovery::Finder {
public:
  Finder(const FileSelection &Selection, StringRef WorkingDir,
         const Toolchain &Tools)
      : Selection(Selection), Tools(Tools),
        Scope{{}, {}, Selection.Excludes, WorkingDir.str()}, Scanner(Scope) {}

  Expected<Workload> findWorkload();
  Expected<std::vector<SourceUnit>> findUsers(const llvm::StringSet<> &Headers);
  Expected<SourceUnit> unitOfItsOwn(StringRef Header);

private:
  /// A path from the command line.
  struct Target {
    std::string Path;
    bool IsFolder;
    const Database *Commands;
    std::string ProjectRoot;
  };
  /// The configurations of each file.
  using UnitsByFile = std::map<std::string, std::vector<SourceUnit>>;

  Error findTargets();
  Error addTarget(StringRef Path);
  Error addListedTargets();
  Expected<const Database *> databaseFor(StringRef Dir);
  std::string projectRoot(StringRef Dir, const Database *Commands) const;
  bool takesListedFilesOnly() const {
    return Selection.Paths.empty() && !Selection.BuildPath.empty();
  }

  void addUnits(const Target &T, UnitsByFile &Units,
                std::vector<FailureRecord> &Failures);
  void addFile(StringRef Path, const Database *Commands, UnitsByFile &Units);
  void addHeader(const Target &T, UnitsByFile &Units);
  tooling::CompileCommand withFlags(tooling::CompileCommand Command) const;
  tooling::CompileCommand guessCommand(StringRef Path,
                                       const Database *Commands) const;
  void dropEqualConfigurations(std::vector<SourceUnit> &Units) const;
  std::vector<SourceUnit> usersOf(const llvm::StringSet<> &Headers);
  bool mayRead(const SourceUnit &Unit, const llvm::StringSet<> &Files);
  Error keepChanged(std::vector<SourceUnit> &Units);

  FileSelection Selection;
  const Toolchain &Tools;
  RunScope Scope;
  IncludeScanner Scanner;
  std::vector<Target> Targets;
  std::map<std::string, Database> Databases;
  llvm::StringMap<std::string> DatabaseOfFolder;
  std::optional<UnitsByFile> WholeProject;
};

Expected<const Database *> Discovery::Finder::databaseFor(StringRef Dir) {
  std::string Path;
  if (!Selection.BuildPath.empty()) {
    Path = absolutePath(Selection.BuildPath, Scope.WorkingDir);
  } else if (!Selection.Flags) {
    auto [It, IsNew] = DatabaseOfFolder.try_emplace(Dir);
    if (IsNew)
      It->second = Database::find(Dir);
    Path = It->second;
  }
  if (Path.empty())
    return nullptr;
  if (!Databases.contains(Path)) {
    Expected<Database> Loaded = Database::load(Path);
    if (!Loaded)
      return Loaded.takeError();
    Databases.emplace(Path, std::move(*Loaded));
  }
  return &Databases.at(Path);
}

std::string Discovery::Finder::projectRoot(StringRef Dir,
                                           const Database *Commands) const {
  for (const std::string &Root :
       {findCheckout(Dir), Commands ? Commands->sourceDir() : "",
        Scope.WorkingDir})
    if (mayBeOneProject(Root) && isWithin(Dir, Root))
      return Root;
  return Dir.str();
}

Error Discovery::Finder::addTarget(StringRef Path) {
  bool IsFolder = fs::is_directory(Path);
  std::string Real = resolvedPath(Path);
  std::string Dir = IsFolder ? Real : resolvedPath(parent_path(Path));
  Expected<const Database *> Commands = databaseFor(Dir);
  if (!Commands)
    return Commands.takeError();
  // Targets come in the order of the user's shell, folder by folder.
  bool SameFolder = !Targets.empty() && !Targets.back().IsFolder &&
                    parent_path(Targets.back().Path) == Dir;
  std::string Root =
      SameFolder ? Targets.back().ProjectRoot : projectRoot(Dir, *Commands);
  for (const std::string &Allowed : {Root, Real})
    if (!Scope.contains(Allowed))
      Scope.Roots.push_back(Allowed);
  Targets.push_back(
      {IsFolder ? Real : absolutePath(llvm::sys::path::filename(Path), Dir),
       IsFolder, *Commands, std::move(Root)});
  return Error::success();
}

Error Discovery::Finder::addListedTargets() {
  Expected<const Database *> Commands = databaseFor({});
  if (!Commands)
    return Commands.takeError();
  std::string Dir = (*Commands)->sourceDir();
  auto Files = llvm::make_first_range((*Commands)->cudaFiles());
  auto IsInside = [&](StringRef File) { return isWithin(File, Dir); };
  bool IsProject =
      Files.empty() || (mayBeOneProject(Dir) && llvm::any_of(Files, IsInside));
  if (IsProject)
    if (Error E = addTarget(Dir))
      return E;
  // Generated files and dependencies are analysed, but are not the project's.
  for (const std::string &File : Files)
    if (!IsProject) {
      if (Error E = addTarget(File))
        return E;
    } else if (!IsInside(File)) {
      Targets.push_back(
          {File, /*IsFolder=*/false, *Commands, Targets.front().ProjectRoot});
    }
  return Error::success();
}

Error Discovery::Finder::findTargets() {
  if (!Targets.empty())
    return Error::success();
  if (takesListedFilesOnly())
    return addListedTargets();
  std::vector<std::string> Paths = Selection.Paths;
  if (Paths.empty())
    Paths = {"."};
  for (const std::string &Path : Paths)
    if (Error E = addTarget(absolutePath(Path, Scope.WorkingDir)))
      return E;
  return Error::success();
}

tooling::CompileCommand
Discovery::Finder::withFlags(tooling::CompileCommand Command) const {
  if (Selection.Flags)
    llvm::append_range(Command.CommandLine, *Selection.Flags);
  return Command;
}

tooling::CompileCommand
Discovery::Finder::guessCommand(StringRef Path,
                                const Database *Commands) const {
  tooling::CompileCommand Command;
  Command.Directory = Scope.WorkingDir;
  if (const auto *Nearest =
          Commands ? Commands->nearestCommand(Path) : nullptr) {
    Command = *Nearest;
    std::string Lender = absolutePath(Command.Filename, Command.Directory);
    std::erase_if(Command.CommandLine, [&](StringRef Arg) {
      return absolutePath(Arg, Command.Directory) == Lender;
    });
  }
  Command.Filename = Path;
  return withFlags(std::move(Command));
}

/// Two targets of a build often compile a file alike.
void Discovery::Finder::dropEqualConfigurations(
    std::vector<SourceUnit> &Units) const {
  std::set<std::vector<std::string>> Seen;
  std::erase_if(Units, [&](const SourceUnit &Unit) {
    auto Command = llvm::expectedToOptional(Tools.clangCommand(Unit.Command));
    return Command && !Seen.insert(Command->CommandLine).second;
  });
}

void Discovery::Finder::addFile(StringRef Path, const Database *Commands,
                                UnitsByFile &Units) {
  std::string File = resolvedPath(Path);
  std::vector<SourceUnit> &Configurations = Units[File];
  if (!Configurations.empty() && !Configurations.front().IsBystander)
    return;
  Configurations.clear();
  if (Commands && Commands->cudaFiles().contains(File)) {
    for (const tooling::CompileCommand &Command :
         Commands->cudaFiles().at(File))
      Configurations.push_back({File, withFlags(Command), /*IsListed=*/true});
    if (Configurations.size() > 1)
      dropEqualConfigurations(Configurations);
  } else if (!Commands || !Commands->compilesAsOther(File)) {
    // A link is compiled where its target is, among that file's headers.
    Configurations.push_back({File, guessCommand(File, Commands)});
  }
}

/// A header is best seen as its users see it: with their flags, after what they
/// include first, and with the templates that they instantiate.
void Discovery::Finder::addHeader(const Target &T, UnitsByFile &Units) {
  std::string Header = resolvedPath(T.Path);
  std::vector<SourceUnit> Users = usersOf({Header});
  if (Users.empty())
    return addFile(T.Path, T.Commands, Units);
  Scope.Headers.push_back(Header);
  UnitsByFile Added;
  for (SourceUnit &User : Users)
    Added[User.File].push_back(User);
  Units.merge(Added);
}

void Discovery::Finder::addUnits(const Target &T, UnitsByFile &Units,
                                 std::vector<FailureRecord> &Failures) {
  if (T.IsFolder) {
    FolderContents Found =
        walkFolder(T.Path, T.Commands, Scope, !takesListedFilesOnly());
    for (const std::string &File : Found.Files)
      addFile(File, T.Commands, Units);
    llvm::append_range(Failures, Found.Failures);
  } else if (Scope.excludes(T.Path)) {
    return;
  } else if (hasHeaderExtension(T.Path) && fs::exists(T.Path)) {
    addHeader(T, Units);
  } else {
    addFile(T.Path, T.Commands, Units);
  }
}

bool Discovery::Finder::mayRead(const SourceUnit &Unit,
                                const llvm::StringSet<> &Files) {
  // If the command is bad, the parse will say so.
  auto Command = llvm::expectedToOptional(Tools.clangCommand(Unit.Command));
  return !Command || Scanner.mayRead(*Command, Files);
}

std::vector<SourceUnit>
Discovery::Finder::usersOf(const llvm::StringSet<> &Headers) {
  if (!WholeProject) {
    WholeProject.emplace();
    llvm::StringSet<> Walked;
    for (const Target &T : Targets)
      if (Walked.insert(T.ProjectRoot).second)
        for (const std::string &File :
             walkFolder(T.ProjectRoot, T.Commands, Scope,
                        !T.Commands || T.Commands->cudaFiles().empty())
                 .Files)
          addFile(File, T.Commands, *WholeProject);
  }
  std::vector<SourceUnit> Users;
  for (const auto &[File, Configurations] : *WholeProject)
    for (const SourceUnit &Unit : Configurations)
      if (mayRead(Unit, Headers))
        Users.emplace_back(Unit).IsBystander = true;
  return Users;
}

Error Discovery::Finder::keepChanged(std::vector<SourceUnit> &Units) {
  llvm::StringSet<> Checkouts, Changed;
  for (const Target &T : Targets) {
    std::string Checkout = findCheckout(T.Path);
    if (Checkout.empty())
      return createStringError("--changed-since needs a git checkout, and " +
                               T.Path + " is not in one");
    if (Checkouts.insert(Checkout).second)
      if (Error E = addChangedFiles(Checkout, Selection.ChangedSince, Changed))
        return E;
  }
  std::vector<StringRef> Reconfigured;
  for (StringRef File : Changed.keys())
    if (File.ends_with("/.clang-tidy"))
      Reconfigured.push_back(parent_path(File));

  std::erase_if(Units, [&](const SourceUnit &Unit) {
    auto Holds = [&](StringRef Dir) { return isWithin(Unit.File, Dir); };
    return Changed.empty() ||
           (llvm::none_of(Reconfigured, Holds) && !mayRead(Unit, Changed));
  });
  std::erase_if(Scope.Headers, [&](StringRef Header) {
    return llvm::none_of(
        Units, [&](const SourceUnit &Unit) { return mayRead(Unit, {Header}); });
  });
  return Error::success();
}

Expected<Workload> Discovery::Finder::findWorkload() {
  if (Error E = findTargets())
    return std::move(E);
  Workload Work;
  UnitsByFile Units;
  for (const Target &T : Targets)
    addUnits(T, Units, Work.Failures);
  // A hook passes whatever was edited, so only a folder has to hold something.
  if (Units.empty() && Work.Failures.empty() && Scope.Excludes.empty() &&
      Targets.front().IsFolder)
    return createStringError(
        "no CUDA files in " +
        (takesListedFilesOnly() ? Targets.front().Commands->path()
                                : StringRef(Targets.front().Path)) +
        "; name .cu files, their folder, or a build folder with -p");

  for (auto &[File, Configurations] : Units)
    llvm::append_range(Work.Units, Configurations);
  if (!Selection.ChangedSince.empty())
    if (Error E = keepChanged(Work.Units))
      return std::move(E);
  llvm::sort(Work.Failures, [](const FailureRecord &A, const FailureRecord &B) {
    return A.File < B.File;
  });
  Work.Scope = Scope;
  for (const auto &[Key, Commands] : Databases)
    Work.Databases.emplace_back(Commands.path());
  return Work;
}

Expected<std::vector<SourceUnit>>
Discovery::Finder::findUsers(const llvm::StringSet<> &Headers) {
  if (Error E = findTargets())
    return std::move(E);
  return usersOf(Headers);
}

Expected<SourceUnit> Discovery::Finder::unitOfItsOwn(StringRef Header) {
  Expected<const Database *> Commands = databaseFor(parent_path(Header));
  if (!Commands)
    return Commands.takeError();
  return SourceUnit{Header.str(), guessCommand(Header, *Commands)};
}

Discovery::Discovery(const FileSelection &Selection, StringRef WorkingDir,
                     const Toolchain &Tools)
    : Impl(std::make_unique<Finder>(Selection, WorkingDir, Tools)) {}

Discovery::~Discovery() = default;

Expected<Workload> Discovery::findWorkload() { return Impl->findWorkload(); }

Expected<std::vector<SourceUnit>>
Discovery::findUsers(const llvm::StringSet<> &Headers) {
  return Impl->findUsers(Headers);
}

Expected<SourceUnit> Discovery::unitOfItsOwn(StringRef Header) {
  return Impl->unitOfItsOwn(Header);
}

} // namespace clang::cutidy
