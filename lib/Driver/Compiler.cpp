//===- Compiler.cpp - Running Clang's front end ---------------------------===//

#include "Compiler.h"
#include "cutidy/Checks/RelaxedParse.h"
#include "cutidy/Toolchain/NvccCompatibility.h"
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

namespace {

class ErrorRecorder : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || isAcceptedByNvcc(Info))
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    FilePosition Where;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &SM = Info.getSourceManager();
      const auto [File, Offset] =
          SM.getDecomposedLoc(SM.getFileLoc(Info.getLocation()));
      Where = {realPath(File, SM), Offset};
    }
    Errors.push_back({std::move(Where), Message.str().str()});
  }

  std::vector<Remark> Errors;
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
            llvm::function_ref<void(CompilerInvocation &)> Configure) {
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::createPhysicalFileSystem();
  (void)Disk->setCurrentWorkingDirectory(WorkingDir);
  ErrorRecorder Recorder;
  std::shared_ptr<CompilerInvocation> Invocation =
      makeInvocation(Command, Disk, Recorder);
  if (!Invocation || !Recorder.Errors.empty()) {
    Recorder.Errors.push_back(
        {{}, "Clang rejects its compile command; correct the flags"});
    return std::move(Recorder.Errors);
  }
  Configure(*Invocation);

  CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(recordingFileSystem(Disk, Inputs));
  Compiler.createDiagnostics(&Recorder, /*ShouldOwnClient=*/false);
  Compiler.ExecuteAction(Action);
  return std::move(Recorder.Errors);
}

} // namespace clang::cutidy
