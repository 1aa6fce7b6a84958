//===- Configuration.cpp - Which checks run, with which options -----------===//

#include "cutidy/Driver/Configuration.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace clang::cutidy {

using llvm::createStringError;
using tidy::ClangTidyOptions;

/// Reading the anchor links the checks.
[[maybe_unused]] static const int Anchor = CudaModuleAnchor;

static SmallVector<StringRef> splitGlobs(StringRef List) {
  SmallVector<StringRef> Globs;
  llvm::SplitString(List, Globs, ",\n");
  for (StringRef &Glob : Globs)
    Glob = Glob.trim();
  llvm::erase(Globs, "");
  return Globs;
}

static std::vector<StringRef> matchingChecks(StringRef Globs) {
  tidy::GlobList List(Globs);
  std::vector<StringRef> Names = checkNames();
  std::erase_if(Names, [&](StringRef Name) { return !List.contains(Name); });
  return Names;
}

std::vector<StringRef> enabledChecks(const ClangTidyOptions &Options) {
  // The provider has spelled them out.
  std::vector<StringRef> Names = checkNames();
  std::erase_if(Names, [&](StringRef Name) {
    return !llvm::is_contained(llvm::split(*Options.Checks, ','), Name);
  });
  return Names;
}

llvm::Error unknownCheckError(StringRef Name) {
  std::string Remedy = "--list-checks shows them all";
  for (StringRef Known : checkNames())
    if (Known.edit_distance(Name) <= 3 || Known == "cuda-" + Name.str())
      Remedy = "did you mean '" + Known.str() + "'?";
  return createStringError("unknown check '" + Name + "'; " + Remedy);
}

/// Each glob that starts with \p Prefix has to match a check.
static llvm::Error checkGlobs(StringRef List, StringRef Prefix) {
  for (StringRef Glob : splitGlobs(List)) {
    if (Glob.consume_front("-"))
      Glob = Glob.ltrim();
    if (Glob != "*" && Glob.starts_with(Prefix) && matchingChecks(Glob).empty())
      return unknownCheckError(Glob);
  }
  return llvm::Error::success();
}

/// A list that goes on from `-*` to other checks, and turns on none of ours,
/// was written for clang-tidy's own. Its `-*` is not meant for ours.
static std::string keepOursOn(StringRef List) {
  SmallVector<StringRef> Globs = splitGlobs(List);
  auto TurnsOn = [](StringRef Glob) { return !Glob.starts_with("-"); };
  auto *AfterReset = llvm::find(llvm::reverse(Globs), "-*").base();
  if (AfterReset != Globs.begin() &&
      std::any_of(AfterReset, Globs.end(), TurnsOn) &&
      llvm::none_of(Globs, [&](StringRef Glob) {
        return TurnsOn(Glob) && !matchingChecks(Glob).empty();
      }))
    Globs.insert(AfterReset, "cuda-*");
  return llvm::join(Globs, ",");
}

static llvm::Error checkOptionName(StringRef Name) {
  std::string Remedy = "--explain shows those of a check";
  for (const std::string &Known : optionNames()) {
    if (Known == Name)
      return llvm::Error::success();
    if (Name.edit_distance_insensitive(Known) <= 3)
      Remedy = "did you mean '" + Known + "'?";
  }
  return createStringError("unknown option '" + Name + "'; " + Remedy);
}

static llvm::Error validate(const ClangTidyOptions &Options) {
  for (const auto &Globs : {Options.Checks, Options.WarningsAsErrors})
    if (llvm::Error E = checkGlobs(Globs.value_or(""), "cuda-"))
      return E;
  for (StringRef Name : Options.CheckOptions.keys())
    if (Name.starts_with("cuda-"))
      if (llvm::Error E = checkOptionName(Name))
        return E;
  for (const auto &[Key, Filter] :
       {std::pair("HeaderFilterRegex", Options.HeaderFilterRegex),
        std::pair("ExcludeHeaderFilterRegex",
                  Options.ExcludeHeaderFilterRegex)})
    if (std::string Problem;
        !Filter.value_or("").empty() && !llvm::Regex(*Filter).isValid(Problem))
      return createStringError(Twine(Key) + " '" + *Filter +
                               "' is no regular expression: " + Problem);
  return llvm::Error::success();
}

Expected<ClangTidyOptions> parseConfig(llvm::MemoryBufferRef Text) {
  const StringRef Name = Text.getBufferIdentifier();
  // `--dump-config` wrote this key until clang-tidy 18, which rejects it.
  const std::string Current =
      llvm::Regex(
          R"(["']?AnalyzeTemporaryDtors["']? *: *["']?[A-Za-z]*["']? *,?)")
          .sub("", Text.getBuffer());
  std::string Problem;
  llvm::ErrorOr<ClangTidyOptions> Options = tidy::parseConfigurationWithDiags(
      {Current, Name}, [&](const llvm::SMDiagnostic &Diag) {
        if (Problem.empty())
          Problem =
              ("line " + Twine(Diag.getLineNo()) + ": " + Diag.getMessage())
                  .str();
      });
  if (!Options)
    return createStringError(Name + " is malformed (" + Problem +
                             "); correct it");
  if (llvm::Error E = validate(*Options))
    return createStringError(Name + ": " + toString(std::move(E)));
  if (Options->Checks)
    Options->Checks = keepOursOn(*Options->Checks);
  return std::move(*Options);
}

void adjustCommand(tooling::CompileCommand &Command,
                   const ClangTidyOptions &Options) {
  const ClangTidyOptions::ArgList None;
  for (const std::string &Arg : Options.RemovedArgs.value_or(None))
    std::erase(Command.CommandLine, Arg);
  addExtraArgs(Command, Options.ExtraArgsBefore.value_or(None),
               Options.ExtraArgs.value_or(None));
}

/// The fault of a file travels as an option, and so reaches just the folders
/// that the file governs.
static constexpr llvm::StringLiteral ProblemOption = "cuda-problem";

/// clang-tidy would print a complaint and go on without the file.
static ClangTidyOptions parseOrRecordProblem(llvm::MemoryBufferRef Text) {
  ClangTidyOptions Options;
  if (llvm::Error E = parseConfig(Text).moveInto(Options))
    Options.CheckOptions[ProblemOption] = StringRef(toString(std::move(E)));
  return Options;
}

class Configuration::Provider : public tidy::FileOptionsProvider {
public:
  Provider(const CheckSettings &Settings, std::optional<ClangTidyOptions> Given)
      : FileOptionsProvider({}, {}, {}, llvm::vfs::getRealFileSystem()),
        Settings(Settings), Given(std::move(Given)) {
    ConfigHandlers = {{".clang-tidy", parseOrRecordProblem}};
  }

  Expected<const ClangTidyOptions *> forFolder(StringRef Dir) {
    auto [It, IsNew] = ByFolder.try_emplace(Dir);
    ClangTidyOptions &Options = It->second;
    if (IsNew)
      Options = resolve(Dir);
    if (Options.CheckOptions.contains(ProblemOption))
      return createStringError(Options.CheckOptions[ProblemOption].Value);
    return &Options;
  }

  std::map<const ClangTidyOptions *, ClangTidyOptions> WithAllChecks;

private:
  ClangTidyOptions resolve(StringRef Dir) {
    ClangTidyOptions Options = ClangTidyOptions::getDefaults();
    if (!Given || Given->InheritParentConfig.value_or(false))
      Options.mergeWith(getOptions((Dir + "/file").str()), /*Order=*/0);
    constexpr unsigned AboveAllFiles = 1000;
    if (Given)
      Options.mergeWith(*Given, AboveAllFiles);
    if (Settings.Strict)
      Options.CheckOptions["cuda-oversized-launch.StrictMode"] = {
          "true", AboveAllFiles + 1};
    if (!Settings.Complete.empty())
      Options.CheckOptions[CompleteOption] =
          StringRef(llvm::join(Settings.Complete, "\n"));
    Options.SystemHeaders = false;

    std::string Globs =
        "*," + Options.Checks.value_or("") + "," + Settings.Checks;
    Options.Checks = "-*," + llvm::join(matchingChecks(Globs), ",");
    return Options;
  }

  CheckSettings Settings;
  std::optional<ClangTidyOptions> Given;
  llvm::StringMap<ClangTidyOptions> ByFolder;
};

Expected<Configuration> Configuration::create(const CheckSettings &Settings) {
  if (llvm::Error E = checkGlobs(Settings.Checks, ""))
    return std::move(E);
  if (!Settings.Checks.empty() &&
      matchingChecks("*," + Settings.Checks).empty())
    return createStringError(
        "--checks turns every check off; name one, as in --checks=-*,NAME");

  std::optional<ClangTidyOptions> Given;
  if (!Settings.Config.empty())
    if (llvm::Error E =
            parseConfig({Settings.Config, "--config"}).moveInto(Given))
      return std::move(E);
  return Configuration(std::make_unique<Provider>(Settings, std::move(Given)));
}

Configuration::Configuration(std::unique_ptr<Provider> Source)
    : Source(std::move(Source)) {}
Configuration::Configuration(Configuration &&) = default;
Configuration::~Configuration() = default;

Expected<const ClangTidyOptions *> Configuration::forPath(StringRef Path) {
  return Source->forFolder(llvm::sys::fs::is_directory(Path)
                               ? Path
                               : llvm::sys::path::parent_path(Path));
}

const ClangTidyOptions *
Configuration::withAllChecks(const ClangTidyOptions &Options) {
  ClangTidyOptions &All =
      Source->WithAllChecks.try_emplace(&Options, Options).first->second;
  All.Checks = "-*," + llvm::join(checkNames(), ",");
  return &All;
}

} // namespace clang::cutidy
