//===- Configuration.cpp - Which checks run, with which options -----------===//

#include "cutidy/Driver/Configuration.h"
#include "cutidy/Checks/CudaModule.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

namespace clang::cutidy {

using llvm::createStringError;
using tidy::ClangTidyOptions;

/// Reading the anchor links the checks.
[[maybe_unused]] static const int Anchor = CudaModuleAnchor;

static SmallVector<StringRef> splitGlobs(StringRef List) {
  SmallVector<StringRef> Globs;
  llvm::SplitString(List, Globs, ", \t\r\n");
  return Globs;
}

static std::vector<StringRef> matchingChecks(StringRef Globs) {
  tidy::GlobList List(Globs);
  std::vector<StringRef> Names = checkNames();
  std::erase_if(Names, [&](StringRef Name) { return !List.contains(Name); });
  return Names;
}

std::vector<StringRef> enabledChecks(const ClangTidyOptions &Options) {
  return matchingChecks(*Options.Checks);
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
    Glob.consume_front("-");
    if (Glob != "*" && Glob.starts_with(Prefix) && matchingChecks(Glob).empty())
      return unknownCheckError(Glob);
  }
  return llvm::Error::success();
}

/// A list that turns on none of our checks by name was written for clang-tidy's
/// own, and its `-*` is not meant for ours.
static std::string globsMeantForUs(StringRef List) {
  SmallVector<StringRef> Globs = splitGlobs(List);
  if (llvm::none_of(Globs, [](StringRef G) { return G.starts_with("cuda"); }))
    llvm::erase_if(Globs, [](StringRef G) { return !G.starts_with("-cuda"); });
  return llvm::join(Globs, ",");
}

static Expected<ClangTidyOptions> parseConfig(llvm::MemoryBufferRef Text) {
  std::string Problem;
  llvm::ErrorOr<ClangTidyOptions> Options = tidy::parseConfigurationWithDiags(
      Text, [&](const llvm::SMDiagnostic &Diag) {
        if (Problem.empty())
          Problem =
              ("line " + Twine(Diag.getLineNo()) + ": " + Diag.getMessage())
                  .str();
      });
  StringRef Name = Text.getBufferIdentifier();
  if (!Options)
    return createStringError(Name + " is malformed (" + Problem +
                             "); correct its YAML");
  if (llvm::Error E = checkGlobs(Options->Checks.value_or(""), "cuda-"))
    return createStringError(Name + ": " + toString(std::move(E)));
  return std::move(*Options);
}

class Configuration::Provider : public tidy::FileOptionsProvider {
public:
  Provider(const CheckSettings &Settings, std::optional<ClangTidyOptions> Given)
      : FileOptionsProvider({}, ClangTidyOptions::getDefaults(), {},
                            llvm::vfs::getRealFileSystem()),
        Settings(Settings), Given(std::move(Given)) {
    // clang-tidy would print a complaint and go on without the file.
    ConfigHandlers = {{".clang-tidy", [this](llvm::MemoryBufferRef Text) {
                         Expected<ClangTidyOptions> Options = parseConfig(Text);
                         if (Options)
                           return std::move(*Options);
                         Problem = toString(Options.takeError());
                         return ClangTidyOptions();
                       }}};
  }

  Expected<const ClangTidyOptions &> forFile(StringRef Path) {
    auto [It, IsNew] = ByFolder.try_emplace(llvm::sys::path::parent_path(Path));
    if (IsNew)
      It->second = resolve(Path);
    if (!Problem.empty())
      return createStringError(Problem);
    return It->second;
  }

private:
  ClangTidyOptions resolve(StringRef Path) {
    ClangTidyOptions Options =
        !Given || Given->InheritParentConfig.value_or(false)
            ? getOptions(Path)
            : ClangTidyOptions::getDefaults();
    constexpr unsigned AboveAllFiles = 1000;
    if (Given)
      Options.mergeWith(*Given, AboveAllFiles);
    if (Settings.Strict)
      Options.CheckOptions["cuda-oversized-launch.StrictMode"] = {
          "true", AboveAllFiles + 1};
    if (Options.HeaderFilterRegex.value_or("").empty())
      Options.HeaderFilterRegex = ".*";
    Options.SystemHeaders = false;

    std::string Globs = "*," + globsMeantForUs(Options.Checks.value_or("")) +
                        "," + Settings.Checks;
    Options.Checks = "-*," + llvm::join(matchingChecks(Globs), ",");
    return Options;
  }

  CheckSettings Settings;
  std::optional<ClangTidyOptions> Given;
  llvm::StringMap<ClangTidyOptions> ByFolder;
  std::string Problem;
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

Expected<const ClangTidyOptions &> Configuration::forFile(StringRef Path) {
  return Source->forFile(Path);
}

} // namespace clang::cutidy
