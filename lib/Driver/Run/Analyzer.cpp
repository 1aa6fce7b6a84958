//===- Analyzer.cpp - Parsing many units, again and again -----------------===//

#include "../Discover/Libraries.h"
#include "cutidy/Driver/Configuration.h"
#include "cutidy/Driver/Fix/Verifier.h"
#include "cutidy/Driver/Run/Analyzer.h"
#include "cutidy/Report/Progress.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
using llvm::createStringError;

struct Analyzer::Job {
  ParseRequest Request;
  uint64_t FileSize;
  ParseResult *Result;
};

void Analyzer::add(SourceUnit Unit, std::optional<ParseResult> Known) {
  UnitState &State = Units.emplace_back(UnitState{std::move(Unit)});
  if (Known)
    State.Results[{Side::Device, Unedited}] = std::move(*Known);
}

/// One message is enough if there is no toolkit for any unit.
llvm::Error Analyzer::requireToolkit() const {
  std::string Problem;
  for (const UnitState &Unit : Units) {
    if (!Unit.Results.empty() || Unit.Source.IsBystander)
      continue;
    llvm::Error E = Tools.toolkit(Unit.Source.Command).takeError();
    if (!E)
      return E;
    Problem = toString(std::move(E));
  }
  return Problem.empty() ? llvm::Error::success() : createStringError(Problem);
}

llvm::Error Analyzer::start() {
  if (llvm::Error E = requireToolkit())
    return E;
  analyse(llvm::to_vector(llvm::seq(size())), {});
  return llvm::Error::success();
}

const ParseResult &Analyzer::original(size_t Index) const {
  return Units[Index].Results.at({Side::Device, Unedited});
}

uint64_t Analyzer::fingerprint(size_t Index,
                               const FileContents &Overlay) const {
  if (Overlay.empty())
    return Unedited;
  std::string Edited;
  for (const InputFile &Input : original(Index).Inputs)
    if (auto It = Overlay.find(Input.Path); It != Overlay.end())
      Edited += Input.Path + ":" + std::to_string(hashContents(It->second));
  return Edited.empty() ? Unedited : hashContents(Edited);
}

/// The size of a file that is fit to be parsed.
static Expected<uint64_t> inspect(const SourceUnit &Unit, unsigned MaxMiB) {
  fs::file_status Status;
  std::error_code EC = fs::status(Unit.File, Status);
  if (EC == std::errc::no_such_file_or_directory)
    return createStringError(
        Unit.IsListed ? "it does not exist, so compile_commands.json is stale; "
                        "generate that again"
                      : "it does not exist; check the path");
  if (!EC && !fs::is_regular_file(Status))
    return createStringError("it is not a regular file; check the path");
  if (MaxMiB && Status.getSize() > uint64_t(MaxMiB) << 20)
    return createStringError("it passes the size limit of " + Twine(MaxMiB) +
                             " MiB; raise --max-file-size");

  Expected<fs::file_t> File = fs::openNativeFileForRead(Unit.File);
  if (!File)
    return createStringError("it cannot be read (" +
                             toString(File.takeError()) +
                             "); check its permissions");
  llvm::scope_exit Close([&] { fs::closeFile(*File); });
  char Start[2] = {' ', ' '};
  if (llvm::Error E = fs::readNativeFile(*File, Start).takeError())
    return std::move(E);
  if (llvm::hasUTF16ByteOrderMark(Start) || !Start[0] || !Start[1])
    return createStringError("it is UTF-16 or binary, which Clang cannot read; "
                             "convert it with iconv -f UTF-16 -t UTF-8");
  return Status.getSize();
}

Expected<tooling::CompileCommand> Analyzer::commandOf(size_t Index) {
  const SourceUnit &Unit = unit(Index);
  Expected<const tidy::ClangTidyOptions *> Checks = Config.forPath(Unit.File);
  if (!Checks)
    return Checks.takeError();
  tooling::CompileCommand Command = Unit.Command;
  adjustCommand(Command, **Checks);
  return Command;
}

Expected<tooling::CompileCommand>
Analyzer::clangCommand(const tooling::CompileCommand &Command, Side Which,
                       size_t Pass) {
  Expected<tooling::CompileCommand> Clang =
      Tools.clangCommand(Command, Which, Pass);
  if (Clang)
    Installed.markIn(*Clang);
  return Clang;
}

std::vector<CompilerPass>
Analyzer::passesOf(const tooling::CompileCommand &Command) {
  std::vector<CompilerPass> Passes;
  for (const unsigned Architecture : Tools.devicePasses(Command))
    Passes.push_back({Architecture, [=, this, Pass = Passes.size()] {
                        return clangCommand(Command, Side::Device, Pass);
                      }});
  Passes.push_back(
      {0, [=, this] { return clangCommand(Command, Side::Host); }});
  return Passes;
}

Expected<ParseRequest>
Analyzer::requestFor(size_t Index, const FileContents &Overlay, Side Which) {
  const SourceUnit &Unit = unit(Index);
  if (Unit.IsPlain && Unit.Command.CommandLine.empty())
    return createStringError("its command cannot be read");
  if (Unit.IsPlain) {
    ParseRequest Request{Unit.Command, /*Checks=*/nullptr, &Overlay};
    Installed.markIn(Request.Command);
    return Request;
  }
  Expected<tooling::CompileCommand> Command = commandOf(Index);
  if (!Command)
    return Command.takeError();
  Expected<tooling::CompileCommand> Clang = clangCommand(*Command, Which);
  if (!Clang)
    return Clang.takeError();
  const tidy::ClangTidyOptions *Checks = cantFail(Config.forPath(Unit.File));
  // Only the checks would notice that an edit has broken such a file.
  if (Unit.IsBystander && enabledChecks(*Checks).empty())
    Checks = Config.withAllChecks(*Checks);
  ParseRequest Request{std::move(*Clang),
                       Which == Side::Device ? Checks : nullptr, &Overlay};
  if (Which == Side::Device)
    Request.Passes = [this, Command = *Command] { return passesOf(Command); };
  // If an edit costs a function, that is the edit's fault whatever nvcc says.
  const bool MaySkip =
      !isAffected(Index, Overlay) || !original(Index).Skipped.empty();
  const bool IsForNvcc = !isBuiltByClang(*Command);
  if (IsForNvcc)
    Request.AskNvcc = [this, MaySkip, Command = *Command,
                       &Overlay](const ParseResult &Result) {
      return (MaySkip || Result.Skipped.empty()) &&
             isAcceptedButForFindings(Command, Result, Overlay, Tools,
                                      Options.Workers.Seconds);
    };
  // The rest of the time limit is for the parse.
  if (IsForNvcc)
    Request.AskPtxas = [this, Command = *Command,
                        &Overlay](const ParseResult &Result) {
      return countRegisters(Command, Result, Overlay, Tools,
                            Options.Workers.Seconds / 2);
    };
  // Paths are in the other command, and would tie the cache to the checkout.
  for (const StringRef Word : Command->CommandLine)
    if (!Word.contains('/'))
      Request.NvccOptions += (Word + " ").str();
  return Request;
}

/// Sets \p Result instead if that takes no parse.
std::optional<Analyzer::Job> Analyzer::makeJob(size_t Index,
                                               const FileContents &Overlay,
                                               Side Which,
                                               ParseResult &Result) {
  auto Fail = [&](llvm::Error E) {
    Result.Failure = toString(std::move(E));
    return std::nullopt;
  };
  Expected<uint64_t> Size = inspect(unit(Index), Options.MaxFileMiB);
  if (!Size)
    return Fail(Size.takeError());
  Expected<ParseRequest> Request = requestFor(Index, Overlay, Which);
  if (!Request)
    return Fail(Request.takeError());
  Request->RecordsFacts = isAffected(Index, Overlay);
  if (std::optional<ParseResult> Known = Parsing.lookUp(*Request)) {
    Result = std::move(*Known);
    return std::nullopt;
  }
  return Job{std::move(*Request), *Size, &Result};
}

void Analyzer::run(std::vector<Job> Jobs, StringRef Activity) {
  if (Jobs.empty())
    return;
  // A long parse that starts last would keep every other core waiting.
  llvm::stable_sort(
      Jobs, [](const Job &A, const Job &B) { return A.FileSize > B.FileSize; });
  ProgressLine Progress(Activity, Jobs.size());
  std::vector<ParseRequest> Requests;
  for (Job &J : Jobs)
    Requests.push_back(std::move(J.Request));

  runInWorkers(
      Jobs.size(), Options.Workers,
      [&](size_t I) { return serialize(Parsing.parse(Requests[I])); },
      [&](size_t I, Expected<std::string> Output) {
        ParseResult &Result = *Jobs[I].Result;
        if (llvm::Error E =
                Output ? deserializeParseResult(*Output).moveInto(Result)
                       : Output.takeError())
          Result.Failure = toString(std::move(E));
        Progress.advance(Requests[I].Command.Filename);
      });
}

std::vector<const ParseResult *> Analyzer::analyse(ArrayRef<size_t> Indices,
                                                   const FileContents &Overlay,
                                                   Side Which) {
  std::vector<const ParseResult *> Results;
  std::vector<Job> Jobs;
  for (size_t Index : Indices) {
    UnitState &Unit = Units[Index];
    auto [It, IsNew] =
        Unit.Results.try_emplace({Unit.Source.IsPlain ? Side::Device : Which,
                                  fingerprint(Index, Overlay)});
    Results.push_back(&It->second);
    if (IsNew)
      if (std::optional<Job> J = makeJob(Index, Overlay, Which, It->second))
        Jobs.push_back(std::move(*J));
  }
  run(std::move(Jobs), Overlay.empty() ? "analysing" : "checking fixes in");
  return Results;
}

} // namespace clang::cutidy
