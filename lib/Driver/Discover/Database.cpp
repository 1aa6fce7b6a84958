//===- Database.cpp - A project's compile_commands.json -------------------===//

#include "../Git.h"
#include "../Paths.h"
#include "../Program.h"
#include "../RawJSON.h"
#include "Database.h"
#include "cutidy/Report/SourceFiles.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::sys::path::parent_path;

constexpr llvm::StringLiteral FileName = "compile_commands.json";

static Expected<std::vector<tooling::CompileCommand>>
parseCommands(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  // Clang reads the file as YAML, which gets by on some that are cut short.
  Expected<llvm::json::Value> Checked =
      llvm::json::isUTF8(Text) ? parseUntrusted(Text)
                               : parseUntrusted(llvm::json::fixUTF8(Text));
  if (!Checked)
    return Checked.takeError();
  std::string Problem;
  auto Parsed = tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Parsed)
    return createStringError(StringRef(Problem).rtrim('.'));
  return Parsed->getAllCompileCommands();
}

/// The database that \p Dir holds, or else the one that it lacks.
static std::string databaseIn(StringRef Dir) {
  const std::string Listed = absolutePath(FileName, Dir);
  const std::string Rules = absolutePath("build.ninja", Dir);
  return !fs::exists(Listed) && fs::exists(Rules) ? Rules : Listed;
}

static Expected<std::string> readDatabase(StringRef Path) {
  if (Path.ends_with(".ninja")) {
    // This only reads the rules, and runs none of them.
    Expected<ProgramOutput> Ninja = runProgram(
        {"ninja", "-C", parent_path(Path), "-f", Path, "-t", "compdb"});
    if (!Ninja)
      return llvm::createFileError(Path, Ninja.takeError());
    if (Ninja->Status != 0)
      return createStringError("cannot read " + Path + ": " + Ninja->Err);
    return std::move(Ninja->Out);
  }
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError(
        "cannot read " + Path + " (" + Buffer.getError().message() +
        "); configure the project with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or "
        "pass its build command with --build");
  return (*Buffer)->getBuffer().str();
}

Expected<Database> Database::load(StringRef Path) {
  Database Result;
  Result.Path = fs::is_directory(Path) ? databaseIn(Path) : Path.str();
  Result.AllPaths = {Result.Path};
  Expected<std::string> Text = readDatabase(Result.Path);
  if (!Text)
    return Text.takeError();
  auto Commands = parseCommands(*Text);
  if (!Commands)
    return createStringError(Result.Path + " is malformed (" +
                             toString(Commands.takeError()) +
                             "); generate it again");

  for (tooling::CompileCommand &Command : *Commands) {
    Command.Directory =
        absolutePath(Command.Directory, parent_path(Result.Path));
    std::string File =
        resolvedPath(absolutePath(Command.Filename, Command.Directory));
    // Ninja lists every rule, and what has no command.
    if (Result.Path.ends_with(".ninja") &&
        !(hasSourceExtension(File) && namesCompiler(Command)))
      continue;
    (compilesAsCuda(Command) ? Result.Cuda : Result.Others)[File].push_back(
        Command);
  }
  if (!Result.Cuda.empty() && llvm::none_of(Result.Cuda, [](const auto &Entry) {
        return fs::exists(Entry.first);
      }))
    return createStringError(
        Result.Path + " is stale: none of its CUDA files exists, not even " +
        Result.Cuda.begin()->first + "; generate it again");
  return Result;
}

Expected<Database> Database::loadAll(ArrayRef<std::string> Paths) {
  Expected<Database> Result = load(Paths.front());
  for (StringRef Path : Paths.drop_front()) {
    std::optional<Database> Next = llvm::expectedToOptional(load(Path));
    if (!Result || !Next ||
        llvm::errorToBool(Next->checkBelongsTo(findCheckout(Path))))
      continue;
    if (Result->Cuda.empty() && !Next->Cuda.empty())
      Result->Path = Path;
    Result->AllPaths.emplace_back(Path);
    Result->Cuda.merge(Next->Cuda);
    Result->Others.merge(Next->Others);
  }
  return Result;
}

static std::vector<std::string> sortedEntries(StringRef Dir) {
  std::vector<std::string> Entries;
  std::error_code EC;
  for (fs::directory_iterator It(Dir, EC), End; !EC && It != End;
       It.increment(EC))
    Entries.push_back(It->path());
  llvm::sort(Entries);
  return Entries;
}

/// \p Dir, its build folders, and those that CMake's presets and setup.py put
/// in `build`.
static std::vector<std::string> placesToLook(StringRef Dir) {
  std::vector<std::string> Places = {absolutePath(Database::OwnFolder, Dir),
                                     Dir.str()};
  for (const std::string &Entry : sortedEntries(Dir)) {
    StringRef Name = llvm::sys::path::filename(Entry);
    if (Name.starts_with("build") || Name.starts_with("cmake-build") ||
        Name == "_build" || Name == "out")
      Places.push_back(Entry);
  }
  for (StringRef Parent : {"build", "out/build"})
    llvm::append_range(Places, sortedEntries(absolutePath(Parent, Dir)));
  return Places;
}

std::vector<std::string> Database::find(StringRef Dir) {
  const std::string Checkout = findCheckout(Dir);
  std::vector<std::string> Found, Rules;
  do {
    for (const std::string &Place : placesToLook(Dir))
      if (std::string Path = databaseIn(Place); fs::exists(Path))
        (Path.ends_with(FileName) ? Found : Rules).push_back(std::move(Path));
    Dir = parent_path(Dir);
  } while (mayBeOneProject(Dir) && isWithin(Dir, Checkout));
  // Nobody asked for these to be read, so one that cannot be is passed over.
  llvm::copy_if(Rules, std::back_inserter(Found), [](StringRef Path) {
    const std::optional<Database> Listed = llvm::expectedToOptional(load(Path));
    return Listed && !Listed->Cuda.empty();
  });
  return Found;
}

const tooling::CompileCommand *
Database::nearestCommand(StringRef File, const CommandsByFile &Among) {
  for (StringRef Dir = parent_path(File); !Dir.empty();
       Dir = parent_path(Dir)) {
    auto It = Among.lower_bound(Dir.rtrim('/').str() + "/");
    if (It != Among.end() && isWithin(It->first, Dir))
      return &It->second.front();
  }
  return nullptr;
}

/// Whether \p Root has another file at some tail of the path \p File.
static bool hasCounterpart(StringRef File, StringRef Root) {
  for (StringRef Tail = File; !(Tail = Tail.split('/').second).empty();)
    if (const std::string Here = absolutePath(Tail, Root);
        fs::exists(Here) && resolvedPath(Here) != File)
      return true;
  return false;
}

llvm::Error Database::checkBelongsTo(StringRef Root) const {
  const std::string Checkout = findCheckout(Root);
  const bool LiesHere = isWithin(resolvedPath(parent_path(Path)), Root);
  const auto Files = llvm::make_first_range(Cuda);
  if ((Checkout.empty() && !LiesHere) ||
      llvm::any_of(Files, [&](StringRef File) {
        return isWithin(File, Root) && findCheckout(File) == Checkout;
      }))
    return llvm::Error::success();
  for (StringRef File : Files)
    if (hasCounterpart(File, Root) ||
        (LiesHere && !Checkout.empty() && !isWithin(File, Checkout) &&
         !findCheckout(File).empty()))
      return createStringError(Path + " is for another checkout: it lists " +
                               File + ", and no file of " + Root +
                               "; configure the build anew for this one");
  return llvm::Error::success();
}

std::string Database::sourceDir() const {
  std::string Real = resolvedPath(Path);
  StringRef BuildDir = parent_path(Real);
  if (auto Cache = llvm::MemoryBuffer::getFile(BuildDir + "/CMakeCache.txt")) {
    StringRef Rest =
        (*Cache)->getBuffer().split("\nCMAKE_HOME_DIRECTORY:INTERNAL=").second;
    if (!Rest.empty())
      return resolvedPath(Rest.split('\n').first.rtrim());
  }
  bool HoldsSources = llvm::all_of(
      Cuda, [&](const auto &Entry) { return isWithin(Entry.first, BuildDir); });
  return (HoldsSources ? BuildDir : parent_path(BuildDir)).str();
}

} // namespace clang::cutidy
