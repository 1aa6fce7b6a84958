//===- Transcript.cpp - The user's code in a precompiled header -----------===//

#include "cutidy/Parse/Transcript.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

namespace clang::cutidy {

namespace {

class RepeatRecorder : public PPCallbacks {
public:
  explicit RepeatRecorder(std::vector<std::string> &Names) : Names(Names) {}

  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind Kind) override {
    if (!SrcMgr::isSystem(Kind) && Seen.insert(File.getName()).second)
      Names.emplace_back(File.getName());
  }

private:
  std::vector<std::string> &Names;
  llvm::StringSet<> Seen;
};

class InstanceLister : public ConstDynamicRecursiveASTVisitor {
public:
  InstanceLister(ASTWriter &Writer, std::vector<uint64_t> &IDs)
      : Writer(Writer), IDs(IDs) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitFunctionTemplateDecl(const FunctionTemplateDecl *D) override {
    return list(*D);
  }
  bool VisitClassTemplateDecl(const ClassTemplateDecl *D) override {
    return list(*D);
  }
  bool VisitVarTemplateDecl(const VarTemplateDecl *D) override {
    return list(*D);
  }

private:
  template <typename TemplateT> bool list(const TemplateT &Template) {
    if (Template.isCanonicalDecl())
      for (const Decl *Each : Template.specializations())
        IDs.push_back(Writer.getDeclID(Each).getRawValue());
    return true;
  }

  ASTWriter &Writer;
  std::vector<uint64_t> &IDs;
};

/// In `[n = size]`, the lambda and the variable share the expression. It is
/// stored, and so loaded, twice.
class CaptureJoiner : public DynamicRecursiveASTVisitor {
public:
  CaptureJoiner() { ShouldVisitTemplateInstantiations = true; }

  bool VisitLambdaExpr(LambdaExpr *E) override {
    for (auto [Capture, Init] : llvm::zip(E->captures(), E->capture_inits()))
      if (Init && E->isInitCapture(&Capture))
        Init = cast<VarDecl>(Capture.getCapturedVar())->getInit();
    return true;
  }
};

class TranscribingGenerator : public PCHGenerator {
public:
  TranscribingGenerator(CompilerInstance &CI, StringRef Output,
                        std::shared_ptr<PCHBuffer> Buffer, Transcript &Notes)
      : PCHGenerator(CI.getPreprocessor(), CI.getModuleCache(), Output,
                     /*isysroot=*/"", std::move(Buffer), CI.getCodeGenOpts(),
                     /*Extensions=*/{}, /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false),
        Notes(Notes) {
    Text.record(CI.getPreprocessor());
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<RepeatRecorder>(Notes.Repeats));
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    PCHGenerator::HandleTranslationUnit(Context);
    if (!hasEmittedPCH())
      return;
    const SourceManager &SM = Context.getSourceManager();
    for (const FileID File : Text.Files)
      if (File != SM.getMainFileID())
        Notes.Files.push_back(SM.getLocForStartOfFile(File).getRawEncoding());
    for (const SourceRange Range : Text.Skipped)
      llvm::append_values(Notes.Skipped, Range.getBegin().getRawEncoding(),
                          Range.getEnd().getRawEncoding());
    InstanceLister Lister(getWriter(), Notes.Instances);
    for (const Decl *D : findUserTopLevelDecls(Context))
      if (!D->isFromASTFile()) {
        Notes.Decls.push_back(getWriter().getDeclID(D).getRawValue());
        Lister.TraverseDecl(D);
      }
    Notes.Counter = getPreprocessor().getCounterValue();
  }

private:
  Transcript &Notes;
  UserText Text;
};

} // namespace

std::unique_ptr<ASTConsumer>
writePrecompiled(CompilerInstance &CI, StringRef File, Transcript &Notes) {
  std::string Output;
  std::unique_ptr<raw_pwrite_stream> Stream =
      GeneratePCHAction::CreateOutputFile(CI, File, Output);
  if (!Stream)
    return nullptr;
  const auto Buffer = std::make_shared<PCHBuffer>();
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(
      std::make_unique<TranscribingGenerator>(CI, Output, Buffer, Notes));
  Consumers.push_back(CI.getPCHContainerWriter().CreatePCHContainerGenerator(
      CI, File.str(), Output, std::move(Stream), Buffer));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

void replay(const Transcript &Notes, CompilerInstance &CI) {
  using Reason = PPCallbacks::LexedFileChangeReason;
  ASTReader &Reader = *CI.getASTReader();
  serialization::ModuleFile &Header =
      Reader.getModuleManager().getPrimaryModule();
  const auto Place = [&](uint64_t Raw) {
    return Reader.TranslateSourceLocation(
        Header, SourceLocation::getFromRawEncoding(Raw));
  };
  const SourceManager &SM = CI.getSourceManager();
  PPCallbacks &Listeners = *CI.getPreprocessor().getPPCallbacks();

  for (const uint64_t Start : Notes.Files)
    Listeners.LexedFileChanged(SM.getFileID(Place(Start)), Reason::EnterFile,
                               SrcMgr::C_User, FileID(), SourceLocation());
  for (size_t I = 0; I + 1 < Notes.Skipped.size(); I += 2)
    Listeners.SourceRangeSkipped(
        {Place(Notes.Skipped[I]), Place(Notes.Skipped[I + 1])},
        SourceLocation());
  for (const uint64_t Start : Notes.Files)
    Listeners.LexedFileChanged(SM.getMainFileID(), Reason::ExitFile,
                               SrcMgr::C_User, SM.getFileID(Place(Start)),
                               SourceLocation());
  for (const std::string &Name : Notes.Repeats)
    if (const OptionalFileEntryRef File =
            CI.getFileManager().getOptionalFileRef(Name))
      Listeners.FileSkipped(*File, Token(), SrcMgr::C_User);

  const auto Load = [&](uint64_t ID) {
    return Reader.GetLocalDecl(Header, LocalDeclID::get(Reader, Header, ID));
  };
  llvm::for_each(Notes.Instances, Load);
  TranslationUnitDecl &Unit = *CI.getASTContext().getTranslationUnitDecl();
  for (Decl *D : llvm::map_range(Notes.Decls, Load)) {
    // The reader passes over it if it is ever asked for all declarations.
    if (!Unit.isDeclInLexicalTraversal(D))
      Unit.addHiddenDecl(D);
    CaptureJoiner().TraverseDecl(D);
  }
}

} // namespace clang::cutidy
