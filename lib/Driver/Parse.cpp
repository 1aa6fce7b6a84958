//===- Parse.cpp - Running Clang and the checks on one file ---------------===//

#include "cutidy/Driver/Parse.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Checks/RelaxedParse.h"
#include "cutidy/Toolchain/NvccCompatibility.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::cutidy {

static std::string realPath(StringRef Name, FileManager &Files) {
  SmallString<256> Path;
  if (Name.empty() || Files.getVirtualFileSystem().getRealPath(Name, Path))
    return {};
  return Path.str().str();
}

static std::string realPath(FileID File, const SourceManager &SM) {
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? realPath(Entry->getName(), SM.getFileManager()) : "";
}

namespace {

class ErrorRecorder : public DiagnosticConsumer {
public:
  explicit ErrorRecorder(std::vector<Remark> &Errors) : Errors(Errors) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || isAcceptedByNvcc(Info))
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    FilePosition Where;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &SM = Info.getSourceManager();
      auto [File, Offset] =
          SM.getDecomposedLoc(SM.getFileLoc(Info.getLocation()));
      Where = {realPath(File, SM), Offset};
    }
    Errors.push_back({std::move(Where), Message.str().str()});
  }

private:
  std::vector<Remark> &Errors;
};

using InputsByPath = std::map<std::string, InputFile>;

class InputRecorder : public PPCallbacks {
public:
  InputRecorder(const SourceManager &SM, InputsByPath &Inputs)
      : SM(SM), Inputs(Inputs) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason != LexedFileChangeReason::EnterFile || SrcMgr::isSystem(Kind))
      return;
    std::string Path = realPath(File, SM);
    if (Path.empty())
      return;
    auto [It, IsNew] = Inputs.try_emplace(Path);
    InputFile &Input = It->second;
    if (IsNew) {
      Input = {Path, hashContents(SM.getBufferData(File))};
      ReadOnce[File] = &Input;
    } else {
      // What one inclusion leaves out, another may take.
      Input.Skipped.clear();
    }
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
    if (InputFile *Input = ReadOnce.lookup(File))
      Input->Skipped.emplace_back(Begin, SM.getFileOffset(Range.getEnd()));
  }

private:
  const SourceManager &SM;
  InputsByPath &Inputs;
  llvm::DenseMap<FileID, InputFile *> ReadOnce;
};

/// clang-tidy's machinery, set up for one file.
class Checker {
public:
  explicit Checker(const tidy::ClangTidyOptions &Options)
      : Context(std::make_unique<tidy::DefaultOptionsProvider>(
            tidy::ClangTidyGlobalOptions(), Options)),
        Consumer(Context, /*ExternalDiagEngine=*/nullptr,
                 /*RemoveIncompatibleErrors=*/false),
        Factory(Context) {
    auto DiagOptions = std::make_unique<DiagnosticOptions>();
    Engine.emplace(DiagnosticIDs::create(), *DiagOptions, &Consumer,
                   /*ShouldOwnClient=*/false);
    Context.setDiagnosticsEngine(std::move(DiagOptions), &*Engine);
    Context.setSelfContainedDiags(true);
  }

  std::unique_ptr<ASTConsumer> start(CompilerInstance &CI, StringRef File) {
    Consumer.BeginSourceFile(CI.getLangOpts(), &CI.getPreprocessor());
    return Factory.createASTConsumer(CI, File);
  }

  std::vector<tidy::ClangTidyError> finish() {
    Consumer.EndSourceFile();
    return Consumer.take();
  }

private:
  tidy::ClangTidyContext Context;
  tidy::ClangTidyDiagnosticConsumer Consumer;
  std::optional<DiagnosticsEngine> Engine;
  tidy::ClangTidyASTConsumerFactory Factory;
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const tidy::ClangTidyOptions *Options, ParseResult &Result)
      : Result(Result) {
    if (Options)
      Checks.emplace(*Options);
  }

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    Preprocessor &PP = CI.getPreprocessor();
    relaxParse(PP);
    PP.addPPCallbacks(
        std::make_unique<InputRecorder>(CI.getSourceManager(), Inputs));
    return Checks ? Checks->start(CI, File) : std::make_unique<ASTConsumer>();
  }

  void EndSourceFileAction() override {
    for (auto &[Path, Input] : Inputs)
      Result.Inputs.push_back(std::move(Input));
    if (Checks)
      for (const tidy::ClangTidyError &Error : Checks->finish())
        record(Error);
  }

  Remark toRemark(const tooling::DiagnosticMessage &Message) {
    FileManager &Files = getCompilerInstance().getFileManager();
    Remark R{{realPath(Message.FilePath, Files), Message.FileOffset},
             Message.Message};
    R.IsAlternative = R.Message.starts_with(AlternativeFixPrefix);
    for (const auto &[File, Replacements] : Message.Fix)
      for (const tooling::Replacement &Edit : Replacements)
        R.Edits.push_back({realPath(File, Files), Edit.getOffset(),
                           Edit.getLength(), Edit.getReplacementText().str()});
    llvm::sort(R.Edits);
    return R;
  }

  void record(const tidy::ClangTidyError &Error) {
    // A bad option or an unmatched NOLINTBEGIN.
    if (Error.DiagnosticName.starts_with("clang-tidy-"))
      return Result.Errors.push_back(toRemark(Error.Message));
    FindingRecord F{toRemark(Error.Message), Error.DiagnosticName,
                    Error.IsWarningAsError};
    for (const tooling::DiagnosticMessage &Note : Error.Notes)
      F.Notes.push_back(toRemark(Note));
    Result.Findings.push_back(std::move(F));
  }

  ParseResult &Result;
  InputsByPath Inputs;
  std::optional<Checker> Checks;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
makeInvocation(const tooling::CompileCommand &Command,
               IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS,
               DiagnosticConsumer &Errors) {
  std::vector<std::string> Args = Command.CommandLine;
  auto Relaxed = relaxedParseFlags();
  Args.insert(Args.end() - 1, Relaxed.begin(), Relaxed.end());
  std::vector<const char *> Argv;
  for (const std::string &Arg : Args)
    Argv.push_back(Arg.c_str());

  DiagnosticOptions DiagOptions;
  CreateInvocationOptions Options;
  Options.VFS = FS;
  Options.Diags = CompilerInstance::createDiagnostics(
      *FS, DiagOptions, &Errors, /*ShouldOwnClient=*/false);
  return createInvocation(Argv, std::move(Options));
}

struct Parser::State {
  ParserOptions Options;
};

Parser::Parser(const ParserOptions &Options)
    : Shared(std::make_unique<State>(State{Options})) {}

Parser::~Parser() = default;

std::optional<ParseResult> Parser::lookUp(const ParseRequest &) {
  return std::nullopt;
}

void Parser::prepare(ArrayRef<ParseRequest>, const WorkerLimits &) {}

void Parser::store(const ParseRequest &, const ParseResult &) {}

ParseResult Parser::parse(const ParseRequest &Request) {
  ParseResult Result;
  ErrorRecorder Errors(Result.Errors);
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS =
      llvm::vfs::createPhysicalFileSystem();
  FS->setCurrentWorkingDirectory(Request.Command.Directory);

  std::shared_ptr<CompilerInvocation> Invocation =
      makeInvocation(Request.Command, FS, Errors);
  if (!Invocation || !Result.Errors.empty()) {
    Result.Failure = "Clang rejects its compile command; correct the flags";
    return Result;
  }
  // Clang identifies files by inode, so this holds under any of their names.
  for (const auto &[Path, Text] : *Request.Overlay)
    Invocation->getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBuffer(Text, Path).release());

  CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(FS);
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  ParseAction Action(Request.Checks, Result);
  Compiler.ExecuteAction(Action);
  return Result;
}

} // namespace clang::cutidy
