//===- BuildCommand.cpp - A compile command, taken apart ------------------===//

#include "BuildCommand.h"
#include "NvccOptions.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::Error;
using CompilerKind = BuildCommand::CompilerKind;

namespace {

class CommandReader {
public:
  Expected<BuildCommand> read(const tooling::CompileCommand &Command);

private:
  using Words = ArrayRef<std::string>;

  Words skipCompiler(Words Args);
  void readSetting(StringRef Setting);
  Words skipImitation(Words Args);
  Error readArguments(Words Args);
  Error readOptionsFile(StringRef Name, Arguments (*Split)(StringRef));
  bool translate(StringRef Word);
  Error readNvccOption(const NvccOption &Option, StringRef Value);
  void readUnknownOption(StringRef Word, Words &Rest);
  std::string findProgram(StringRef Name) const;

  bool speaksNvcc() const {
    return Build.Compiler == CompilerKind::Nvcc ||
           Build.Compiler == CompilerKind::Unnamed;
  }

  BuildCommand Build;
  /// All options in GCC's spelling.
  Arguments Seen;
  Arguments OpenFiles;
  /// The options that settings such as `CPATH=inc` stand for.
  Arguments Prepended, Appended, Folders;
};

} // namespace

static std::optional<CompilerKind> compilerKind(StringRef Program) {
  // Drop a version, as in clang++-22.
  const StringRef Name = path::filename(Program).rtrim("0123456789.-");
  if (Name == "nvcc" || Name == "nvcc.exe")
    return CompilerKind::Nvcc;
  // Kokkos's script takes the options of both nvcc and the host compiler.
  if (Name == "nvcc_wrapper")
    return CompilerKind::Unnamed;
  if (Name == "hipcc")
    return CompilerKind::Hip;
  if (Name.ends_with("clang") || Name.ends_with("clang++"))
    return CompilerKind::Clang;
  if (Name.ends_with("++") || Name.ends_with("gcc") || Name == "cc")
    return CompilerKind::Other;
  return std::nullopt;
}

std::string CommandReader::findProgram(StringRef Name) const {
  if (path::has_parent_path(Name))
    return absoluteFrom(Build.Directory, Name);
  if (!Name.empty())
    if (llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Name))
      return *Found;
  return Name.str();
}

void CommandReader::readSetting(StringRef Setting) {
  const auto [Name, Value] = Setting.split('=');
  if (Name == "NVCC_CCBIN")
    Prepended.insert(Prepended.begin(), "-ccbin=" + Value.str());
  else if (Name == "NVCC_PREPEND_FLAGS")
    llvm::append_range(Prepended, splitWords(Value));
  else if (Name == "NVCC_APPEND_FLAGS")
    llvm::append_range(Appended, splitWords(Value));
  else if (Name == "CPATH" || Name == "CPLUS_INCLUDE_PATH")
    for (const StringRef Dir : llvm::split(Value, ':'))
      llvm::append_values(Folders, Name == "CPATH" ? "-I" : "-isystem",
                          absoluteFrom(Build.Directory, Dir));
}

/// Whatever stands before the compiler is a launcher and its arguments.
CommandReader::Words CommandReader::skipCompiler(Words Args) {
  for (auto [Index, Argument] : llvm::enumerate(Args)) {
    const StringRef Text = Argument;
    if (Text.starts_with("-") || Text.starts_with("@")) {
      if (Index == 0 || path::stem(Args.front()) == "clang-tool")
        break;
      continue;
    }
    const std::optional<CompilerKind> Kind = compilerKind(Text);
    readSetting(Text);
    if (Text.contains('=') || !Kind)
      continue;
    Build.Compiler = *Kind;
    Build.IsCuda |= Kind == CompilerKind::Unnamed;
    if (Kind == CompilerKind::Nvcc)
      Build.Nvcc = findProgram(Text);
    return Args.drop_front(Index + 1);
  }
  return Args;
}

/// A command that cutidy exported names Clang, but stands for nvcc.
CommandReader::Words CommandReader::skipImitation(Words Args) {
  const Words Imitation =
      Args.take_until([](StringRef Word) { return Word == BuiltByNvccFlag; });
  if (Imitation.size() == Args.size())
    return Args;
  Build.Compiler = CompilerKind::Other;
  Build.IsCuda = true;
  for (StringRef Word : Imitation)
    if (Word.consume_front("-D__CUDA_ARCH__="))
      translate(("--offload-arch=sm_" + Word.drop_back()).str());
    else if (Word == "-D__CUDACC_RELAXED_CONSTEXPR__")
      Build.NvccOptions.push_back({"--expt-relaxed-constexpr"});
    else if (Word == "-D__CUDACC_EXTENDED_LAMBDA__")
      Build.NvccOptions.push_back({"--extended-lambda"});
    else if (Word == "-fgpu-rdc" || Word.starts_with("-std=") ||
             Word.starts_with("--cuda-path="))
      cantFail(readArguments(Word.str()));
  return Args.drop_front(Imitation.size() + 1);
}

Expected<BuildCommand>
CommandReader::read(const tooling::CompileCommand &Command) {
  Build.Directory = Command.Directory;
  Build.File = absoluteFrom(Build.Directory, Command.Filename);
  Build.IsCuda = Build.File.ends_with(".cu") || Build.File.ends_with(".cuh");
  const Words Args = skipImitation(skipCompiler(Command.CommandLine));
  if (!speaksNvcc())
    Prepended = Appended = {};
  for (const Words Part :
       {Words(Prepended), Args, Words(Appended), Words(Folders)})
    if (Error E = readArguments(Part))
      return std::move(E);
  Build.Flags.read(Seen, Build.Directory);

  const StringRef Language = Build.Flags.Language;
  if (Language == "hip")
    Build.Compiler = CompilerKind::Hip;
  if (!Language.empty())
    Build.IsCuda = Language == "cu" || Language == "cuda";
  Build.IsCuda &= Build.Compiler != CompilerKind::Hip;
  return std::move(Build);
}

Error CommandReader::readArguments(Words Args) {
  while (!Args.empty()) {
    const StringRef Word = Args.consume_front();
    if (Word == "&&")
      break;
    if (Word.starts_with("@")) {
      if (Error E = readOptionsFile(Word.drop_front(), splitWords))
        return E;
      continue;
    }
    if (Build.Compiler != CompilerKind::Nvcc && translate(Word))
      continue;
    if (!speaksNvcc() || Word.starts_with(VerbatimPrefix)) {
      Build.OtherOptions.push_back(Word.str());
      Seen.push_back(Word.str());
      continue;
    }

    std::optional<StringRef> Value;
    const NvccOption *Option = findNvccOption(Word, &Value);
    if (!Option) {
      readUnknownOption(Word, Args);
    } else if (Option->Role != NvccOption::Output) {
      if (!Value && Args.empty())
        return llvm::createStringError("the option '" + Word +
                                       "' needs a value");
      if (Error E = readNvccOption(
              *Option, Value ? *Value : StringRef(Args.consume_front())))
        return E;
    }
  }
  return Error::success();
}

Error CommandReader::readOptionsFile(StringRef Name,
                                     Arguments (*Split)(StringRef)) {
  const std::string Path = absoluteFrom(Build.Directory, Name);
  if (llvm::any_of(OpenFiles,
                   [&](StringRef Open) { return fs::equivalent(Open, Path); }))
    return llvm::createStringError("the options file '" + Path +
                                   "' includes itself");
  if (!fs::is_regular_file(Path))
    return llvm::createStringError(
        "the options file '" + Path +
        "' does not exist; if the build generates it, run CMake again");
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());

  Build.OptionsFiles.push_back(Path);
  OpenFiles.push_back(Path);
  Error Result = readArguments(Split((*Buffer)->getBuffer()));
  OpenFiles.pop_back();
  return Result;
}

/// Reads a CUDA option of Clang's, nvc++'s or Bazel's as nvcc's.
bool CommandReader::translate(StringRef Word) {
  const auto Add = [&](const Twine &Option) {
    Build.NvccOptions.push_back({Option.str()});
  };
  const auto [Name, Value] = Word.split('=');
  if (Name == "--cuda-gpu-arch" || Name == "--offload-arch" || Name == "-gpu") {
    for (StringRef Gpu : llvm::split(Value, ','))
      if ((Gpu.consume_front("sm_") || Gpu.consume_front("cc")) &&
          !Gpu.empty() && isDigit(Gpu.front()))
        Add("-gencode=arch=compute_" + Gpu + ",code=sm_" + Gpu);
  } else if (Word == "-fgpu-rdc" || Word == "-fcuda-rdc") {
    Add("-rdc=true");
  } else if (Name == "-nvcc_options" && !Value.contains('=') &&
             !findNvccOption(("--" + Value).str())) {
    Add((Value == "relaxed-constexpr" ? "--expt-" : "--") + Value);
  } else if (Word == "-cuda" && !speaksNvcc()) {
    Build.IsCuda = true;
    Add("--expt-relaxed-constexpr");
    Add("--extended-lambda");
    Add("-rdc=true");
  } else {
    return false;
  }
  return true;
}

static bool looksLikeMacro(StringRef Definition) {
  return isValidAsciiIdentifier(
             Definition.take_front(Definition.find_first_of("=("))) &&
         Definition.count('(') == Definition.count(')');
}

Error CommandReader::readNvccOption(const NvccOption &Option, StringRef Value) {
  const std::string Name = "-" + Option.ShortName.str();
  Arguments Items = splitList(Value);
  switch (Option.Role) {
  case NvccOption::Output:
  case NvccOption::NamedOutput:
    break;
  case NvccOption::Preprocessor:
    // With no compiler named, -DPAIR=1,2 can only be Clang's dialect.
    if (Name == "-D" && Build.Compiler == CompilerKind::Unnamed &&
        !llvm::all_of(Items, looksLikeMacro)) {
      Build.OtherOptions.push_back(Name + Value.str());
      Seen.push_back(Name + Value.str());
      break;
    }
    for (std::string &Item : Items)
      Item = Name + (Name == "-std" ? "=" : "") +
             (Name == "-D" ? StringRef(Item) : StringRef(Item).trim('"')).str();
    llvm::append_range(Seen, Items);
    // These set most targets of a build apart, and nvcc only passes them on.
    if (Name == "-I" && !llvm::sys::Process::GetEnv("NVCC_APPEND_FLAGS"))
      llvm::append_range(Build.OtherOptions, Items);
    else
      Build.NvccOptions.push_back({(Name + "=" + Value).str()});
    break;
  case NvccOption::HostOptions:
    Build.NvccOptions.push_back({(Name + "=" + Value).str()});
    for (const std::string &Item : Items)
      llvm::append_range(Seen, splitWords(Item));
    break;
  case NvccOption::HostCompiler:
    Build.HostCompiler = findProgram(Value.trim('"'));
    break;
  case NvccOption::Language:
    llvm::append_values(Seen, Name, Value.str());
    break;
  case NvccOption::OptionsFile:
    for (const StringRef File : Items)
      if (Error E = readOptionsFile(File.trim('"'), splitOptionsFile))
        return E;
    break;
  }
  return Error::success();
}

void CommandReader::readUnknownOption(StringRef Word, Words &Rest) {
  if (!Word.starts_with("-"))
    return Build.Inputs.push_back(Word.str());
  const auto IsValue = [&](StringRef Next) {
    // These hand options to another tool.
    if (Word.starts_with("-X") || Word.ends_with("-options"))
      return true;
    const std::string Path = absoluteFrom(Build.Directory, Next);
    return Next.find_first_of("-@") != 0 && Path != Build.File &&
           !fs::is_regular_file(Path) &&
           !llvm::is_contained<StringRef>({".a", ".cu", ".o", ".so"},
                                          path::extension(Next));
  };
  Arguments Option = {Word.str()};
  if (!Word.contains('=') && !Rest.empty() && IsValue(Rest.front()))
    Option.push_back(Rest.consume_front());
  // nvcc might read as an option what is taken for a value here.
  if (Option.size() > 1 && Option.back().starts_with('-'))
    Option = {Option.front() + "=" + Option.back()};
  llvm::append_range(Seen, Option);
  Build.NvccOptions.push_back(std::move(Option));
}

Expected<BuildCommand> readCommand(const tooling::CompileCommand &Command) {
  return CommandReader().read(Command);
}

} // namespace clang::cutidy
