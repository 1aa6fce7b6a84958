//===- LocalCompilers.cpp - Asking the compilers of this machine ----------===//

#include "../Cache/CacheFolder.h"
#include "../Cache/Dependencies.h"
#include "../Git.h"
#include "../Paths.h"
#include "../Program.h"
#include "cutidy/Driver/Discover/LocalCompilers.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

namespace clang::cutidy {

namespace path = llvm::sys::path;

static std::string variable(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

LocalCompilers::LocalCompilers(const FileSelection &Files, StringRef WorkingDir,
                               const ParserOptions &Options)
    : Options(Options) {
  llvm::StringSet<> Dirs = {WorkingDir};
  for (const std::string &Path :
       llvm::concat<const std::string>(Files.Paths, ArrayRef(Files.BuildPath)))
    Dirs.insert(resolvedPath(absolutePath(Path, WorkingDir)));
  Places.assign(Dirs.keys().begin(), Dirs.keys().end());
}

LocalCompilers::LocalCompilers(std::vector<std::string> Allowed)
    : Allowed(std::move(Allowed)) {}

LocalCompilers::~LocalCompilers() = default;

/// \p Program has its folder resolved, and may be a folder itself.
static bool isInEnvironment(StringRef Program) {
  const std::string Path = variable("PATH"), Real = resolvedPath(Program);
  for (StringRef Dir : llvm::split(Path, ':'))
    if (path::is_absolute(Dir) &&
        llvm::is_contained({path::parent_path(Program), StringRef(Real)},
                           resolvedPath(Dir)))
      return true;
  return llvm::any_of(
      ArrayRef<StringRef>{"CC", "CONDA_PREFIX", "CUDACXX", "CUDAHOSTCXX",
                          "CUDA_HOME", "CUDA_PATH", "CXX", "NVCC_CCBIN",
                          "VIRTUAL_ENV"},
      [&](StringRef Name) {
        const std::string Value = variable(Name);
        return path::is_absolute(Value) &&
               (isWithin(Program, resolvedPath(Value)) || Program == Value);
      });
}

/// Whether \p Program may have been cloned or unpacked along with \p Place.
static bool mayHaveComeWith(StringRef Program, StringRef Place) {
  std::string Checkout;
  for (std::string Outer = findCheckout(Place); mayBeOneProject(Outer);
       Outer = findCheckout(path::parent_path(Outer)))
    Checkout = Outer;
  if (!Checkout.empty())
    return isWithin(Program, Checkout);
  // An archive leaves no mark at its top, which may be any folder that the two
  // share, bar one such as /usr or /opt.
  StringRef Shared = Place;
  while (!Shared.empty() && !isWithin(Program, Shared))
    Shared = path::parent_path(Shared);
  return mayBeOneProject(Shared) &&
         (Shared == Place || path::parent_path(Shared) != "/");
}

llvm::Error LocalCompilers::vet(StringRef Named, StringRef File) const {
  const std::string Program = absolutePath(
      path::filename(Named), resolvedPath(path::parent_path(Named)));
  if (isInEnvironment(Program))
    return llvm::Error::success();
  if (Allowed) {
    for (StringRef Glob : *Allowed)
      if (const auto Pattern =
              llvm::expectedToOptional(llvm::GlobPattern::create(Glob));
          Pattern && Pattern->match(Named))
        return llvm::Error::success();
    return llvm::createStringError("--query-driver does not name it");
  }
  const std::string Real = resolvedPath(Program), Source = resolvedPath(File);
  for (StringRef Place :
       llvm::concat<const std::string>(Places, ArrayRef(Source)))
    if (mayHaveComeWith(Program, Place) || mayHaveComeWith(Real, Place))
      return llvm::createStringError("it may have come with the sources; to "
                                     "trust it, put its folder on PATH");
  return llvm::Error::success();
}

/// All that the answer to \p Args depends on, as far as that can be seen. A
/// script may hide more, so no answer outlasts the day.
static std::string describeQuestion(ArrayRef<std::string> Args) {
  ByteWriter Question;
  Question.strings(Args)
      .string(llvm::sys::getHostCPUName())
      .number(std::time(nullptr) / (24 * 60 * 60));
  for (StringRef Program : {StringRef(Args.front()), StringRef("gcc")})
    if (llvm::ErrorOr<std::string> Found =
            llvm::sys::findProgramByName(Program))
      Question.number(stampOf(*Found));
  for (StringRef Name :
       {"CUDA_VISIBLE_DEVICES", "GCC_EXEC_PREFIX", "INCLUDES",
        "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "PATH"}) {
    const std::string Value = variable(Name);
    Question.string(Value);
    // These may name a compiler or an options file.
    SmallVector<StringRef> Words;
    llvm::SplitString(Value, Words, " =,");
    for (StringRef Word : Words)
      if (llvm::sys::fs::is_regular_file(Word))
        Question.number(stampOf(Word));
  }
  return Question.bytes();
}

static std::pair<bool, std::string> putQuestion(ArrayRef<std::string> Args) {
  constexpr unsigned Seconds = 60;
  // Clang reads the variables that add include folders itself.
  Expected<ProgramOutput> Output =
      runProgram(llvm::to_vector_of<StringRef>(Args),
                 {"LC_ALL=C", "CPATH", "CPLUS_INCLUDE_PATH"}, Seconds);
  if (!Output)
    return {false, toString(Output.takeError())};
  if (Output->Status == 0)
    return {true, Output->Err + Output->Out};
  const StringRef Complaints = StringRef(Output->Err).rtrim();
  const StringRef Last = Complaints.substr(Complaints.rfind('\n') + 1);
  return {false,
          (Last.starts_with("nvcc ") ? Last.split(": ").second : Last).str()};
}

/// Any other failure, such as a full disk, may not last.
static bool isRefusal(StringRef Complaint) {
  return Complaint.starts_with("Unsupported") || Complaint.contains("option") ||
         Complaint.contains("expected a number");
}

Expected<std::string> LocalCompilers::ask(ArrayRef<std::string> Args) const {
  const std::scoped_lock Lock(Mutex);
  const auto [It, IsNew] =
      Answers.try_emplace(ByteWriter().strings(Args).bytes());
  auto &[Succeeded, Text] = It->second;
  if (IsNew) {
    if (!Cache)
      Cache = std::make_unique<CacheFolder>(
          Options.CacheDir, Options.UseCache && Options.TakeShortcuts);
    const std::string Name = cacheKey(describeQuestion(Args)) + ".said";
    if (const std::optional<std::string> Known = Cache->read(Name)) {
      ByteReader Reader(*Known);
      It->second = {Reader.number(), Reader.string().str()};
    } else if (It->second = putQuestion(Args); Succeeded || isRefusal(Text)) {
      Cache->write(Name, ByteWriter().number(Succeeded).string(Text).bytes());
    }
  }
  if (!Succeeded)
    return llvm::createStringError(Text);
  return Text;
}

} // namespace clang::cutidy
