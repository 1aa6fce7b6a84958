//===- BuildCommand.cpp - What a compile command asks for -----------------===//

#include "CommandReader.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using CompilerKind = BuildCommand::CompilerKind;

std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  while (!List.empty()) {
    if (List.consume_front("\\,")) {
      Items.back() += ',';
    } else if (!Quoted && List.consume_front(",")) {
      Items.emplace_back();
    } else {
      Quoted ^= List.front() == '"';
      Items.back() += List.front();
      List = List.drop_front();
    }
  }
  llvm::erase(Items, "");
  return Items;
}

std::string escapeCommas(StringRef Value) {
  std::string Escaped;
  bool Quoted = false;
  for (char C : Value) {
    Quoted ^= C == '"';
    if (C == ',' && !Quoted)
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

static bool looksLikeMacro(StringRef Definition) {
  return isValidAsciiIdentifier(
             Definition.take_front(Definition.find_first_of("=("))) &&
         Definition.count('(') == Definition.count(')');
}

static CompilerKind compilerKind(StringRef Program) {
  StringRef Name = path::filename(Program);
  Name.consume_back(".exe");
  if (Name == "nvcc" || Name == "nvcc_wrapper" || Name.starts_with("nvcc-"))
    return CompilerKind::Nvcc;
  // Drop a version, as in clang++-22.
  Name = Name.rtrim("0123456789.-");
  if (Name.ends_with("clang") || Name.ends_with("clang++"))
    return CompilerKind::Clang;
  if (Name.ends_with("++") || Name.ends_with("gcc") || Name == "cc")
    return CompilerKind::Other;
  return CompilerKind::Unnamed;
}

std::string CommandReader::absolute(StringRef Path) const {
  SmallString<256> Result(Path);
  if (path::is_relative(Result)) {
    Result = Command.Directory;
    path::append(Result, Path);
    (void)fs::make_absolute(Result);
  }
  // Removing ".." from the text goes astray after a symbolic link.
  SmallString<256> Plain(Result);
  path::remove_dots(Result);
  path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain == Result || fs::equivalent(Plain, Result) ? Plain
                                                                      : Result);
}

std::string CommandReader::findProgram(StringRef Name) const {
  if (Name.empty())
    return "";
  if (path::has_parent_path(Name))
    return absolute(Name);
  llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Name);
  return Found ? *Found : "";
}

std::vector<std::string> CommandReader::items(StringRef List) const {
  if (Build.Compiler == CompilerKind::Clang ||
      Build.Compiler == CompilerKind::Other)
    return {List.str()};
  return splitList(List);
}

/// Whatever stands before the compiler is a launcher and its arguments.
CommandReader::Arguments CommandReader::skipCompiler(Arguments Args) {
  for (auto [Index, Argument] : llvm::enumerate(Args)) {
    StringRef Text = Argument;
    if (Text.starts_with("-") || Text.starts_with("@")) {
      if (Index == 0 || path::stem(Args.front()) == "clang-tool")
        break;
      continue;
    }
    if (Text.contains('=') || compilerKind(Text) == CompilerKind::Unnamed)
      continue;
    Build.Compiler = compilerKind(Text);
    if (path::filename(Text) == "nvcc_wrapper")
      Build.IsCuda = true;
    else if (Build.Compiler == CompilerKind::Nvcc)
      Build.Nvcc = findProgram(Text);
    return Args.drop_front(Index + 1);
  }
  return Args;
}

Expected<BuildCommand> CommandReader::read() {
  Build.File = absolute(Command.Filename);
  Build.IsCuda = path::extension(Build.File) == ".cu" ||
                 path::extension(Build.File) == ".cuh";

  SmallVector<const char *> Args;
  for (const std::string &Argument : Command.CommandLine)
    Args.push_back(Argument.c_str());
  if (llvm::Error Err = readArguments(skipCompiler(Args)))
    return std::move(Err);

  // A command that cutidy exported names Clang, but stands for nvcc.
  if (llvm::is_contained(Build.Macros, BuiltByNvccFlag))
    Build.Compiler = CompilerKind::Unnamed;
  return std::move(Build);
}

llvm::Error CommandReader::readArguments(Arguments Args) {
  while (!Args.empty()) {
    StringRef Argument = Args.front();
    if (Argument.consume_front("@")) {
      Args.consume_front();
      if (llvm::Error Err = readOptionsFile(Argument))
        return Err;
      continue;
    }
    if (Argument.consume_front(VerbatimPrefix)) {
      Build.ClangFlags.push_back(Argument.str());
      Args.consume_front();
      continue;
    }
    if (!Argument.starts_with("-"))
      Build.Inputs.push_back(Argument.str());
    std::optional<NvccArgument> Match = matchNvccOption(Argument);
    if (!Match) {
      readHostOption(Args);
      continue;
    }

    Args.consume_front();
    const NvccOption &Option = Match->Option;
    std::optional<StringRef> Value = Match->JoinedValue;
    // Some names, such as -Werror, take a value from nvcc but not from Clang.
    if (!Value && Option.Takes != NvccOption::NoValue && !Args.empty() &&
        (Option.Takes == NvccOption::Options || Args.front()[0] != '-'))
      Value = Args.consume_front();
    if (!Value && Option.Takes != NvccOption::NoValue &&
        Option.Effect != NvccOption::Irrelevant &&
        Option.Effect != NvccOption::WarningsAsErrors)
      return llvm::createStringError("the option '" + Argument +
                                     "' needs a value");
    if (llvm::Error Err = readNvccOption(Option, Value.value_or("")))
      return Err;
  }
  return llvm::Error::success();
}

llvm::Error CommandReader::readOptionsFile(StringRef Name) {
  std::string Path = absolute(Name);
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

  SmallVector<const char *> Args;
  llvm::cl::TokenizeGNUCommandLine((*Buffer)->getBuffer(), Saver, Args);
  Build.OptionsFiles.push_back(Path);
  OpenFiles.push_back(Path);
  llvm::Error Result = readArguments(Args);
  OpenFiles.pop_back();
  return Result;
}

llvm::Error CommandReader::readNvccOption(const NvccOption &Option,
                                          StringRef Value) {
  auto KeepForNvcc = [&] {
    Build.NvccFlags.push_back(
        ("-" + Option.ShortName + (Value.empty() ? "" : "=") + Value).str());
  };
  switch (Option.Effect) {
  case NvccOption::Irrelevant:
    break;
  case NvccOption::NvccOnly:
    KeepForNvcc();
    break;
  case NvccOption::Architecture:
    readArchitectures(Value);
    break;
  case NvccOption::DefaultStream:
    if (Value == "per-thread")
      Build.ImpliedMacros.insert("CUDA_API_PER_THREAD_DEFAULT_STREAM");
    KeepForNvcc();
    break;
  case NvccOption::Define:
    addMacros("-D", Value);
    break;
  case NvccOption::DeviceDebug:
    Build.ImpliedMacros.insert("__CUDACC_DEBUG__");
    KeepForNvcc();
    break;
  case NvccOption::ExtendedLambda:
    Build.ExtendedLambdas = true;
    break;
  case NvccOption::HostCompiler:
    Build.HostCompiler = findProgram(Value);
    break;
  case NvccOption::HostOptions:
    readHostOptions(Value);
    break;
  case NvccOption::IncludePath:
    addPaths(Build.IncludeDirs, Value);
    break;
  case NvccOption::Language:
    setLanguage(Value);
    break;
  case NvccOption::NoExceptions:
    Build.ClangFlags.push_back("-fno-exceptions");
    KeepForNvcc();
    break;
  case NvccOption::OptionsFile:
    for (const std::string &Name : splitList(Value))
      if (llvm::Error Err = readOptionsFile(Name))
        return Err;
    break;
  case NvccOption::PreInclude:
    for (const std::string &Name : items(Value))
      addPreInclude(Name);
    break;
  case NvccOption::RelaxedConstexpr:
    Build.RelaxedConstexpr = true;
    break;
  case NvccOption::Relocatable:
    Build.RelocatableDeviceCode = Value != "false";
    break;
  case NvccOption::Standard:
    setStandard(Value);
    break;
  case NvccOption::SystemIncludePath:
    addPaths(Build.SystemDirs, Value);
    break;
  case NvccOption::TemplateDepth:
    Build.ClangFlags.push_back(("-ftemplate-depth=" + Value).str());
    KeepForNvcc();
    break;
  case NvccOption::Undefine:
    addMacros("-U", Value);
    break;
  case NvccOption::WarningsAsErrors:
    // Clang's -Werror takes other values.
    if (Value.contains("all-warnings") || Value.contains("cross-execution"))
      KeepForNvcc();
    break;
  case NvccOption::WholeProgram:
    Build.ImpliedMacros.insert("__CUDACC_EWP__");
    KeepForNvcc();
    break;
  }
  return llvm::Error::success();
}

void CommandReader::readArchitectures(StringRef Specification) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Specification, Words, "=,[]\"'\\ ");
  for (StringRef Word : Words) {
    if (Word == "native" || Word == "all" || Word == "all-major")
      Build.HasOpenArchitectures = true;
    GpuArchitecture Architecture;
    if (!(Word.consume_front("sm_") || Word.consume_front("compute_") ||
          Word.consume_front("lto_")) ||
        Word.consumeInteger(10, Architecture.Number))
      continue;
    if (Word == "a" || Word == "f")
      Architecture.Suffix = Word.front();
    Build.Architectures.insert(Architecture);
  }
}

void CommandReader::addMacros(StringRef Flag, StringRef List) {
  std::vector<std::string> Macros = items(List);
  // With no compiler named, -DPAIR=1,2 can only be Clang's dialect.
  if (!llvm::all_of(Macros, looksLikeMacro))
    Macros = {List.str()};
  for (const std::string &Macro : Macros)
    if (!Macro.empty())
      Build.Macros.push_back(Flag.str() + Macro);
}

void CommandReader::addPaths(std::vector<std::string> &Paths, StringRef List) {
  for (StringRef Path : items(List))
    Paths.push_back(absolute(Path.trim('"')));
}

/// A name that is not in the working directory is left to the include path.
void CommandReader::addPreInclude(StringRef Name) {
  if (Name.empty() || path::filename(Name) == CompatibilityHeader)
    return;
  std::string Path = absolute(Name);
  Build.PreIncludes.push_back(fs::exists(Path) ? Path : Name.str());
}

void CommandReader::setStandard(StringRef Name) {
  if (Name.contains("++"))
    Build.Standard = Name;
}

void CommandReader::setLanguage(StringRef Name) {
  Build.IsCuda = Name == "cu" || Name == "cuda";
}

Expected<BuildCommand> readCommand(const tooling::CompileCommand &Command) {
  return CommandReader(Command).read();
}

} // namespace clang::cutidy
