//===- Compiler.cpp - Running Clang's front end ---------------------------===//

#include "Compiler.h"
#include "cutidy/Parse/NvccCompatibility.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Lex/HeaderSearchOptions.h"

namespace clang::cutidy {

std::string realPath(StringRef Name, FileManager &Files) {
  SmallString<256> Path;
  if (Name.empty() || Files.getVirtualFileSystem().getRealPath(Name, Path))
    return {};
  return Path.str().str();
}

std::string realPath(FileID File, const SourceManager &SM) {
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? realPath(Entry->getName(), SM.getFileManager()) : "";
}

FilePosition positionOf(SourceLocation Loc, const SourceManager &SM) {
  if (Loc.isInvalid())
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  return {realPath(File, SM), Offset};
}

namespace {

class ErrorRecorder : public DiagnosticConsumer {
public:
  explicit ErrorRecorder(std::vector<Rejection> *Rejections)
      : Rejections(Rejections) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || isAcceptedByNvcc(Info))
      return;
    const Rejection Error(
        Info, Compiler && Compiler->hasSema() ? &Compiler->getSema() : nullptr);
    if (Rejections)
      Rejections->push_back(Error);
    if (!Info.hasSourceManager())
      return Errors.push_back({{}, Error.Message});
    const SourceManager &SM = Info.getSourceManager();
    Errors.push_back({positionOf(Error.Loc, SM), Error.Message});
    if (FilePosition Origin = positionOf(Error.Origin, SM);
        Error.Origin != Error.Loc && !Origin.File.empty())
      Errors.push_back({std::move(Origin), "this leads to that error"});
  }

  const CompilerInstance *Compiler = nullptr;
  std::vector<Remark> Errors;

private:
  std::vector<Rejection> *Rejections;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
makeInvocation(ArrayRef<std::string> Command,
               IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
               DiagnosticConsumer &Errors) {
  std::vector<const char *> Arguments;
  for (const std::string &Argument : Command)
    Arguments.push_back(Argument.c_str());
  Arguments.insert(Arguments.end() - 1, relaxedParseFlags().begin(),
                   relaxedParseFlags().end());

  DiagnosticOptions DiagOptions;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(
      *Disk, DiagOptions, &Errors, /*ShouldOwnClient=*/false);
  Options.VFS = std::move(Disk);
  return createInvocation(Arguments, std::move(Options));
}

std::vector<std::string> headerSearchPath(ArrayRef<std::string> Command) {
  IgnoringDiagConsumer Errors;
  std::vector<std::string> Dirs;
  if (const auto Invocation =
          makeInvocation(Command, llvm::vfs::getRealFileSystem(), Errors))
    for (const auto &Entry : Invocation->getHeaderSearchOpts().UserEntries)
      Dirs.push_back(Entry.Path);
  return Dirs;
}

std::vector<Remark>
runCompiler(ArrayRef<std::string> Command, StringRef WorkingDir,
            Dependencies &Inputs, FrontendAction &Action,
            llvm::function_ref<void(CompilerInvocation &)> Configure,
            std::vector<Rejection> *Rejections) {
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::createPhysicalFileSystem();
  (void)Disk->setCurrentWorkingDirectory(WorkingDir);
  ErrorRecorder Recorder(Rejections);
  std::shared_ptr<CompilerInvocation> Invocation =
      makeInvocation(Command, Disk, Recorder);
  if (!Invocation || !Recorder.Errors.empty()) {
    Recorder.Errors.push_back(
        {{}, "Clang rejects its compile command; correct the flags"});
    return std::move(Recorder.Errors);
  }
  Configure(*Invocation);

  CompilerInstance Compiler(std::move(Invocation));
  Recorder.Compiler = &Compiler;
  Compiler.setVirtualFileSystem(recordingFileSystem(Disk, Inputs));
  Compiler.createDiagnostics(&Recorder, /*ShouldOwnClient=*/false);
  Compiler.ExecuteAction(Action);
  return std::move(Recorder.Errors);
}

} // namespace clang::cutidy
