//===- Verifier.cpp - Compiling edited files with nvcc --------------------===//

#include "IncludeScanner.h"
#include "Paths.h"
#include "Program.h"
#include "cutidy/Driver/Verifier.h"
#include "cutidy/Report/Progress.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using llvm::Error;
using Messages = std::vector<std::string>;

static Error copyInto(StringRef Mirror, const std::set<std::string> &Files,
                      const FileContents &Overlay) {
  for (const std::string &File : Files) {
    std::string Copy = Mirror.str() + File;
    std::error_code EC =
        fs::create_directories(llvm::sys::path::parent_path(Copy));
    auto Edited = Overlay.find(File);
    if (!EC && Edited == Overlay.end())
      EC = fs::copy_file(File, Copy);
    if (EC)
      return llvm::createFileError(Copy, EC);
    if (Edited != Overlay.end())
      if (Error E = llvm::writeToOutput(Copy, [&](raw_ostream &OS) {
            OS << Edited->second;
            return Error::success();
          }))
        return E;
  }
  return Error::success();
}

/// The errors in nvcc's output without their positions, which edits move.
static Messages errorsOf(const ProgramOutput &Nvcc) {
  Messages Errors;
  if (Nvcc.Status == 0)
    return Errors;
  std::string Output = Nvcc.Err + Nvcc.Out;
  for (StringRef Line : llvm::split(Output, '\n'))
    for (StringRef Mark : {"error: ", "error #", "error   : ", "fatal   : "})
      if (size_t At = Line.find_insensitive(Mark); At != StringRef::npos) {
        Errors.push_back(Line.substr(At).rtrim().str());
        break;
      }
  if (Errors.empty())
    Errors.push_back("exit status " + std::to_string(Nvcc.Status));
  return Errors;
}

/// Changes the working folder, so it has to run in a worker.
static Expected<Messages> compile(const SourceUnit &Unit,
                                  const std::set<std::string> &Files,
                                  const FileContents &Overlay,
                                  const Toolchain &Tools, unsigned Seconds) {
  SmallString<128> Temporary;
  if (std::error_code EC = fs::createUniqueDirectory("cutidy", Temporary))
    return llvm::createFileError(Temporary, EC);
  llvm::scope_exit Remove(
      [&] { std::ignore = fs::remove_directories(Temporary); });
  std::string Mirror = Temporary.str().str();
  if (Error E = copyInto(Mirror, Files, Overlay))
    return std::move(E);

  auto Clang = Tools.clangCommand(Unit.Command);
  if (!Clang)
    return Clang.takeError();
  auto Nvcc =
      Tools.nvccCommand(Unit.Command, Mirror + Unit.File, Mirror + "/out.o");
  if (!Nvcc)
    return Nvcc.takeError();

  Messages Args = {Nvcc->CommandLine.front()};
  for (StringRef Dir : valuesOfFlags(*Clang, {"-I", "-iquote"}))
    Args.push_back("-I" + Mirror + resolvedPath(Dir));
  for (StringRef Arg : llvm::drop_begin(Nvcc->CommandLine)) {
    // A file that the command includes by its path.
    auto [Flag, Value] = Arg.split('=');
    StringRef Name = Value.empty() ? Arg : Value;
    std::string File = resolvedPath(absolutePath(Name, Nvcc->Directory));
    Args.push_back(Files.contains(File)
                       ? Arg.drop_back(Name.size()).str() + Mirror + File
                       : Arg.str());
  }
  if (std::error_code EC = fs::set_current_path(Nvcc->Directory))
    return llvm::createFileError(Nvcc->Directory, EC);
  Expected<ProgramOutput> Output =
      runProgram(llvm::to_vector_of<StringRef>(Args), Seconds);
  if (!Output)
    return Output.takeError();
  return errorsOf(*Output);
}

std::string Verifier::objection(size_t Index, const FileContents &Overlay,
                                bool HasFindings,
                                const ParseResult &Host) const {
  std::set<std::string> Files;
  for (const ParseResult *Result : {&Units.original(Index), &Host})
    for (const InputFile &Input : Result->Inputs)
      Files.insert(Input.Path);
  const SourceUnit &Unit = Units.unit(Index);

  Messages Before, After;
  if (Error E =
          compile(Unit, Files, Overlay, Tools, Limits.Seconds).moveInto(After))
    return toString(std::move(E));
  if (!After.empty() && (HasFindings || Unit.IsBystander))
    if (Error E =
            compile(Unit, Files, {}, Tools, Limits.Seconds).moveInto(Before))
      return toString(std::move(E));
  for (const std::string &Message : After)
    if (llvm::count(After, Message) > llvm::count(Before, Message) ||
        !StringRef(Message).starts_with_insensitive("error"))
      return Message;
  return {};
}

std::map<size_t, std::string>
Verifier::findBroken(ArrayRef<size_t> Indices, const FileContents &Overlay) {
  auto Device = Units.analyse(Indices, Overlay);
  auto Host = Units.analyse(Indices, Overlay, Side::Host);
  std::map<size_t, std::string> Broken;
  ProgressLine Progress("compiling", Indices.size());
  // The time limit falls on nvcc, so that the worker lives to tidy up.
  runInWorkers(
      Indices.size(), {Limits.Jobs, /*Seconds=*/0, /*MemoryMiB=*/0},
      [&](size_t I) {
        return objection(Indices[I], Overlay, !Device[I]->Findings.empty(),
                         *Host[I]);
      },
      [&](size_t I, Expected<std::string> Output) {
        std::string Message = Output ? *Output : toString(Output.takeError());
        if (!Message.empty())
          Broken[Indices[I]] = std::move(Message);
        Progress.advance(Units.unit(Indices[I]).File);
      });
  return Broken;
}

} // namespace clang::cutidy
