//===- CheckAction.cpp - One parse, with the checks -----------------------===//

#include "CheckAction.h"
#include "Compiler.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Checks/RelaxedParse.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {
namespace {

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
      Input = {Path, hashSource(SM.getBufferData(File))};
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

} // namespace

/// clang-tidy's machinery, set up for one file.
class CheckAction::Checker {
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

CheckAction::CheckAction(const tidy::ClangTidyOptions *Options,
                         ParseResult &Result)
    : Result(Result),
      Checks(Options ? std::make_unique<Checker>(*Options) : nullptr) {}

CheckAction::~CheckAction() = default;

std::unique_ptr<ASTConsumer>
CheckAction::CreateASTConsumer(CompilerInstance &CI, StringRef File) {
  Preprocessor &PP = CI.getPreprocessor();
  relaxParse(PP);
  PP.addPPCallbacks(
      std::make_unique<InputRecorder>(CI.getSourceManager(), Inputs));
  return Checks ? Checks->start(CI, File) : std::make_unique<ASTConsumer>();
}

static Remark toRemark(const tooling::DiagnosticMessage &Message,
                       FileManager &Files) {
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

void CheckAction::EndSourceFileAction() {
  for (auto &[Path, Input] : Inputs)
    Result.Inputs.push_back(std::move(Input));
  if (!Checks)
    return;

  FileManager &Files = getCompilerInstance().getFileManager();
  for (const tidy::ClangTidyError &Error : Checks->finish()) {
    // A bad option or an unmatched NOLINTBEGIN.
    if (Error.DiagnosticName.starts_with("clang-tidy-")) {
      Result.Errors.push_back(toRemark(Error.Message, Files));
      continue;
    }
    FindingRecord F{toRemark(Error.Message, Files), Error.DiagnosticName,
                    Error.IsWarningAsError};
    for (const tooling::DiagnosticMessage &Note : Error.Notes)
      F.Notes.push_back(toRemark(Note, Files));
    Result.Findings.push_back(std::move(F));
  }
}

} // namespace clang::cutidy
