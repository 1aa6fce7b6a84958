//===- PrecompiledHeader.cpp - One link in a chain of headers -------------===//

#include "../Program/TargetTests.h"
#include "../Run/Compiler.h"
#include "EarlyHeaderCheck.h"
#include "PrecompiledHeader.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "cutidy/Parse/UserCodeFocus.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include <set>

namespace clang::cutidy {

using Hash = llvm::support::ulittle32_t;

static Hash hashName(StringRef Name) {
  return Hash(static_cast<uint32_t>(llvm::xxh3_64bits(Name)));
}

NameFilter::NameFilter(ArrayRef<StringRef> Names) {
  SmallVector<Hash> Sorted = llvm::to_vector(llvm::map_range(Names, hashName));
  llvm::sort(Sorted);
  Hashes.assign(reinterpret_cast<const char *>(Sorted.data()),
                Sorted.size_in_bytes());
}

NameFilter NameFilter::decode(StringRef Bytes) {
  NameFilter Filter;
  Filter.Hashes = Bytes;
  return Filter;
}

bool NameFilter::mayContain(StringRef Name) const {
  return llvm::binary_search(
      ArrayRef(reinterpret_cast<const Hash *>(Hashes.data()),
               Hashes.size() / sizeof(Hash)),
      hashName(Name));
}

std::string PrecompiledHeader::encode() const {
  return ByteWriter()
      .string(File)
      .number(FileStamp)
      .number(FileHash)
      .strings(Recipe.Headers)
      .strings(Recipe.Definitions)
      .number(Recipe.SkipBodies)
      .number(Recipe.What)
      .string(Inputs)
      .string(Identifiers.encode())
      .string(Callables.encode())
      .strings(LookedUp)
      .numbers(Notes.Files)
      .numbers(Notes.Skipped)
      .strings(Notes.Repeats)
      .numbers(Notes.Decls)
      .numbers(Notes.Instances)
      .number(Notes.Counter)
      .string(MacroUse)
      .number(AsksLibrary)
      .bytes();
}

PrecompiledHeader PrecompiledHeader::decode(StringRef Key, StringRef Bytes) {
  ByteReader Reader(Bytes);
  return {Key.str(),
          Reader.string().str(),
          Reader.number(),
          Reader.number(),
          {Reader.strings(), Reader.strings(), Reader.number() != 0,
           static_cast<HeaderRecipe::Role>(Reader.number())},
          Reader.string().str(),
          NameFilter::decode(Reader.string()),
          NameFilter::decode(Reader.string()),
          Reader.strings(),
          {Reader.numbers(), Reader.numbers(), Reader.strings(),
           Reader.numbers(), Reader.numbers(), Reader.number()},
          Reader.string().str(),
          Reader.number() != 0};
}

uint64_t PrecompiledHeader::presentHash(const CacheFolder &Cache) const {
  // A link knows the one before by its path, so it cannot move.
  const std::string Path = Cache.pathOf(File);
  const std::optional<uint64_t> Contents = hashFile(Path);
  return Contents ? *Contents ^ hashContents(Path) : 0;
}

void PrecompiledHeader::useIn(CompilerInvocation &Invocation,
                              const CacheFolder &Cache) const {
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = Cache.pathOf(File);
  // Clang would go by modification times, and insist on equal flags.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  Options.InitialCounterValue = Notes.Counter;
  // It was built with these very macros, and may have changed them.
  if (Recipe.What == HeaderRecipe::OfUser)
    Options.Macros.clear();
}

namespace {

class LookupRecorder : public PPCallbacks {
public:
  LookupRecorder(const SourceManager &SM, std::set<std::string> &Names)
      : SM(SM), Names(Names) {}

  void InclusionDirective(SourceLocation HashLoc, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange, OptionalFileEntryRef,
                          StringRef SearchPath, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    const OptionalFileEntryRef Includer =
        SM.getFileEntryRefForID(SM.getFileID(HashLoc));
    const bool IsNeighbour =
        !IsAngled && Includer && Includer->getDir().getName() == SearchPath;
    if (!IsNeighbour)
      Names.insert(Name.str());
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Names.insert(Name.str());
  }

private:
  const SourceManager &SM;
  std::set<std::string> &Names;
};

class CallableRecorder : public PPCallbacks {
public:
  CallableRecorder(Preprocessor &PP, llvm::DenseSet<StringRef> &Names)
      : Names(Names) {
    PP.setTokenWatcher([this, Last = Token()](const Token &Next) mutable {
      if (Next.is(tok::l_paren))
        add(Last);
      Last = Next;
    });
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    add(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    add(Name);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    add(Name);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    add(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    add(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    add(Name);
  }

private:
  void add(const Token &Name) {
    if (!Name.isAnnotation() && Name.getIdentifierInfo())
      Names.insert(Name.getIdentifierInfo()->getName());
  }

  llvm::DenseSet<StringRef> &Names;
};

class LibraryTrimmer : public SemaConsumer {
  bool shouldSkipFunctionBody(Decl *D) override { return maySkipBody(*D); }
  void InitializeSema(Sema &S) override { Actions = &S; }
  void HandleTranslationUnit(ASTContext &) override {
    unlistLibraryDecls(*Actions);
    raiseDeferredErrors(*Actions);
  }

  Sema *Actions = nullptr;
};

class BuildAction : public GeneratePCHAction {
public:
  explicit BuildAction(PrecompiledHeader &Result) : Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    Preprocessor &PP = CI.getPreprocessor();
    PP.addPPCallbacks(
        std::make_unique<LookupRecorder>(CI.getSourceManager(), LookedUp));
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Result.Recipe.What == HeaderRecipe::OfUser) {
      if (CI.getLangOpts().CUDA) {
        relaxParse(PP);
        acceptBracedSizes(PP);
      }
      Tests.watch(PP);
      recordMacroUse(PP, MacroUse);
      Consumers.push_back(focusOnUserCode(MissesBody));
    } else {
      PP.addPPCallbacks(std::make_unique<CallableRecorder>(PP, Callables));
    }
    Consumers.push_back(std::make_unique<LibraryTrimmer>());
    Consumers.push_back(writePrecompiled(CI, File, Result.Notes));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    std::vector<StringRef> Identifiers;
    for (const auto &Entry :
         getCompilerInstance().getPreprocessor().getIdentifierTable())
      Identifiers.push_back(Entry.getKey());
    Result.Identifiers = NameFilter(Identifiers);
    Result.Callables = Result.Recipe.What == HeaderRecipe::OfUser
                           ? Result.Identifiers
                           : NameFilter(llvm::to_vector(Callables));
    Result.MacroUse = MacroUse.bytes();
    Result.AsksLibrary = Tests.asksLibrary();
    Result.LookedUp.assign(LookedUp.begin(), LookedUp.end());
  }

  PrecompiledHeader &Result;
  std::set<std::string> LookedUp;
  llvm::DenseSet<StringRef> Callables;
  ByteWriter MacroUse;
  TargetTests Tests;
  bool MissesBody = false;
};

} // namespace

PrecompiledHeader PrecompiledHeader::build(StringRef Key,
                                           ArrayRef<std::string> Flags,
                                           const PrecompiledHeader *Previous,
                                           const HeaderRecipe &Recipe,
                                           const CacheFolder &Cache) {
  PrecompiledHeader Result{Key.str(), "", 0, 0, Recipe};
  std::string Text;
  if (Recipe.What == HeaderRecipe::Filler)
    Text = "#ifdef __cplusplus\n"
           "namespace std { struct __cutidy_filler; }\n"
           "#endif\n";
  for (const std::string &Definition : Recipe.Definitions)
    Text += "#define " + Definition + "\n";
  for (const std::string &Header : Recipe.Headers)
    Text += "#include <" + Header + ">\n";
  for (const std::string &Definition : Recipe.Definitions)
    Text += ("#undef " + macroDefinedBy(Definition) + "\n").str();
  // The last expansion in a precompiled header is loaded with a wrong length.
  Text += "#if __LINE__\n#endif\n";
  // The text is passed in memory, under a name that is not the user's.
  const std::string Source = "/llvmcache-" + Result.Key + ".pch";
  std::vector<std::string> Command = Flags;
  Command.push_back(Source);

  // The model would also take a '%' in the name of the folder for a digit.
  SmallString<64> Name;
  llvm::sys::fs::createUniquePath(Key + "-%%%%%%%%.pch", Name,
                                  /*MakeAbsolute=*/false);
  const std::string Output = Cache.pathOf(Name);
  Dependencies Inputs;
  BuildAction Action(Result);
  const std::vector<Remark> Errors = runCompiler(
      Command, "/", Inputs, Action, [&](CompilerInvocation &Invocation) {
        Invocation.getPreprocessorOpts().addRemappedFile(
            Source, llvm::MemoryBuffer::getMemBuffer(Text).release());
        if (Previous)
          Previous->useIn(Invocation, Cache);
        // The user's templates may find overloads that come after the headers.
        Invocation.getLangOpts().PCHInstantiateTemplates =
            Recipe.What != HeaderRecipe::OfUser;
        FrontendOptions &Frontend = Invocation.getFrontendOpts();
        Frontend.ProgramAction = frontend::GeneratePCH;
        Frontend.OutputFile = Output;
        Frontend.SkipFunctionBodies = Recipe.SkipBodies;
        // The process goes on to parse the user's file.
        Frontend.DisableFree = false;
      });

  // An error with no place in a header, such as a full disk, may not last.
  if (!Errors.empty() && Errors.front().Where.File.empty())
    Inputs.addPresent(Output);
  Result.Inputs = Inputs.encode();
  Result.FileStamp = Errors.empty() ? stampOf(Output) : 0;
  if (Result.FileStamp) {
    Result.File = Name.str();
    Result.FileHash = Result.presentHash(Cache);
  }
  return Result;
}

} // namespace clang::cutidy
