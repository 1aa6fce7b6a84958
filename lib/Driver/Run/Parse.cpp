//===- Parse.cpp - Running Clang and the checks on one file ---------------===//

#include "../Cache/EarlyHeaderCheck.h"
#include "../Cache/ResultCache.h"
#include "../Program/Passes.h"
#include "CheckAction.h"
#include "Compiler.h"
#include "cutidy/Driver/Run/Parse.h"
#include "cutidy/Parse/UserCodeFocus.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::cutidy {

static bool testsFix(const ParseRequest &Request) {
  return !Request.Checks &&
         (isTranslated(Request.Command) || !Request.Overlay->empty());
}

namespace {

/// A `CheckAction` that starts from precompiled headers and skips what no check
/// looks at.
class QuickCheckAction : public CheckAction {
public:
  QuickCheckAction(const ParseRequest &Request, ParseResult &Result,
                   PassNotes &Passes, const HeaderChain &Chain)
      : CheckAction(Request.Checks, Result, Passes), Chain(Chain),
        TestsFix(testsFix(Request)) {}

  size_t soundLinks() const { return SoundLinks; }
  bool missesBody() const { return MissesBody; }

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(checkEarlyHeaders(Chain, CI, SoundLinks));
    // A parse that tests a fix has to find an error wherever it is.
    if (!TestsFix)
      Consumers.push_back(focusOnUserCode(MissesBody));
    Consumers.push_back(CheckAction::CreateASTConsumer(CI, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  const HeaderChain &Chain;
  bool TestsFix;
  size_t SoundLinks = 0;
  bool MissesBody = false;
};

} // namespace

namespace {
/// What the passes over one file have in common.
struct FileState {
  PassNotes Passes;
  /// The command of the first pass, if its precompiled headers serve the
  /// others.
  const tooling::CompileCommand *HeadersOf = nullptr;
  /// What the result depends on.
  HeaderChain Links;
  Dependencies Inputs;
};
} // namespace

struct Parser::State {
  explicit State(const ParserOptions &Options)
      : Options(Options),
        Cache(Options.CacheDir, Options.UseCache && Options.TakeShortcuts) {}

  /// Runs \p Action, whose findings go to \p Result, and caches nothing.
  void run(const ParseRequest &Request, const HeaderChain &Chain,
           CheckAction &Action, ParseResult &Result, FileState &File);
  /// Nothing if the file has to be parsed without shortcuts.
  std::optional<ParseResult> parseQuickly(ParseRequest Request,
                                          FileState &File);
  ParseResult parsePass(const ParseRequest &Request, FileState &File);
  unsigned countRegisters(const ParseRequest &Request, StringRef Kernel,
                          StringRef Fingerprint);

  ParserOptions Options;
  CacheFolder Cache;
  DependencyChecker Checker;
  HeaderChains Headers{Cache, Checker};
  ResultCache Results{Cache, Checker, Headers};
  bool HasMissed = false;
  /// Only a worker sets these: the parse that is under way, and ptxas's answer.
  const ParseResult *Current = nullptr;
  std::optional<llvm::StringMap<unsigned>> RegisterCounts;
};

/// Takes back what only \p First defines, as its precompiled headers keep that.
static void undefineMacrosOf(const tooling::CompileCommand &First,
                             std::vector<std::string> &Own) {
  for (const StringRef Flag : First.CommandLine)
    if (Flag.starts_with("-D") && !llvm::is_contained(Own, Flag))
      Own.insert(Own.begin() + 1, ("-U" + macroNameOf(Flag)).str());
}

void Parser::State::run(const ParseRequest &Request, const HeaderChain &Chain,
                        CheckAction &Action, ParseResult &Result,
                        FileState &File) {
  Action.RecordsFacts = Request.RecordsFacts;
  Current = &Result;
  const std::vector<Remark> Errors = runCompiler(
      Request.Command.CommandLine, Request.Command.Directory, File.Inputs,
      Action,
      [&](CompilerInvocation &Invocation) {
        // Clang identifies files by inode, so this holds under any name.
        for (const auto &[Path, Text] : *Request.Overlay)
          Invocation.getPreprocessorOpts().addRemappedFile(
              Path, llvm::MemoryBuffer::getMemBuffer(Text, Path).release());
        for (const PrecompiledHeader *Link : llvm::reverse(Chain))
          if (Link->Recipe.What != HeaderRecipe::Filler)
            return Link->useIn(Invocation, Cache);
      },
      &Action.Rejections);
  Result.Errors.insert(Result.Errors.begin(), Errors.begin(), Errors.end());
}

std::optional<ParseResult> Parser::State::parseQuickly(ParseRequest Request,
                                                       FileState &File) {
  const HeaderFlags Flags(File.HeadersOf ? *File.HeadersOf : Request.Command);
  const HeaderPlan Plan = planHeaders(Flags, *Request.Overlay);
  if (File.HeadersOf)
    undefineMacrosOf(*File.HeadersOf, Request.Command.CommandLine);
  bool SkipsBodies = true;
  HeaderChain System = Headers.obtain(Flags, Plan, SkipsBodies);
  // An edit is tested against the text of the user's headers.
  bool MayUseOwn = Request.Overlay->empty() && !testsFix(Request);
  while (true) {
    ParseResult Result;
    FileState Attempt = File;
    HeaderChain Chain = System;
    if (const PrecompiledHeader *Own =
            MayUseOwn ? Headers.obtainOwn(HeaderFlags(Request.Command),
                                          Plan.Openings, System, Attempt.Inputs)
                      : nullptr) {
      Chain.push_back(Own);
      if (Own->AsksLibrary)
        Attempt.Passes.Tests.noteLibraryTest();
    }
    QuickCheckAction Action(Request, Result, Attempt.Passes, Chain);
    run(Request, Chain, Action, Result, Attempt);

    // No shortcut loses a header, but the includes after it were never reached.
    const bool LacksHeader =
        !Action.Rejections.empty() &&
        Action.Rejections.front().ID == diag::err_pp_file_not_found;
    if (Chain.size() > System.size() &&
        (LacksHeader || Action.soundLinks() == System.size())) {
      MayUseOwn = false;
    } else if (Action.soundLinks() < System.size() && !LacksHeader) {
      System.truncate(Action.soundLinks());
    } else if (Action.missesBody() && std::exchange(SkipsBodies, false)) {
      System = Headers.obtain(Flags, Plan, SkipsBodies);
    } else if (Result.succeeded() || LacksHeader) {
      File = std::move(Attempt);
      File.Links.append(System);
      return Result;
    } else {
      // Any other error needs a plain parse.
      return std::nullopt;
    }
  }
}

ParseResult Parser::State::parsePass(const ParseRequest &Request,
                                     FileState &File) {
  if (Options.TakeShortcuts)
    if (std::optional<ParseResult> Result = parseQuickly(Request, File))
      return std::move(*Result);

  ParseResult Result;
  CheckAction Action(Request.Checks, Result, File.Passes);
  run(Request, {}, Action, Result, File);
  if (Request.AskNvcc && (Result.IsSalvaged || !Result.Skipped.empty())) {
    Result.IsAcceptedByNvcc = Request.AskNvcc(Result);
    Result.IsSalvaged |= Result.IsAcceptedByNvcc;
  }
  return Result;
}

/// An edit elsewhere in the file does not cost another compile.
unsigned Parser::State::countRegisters(const ParseRequest &Request,
                                       StringRef Kernel,
                                       StringRef Fingerprint) {
  const std::string Name = cacheKey(ByteWriter()
                                        .strings(Request.Command.CommandLine)
                                        .string(Request.NvccOptions)
                                        .string(Kernel)
                                        .string(Fingerprint)
                                        .bytes()) +
                           ".registers";
  if (const std::optional<std::string> Known = Cache.read(Name))
    return ByteReader(*Known).number();
  if (!RegisterCounts)
    RegisterCounts = Request.AskPtxas(*Current);
  if (!RegisterCounts->empty())
    Cache.write(Name,
                ByteWriter().number(RegisterCounts->lookup(Kernel)).bytes());
  return RegisterCounts->lookup(Kernel);
}

Parser::Parser(const ParserOptions &Options)
    : Shared(std::make_unique<State>(Options)) {}

Parser::~Parser() {
  if (Shared->HasMissed)
    Shared->Cache.trim(uint64_t{Shared->Options.CacheMiB} << 20);
}

std::optional<ParseResult> Parser::lookUp(const ParseRequest &Request) {
  std::optional<ParseResult> Result = Shared->Results.lookUp(Request);
  Shared->HasMissed |= !Result;
  return Result;
}

ParseResult Parser::parse(const ParseRequest &Request) {
  FileState File;
  if (Request.AskPtxas)
    File.Passes.CountRegisters = [&](StringRef Kernel, StringRef Fingerprint) {
      return Shared->countRegisters(Request, Kernel, Fingerprint);
    };
  ParseResult Result = Shared->parsePass(Request, File);
  if (Request.Passes && Result.isUsable() &&
      File.Passes.Tests.differsOnHost()) {
    const std::vector<CompilerPass> Passes = Request.Passes();
    std::vector<PassResult> Done = {
        {Passes.front().Architecture, std::move(Result)}};
    // Under nvcc the passes differ only in their macros.
    if (!File.Passes.Tests.asksLibrary() && Request.AskNvcc)
      File.HeadersOf = &Request.Command;
    for (const CompilerPass &Pass : llvm::drop_begin(Passes)) {
      File.Passes.IsHost = !Pass.Architecture;
      if (Pass.Architecture && !File.Passes.Tests.differs(
                                   Pass.Architecture, Done.back().Architecture))
        continue;
      Expected<tooling::CompileCommand> Command = Pass.Command();
      Done.push_back(
          {Pass.Architecture,
           Command ? Shared->parsePass(
                         {*Command, Request.Checks, Request.Overlay}, File)
                   : ParseResult{.Failure = toString(Command.takeError())}});
    }
    Result = combinePasses(std::move(Done));
  }
  Shared->Results.store(Request, Result, File.Links, File.Inputs);
  return Result;
}

} // namespace clang::cutidy
