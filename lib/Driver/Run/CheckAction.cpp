//===- CheckAction.cpp - One parse, with the checks -----------------------===//

#include "CheckAction.h"
#include "Compiler.h"
#include "Salvage.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Checks/UnusedTemplates.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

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
    addName(SM.getFileEntryRefForID(File)->getName(), Input);
  }

  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind Kind) override {
    if (SrcMgr::isSystem(Kind))
      return;
    if (auto It = Inputs.find(realPath(File.getName(), SM.getFileManager()));
        It != Inputs.end())
      addName(File.getName(), It->second);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
    if (InputFile *Input = ReadOnce.lookup(File))
      Input->Skipped.emplace_back(Begin, SM.getFileOffset(Range.getEnd()));
  }

private:
  void addName(SmallString<256> Name, InputFile &Input) const {
    SM.getFileManager().makeAbsolutePath(Name);
    if (!llvm::is_contained(Input.Names, Name.str()))
      Input.Names.emplace_back(Name);
  }

  const SourceManager &SM;
  InputsByPath &Inputs;
  llvm::DenseMap<FileID, InputFile *> ReadOnce;
};

/// Calls a function once the file has been parsed.
class AtEndOfFile : public ASTConsumer {
public:
  explicit AtEndOfFile(std::function<void(ASTContext &)> Run)
      : Run(std::move(Run)) {}
  void HandleTranslationUnit(ASTContext &Context) override { Run(Context); }

private:
  std::function<void(ASTContext &)> Run;
};

} // namespace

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

/// The header filters are applied afterwards, so that what they hide is known.
static tidy::ClangTidyOptions unfiltered(tidy::ClangTidyOptions Options) {
  Options.HeaderFilterRegex = ".*";
  Options.ExcludeHeaderFilterRegex = "";
  Options.CheckOptions[BatchOption] = "true";
  return Options;
}

/// clang-tidy's machinery, set up for one file.
class CheckAction::Checker {
public:
  Checker(const tidy::ClangTidyOptions &Options, ParseResult &Result)
      : Options(Options), Result(Result),
        Context(std::make_unique<tidy::DefaultOptionsProvider>(
            tidy::ClangTidyGlobalOptions(), unfiltered(Options))),
        Consumer(Context, /*ExternalDiagEngine=*/nullptr,
                 /*RemoveIncompatibleErrors=*/false),
        Factory(Context) {
    auto DiagOptions = std::make_unique<DiagnosticOptions>();
    Engine.emplace(DiagnosticIDs::create(), *DiagOptions, &Consumer,
                   /*ShouldOwnClient=*/false);
    Context.setDiagnosticsEngine(std::move(DiagOptions), &*Engine);
    Context.setSelfContainedDiags(true);
  }

  std::unique_ptr<ASTConsumer> start(CompilerInstance &CI, StringRef File,
                                     const std::vector<Rejection> &Errors) {
    Consumer.BeginSourceFile(CI.getLangOpts(), &CI.getPreprocessor());
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(Factory.createASTConsumer(CI, File));
    Consumers.push_back(std::make_unique<AtEndOfFile>([&](ASTContext &AST) {
      if (CI.getDiagnostics().hasFatalErrorOccurred())
        return;
      Analyses Unit(AST, CI.getPreprocessor());
      addTemplates(Unit);
      // The errors that follow leave the AST whole.
      const std::vector<Rejection> OfClang = Errors;
      restoreDeviceCallErrors(Unit);
      if (!Errors.empty())
        Remains.emplace(OfClang, Unit);
    }));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void finish(const SourceManager &SM);

private:
  void addTemplates(Analyses &Unit);
  bool passesFilters(const tooling::DiagnosticMessage &Message,
                     const SourceManager &SM) const;

  const tidy::ClangTidyOptions &Options;
  ParseResult &Result;
  tidy::ClangTidyContext Context;
  tidy::ClangTidyDiagnosticConsumer Consumer;
  std::optional<DiagnosticsEngine> Engine;
  tidy::ClangTidyASTConsumerFactory Factory;
  std::optional<Salvage> Remains;
};

/// This note leads from a finding back to its template.
static constexpr llvm::StringLiteral UnusedTemplateNote =
    "no fix: nothing instantiates this template, so it is checked only in part";

void CheckAction::Checker::addTemplates(Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  for (const UserTemplate &T : findUserTemplates(Unit)) {
    const SourceLocation Loc = SM.getFileLoc(T.Pattern->getLocation());
    Result.Templates.push_back(
        {positionOf(Loc, SM), T.IsKernel, T.IsInstantiated});
    for (const TemplateFault &F : T.Faults)
      if (Context.isCheckEnabled(F.Check)) {
        Context.diag(F.Check, F.Loc, "%0") << F.Message;
        Context.diag(F.Check, Loc, UnusedTemplateNote, DiagnosticIDs::Note);
      }
  }
}

bool CheckAction::Checker::passesFilters(
    const tooling::DiagnosticMessage &Message, const SourceManager &SM) const {
  auto Matches = [&](const std::optional<std::string> &Filter, bool IfNone) {
    return Filter.value_or("").empty()
               ? IfNone
               : llvm::Regex(*Filter).match(Message.FilePath);
  };
  return (Matches(Options.HeaderFilterRegex, true) &&
          !Matches(Options.ExcludeHeaderFilterRegex, false)) ||
         Message.FilePath ==
             SM.getFileEntryRefForID(SM.getMainFileID())->getName();
}

void CheckAction::Checker::finish(const SourceManager &SM) {
  Consumer.EndSourceFile();
  FileManager &Files = SM.getFileManager();
  for (const tidy::ClangTidyError &Error : Consumer.take()) {
    // A bad option or an unmatched NOLINTBEGIN.
    if (Error.DiagnosticName.starts_with("clang-tidy-")) {
      Result.Errors.push_back(toRemark(Error.Message, Files));
      if (Error.DiagnosticName == "clang-tidy-config")
        Result.Failure = "its .clang-tidy has a bad value; correct it";
      continue;
    }
    FindingRecord F{toRemark(Error.Message, Files), Error.DiagnosticName,
                    Error.IsWarningAsError};
    // As in clang-tidy, a note in a file that is shown is enough.
    F.IsFiltered = !passesFilters(Error.Message, SM);
    for (const tooling::DiagnosticMessage &Note : Error.Notes) {
      F.Notes.push_back(toRemark(Note, Files));
      F.IsFiltered &= Note.FilePath.empty() || !passesFilters(Note, SM);
    }
    const auto Owner =
        llvm::find_if(Result.Templates, [&](const TemplateRecord &T) {
          return !F.Notes.empty() &&
                 F.Notes.back().Message == UnusedTemplateNote &&
                 F.Notes.back().Where == T.Where;
        });
    (Owner == Result.Templates.end() ? Result.Findings : Owner->Findings)
        .push_back(std::move(F));
  }
  // No error of clang-tidy's own can be put aside.
  if (Remains && Result.Errors.empty())
    Remains->applyTo(Result);
}

CheckAction::CheckAction(const tidy::ClangTidyOptions *Options,
                         ParseResult &Result)
    : Result(Result),
      Checks(Options ? std::make_unique<Checker>(*Options, Result) : nullptr) {}

CheckAction::~CheckAction() = default;

std::unique_ptr<ASTConsumer>
CheckAction::CreateASTConsumer(CompilerInstance &CI, StringRef File) {
  Preprocessor &PP = CI.getPreprocessor();
  if (CI.getLangOpts().CUDA) {
    relaxParse(PP);
    acceptBracedSizes(PP);
  }
  PP.addPPCallbacks(
      std::make_unique<InputRecorder>(CI.getSourceManager(), Inputs));
  if (Checks)
    return Checks->start(CI, File, Rejections);
  return std::make_unique<AtEndOfFile>([&PP](ASTContext &AST) {
    Analyses Unit(AST, PP);
    if (AST.getLangOpts().CUDA && !PP.getDiagnostics().hasFatalErrorOccurred())
      restoreDeviceCallErrors(Unit);
  });
}

void CheckAction::EndSourceFileAction() {
  for (auto &[Path, Input] : Inputs)
    Result.Inputs.push_back(std::move(Input));
  if (Checks)
    Checks->finish(getCompilerInstance().getSourceManager());
}

} // namespace clang::cutidy
