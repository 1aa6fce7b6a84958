//===- EarlyHeaderCheck.cpp - Whether a link changes a file's meaning -----===//

#include "../MacroTests.h"
#include "EarlyHeaderCheck.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

namespace {

struct Event {
  enum Kind : uint8_t {
    /// In a log, it stands before the events of each header of the recipe.
    Boundary,
    Includes,
    Sets,
    SetsCallable,
    /// Of a precompiled macro.
    Tests,
    /// Of a macro that one of the user's precompiled headers has set last.
    TouchesOwn,
  };
  Kind What;
  StringRef Name = "";
  /// Empty for `#undef`.
  StringRef Definition = "";
};

class EventSource : public MacroTests {
protected:
  explicit EventSource(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {}
  virtual void handle(const Event &E) = 0;

  Preprocessor &PP;
  const SourceManager &SM;

private:
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    const MacroInfo &Info = *Macro->getMacroInfo();
    touch(Macro->getPrevious());
    if (isInUserFile(Name.getLocation()))
      handle({Info.isFunctionLike() ? Event::SetsCallable : Event::Sets,
              Name.getIdentifierInfo()->getName(),
              Lexer::getSourceText(
                  CharSourceRange::getTokenRange(Name.getLocation(),
                                                 Info.getDefinitionEndLoc()),
                  SM, PP.getLangOpts())});
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Macro,
                      const MacroDirective *) override {
    touch(PP.getLocalMacroDirectiveHistory(Name.getIdentifierInfo()));
    // `#undef min` is common, and as a rule does nothing.
    if (Macro && isInUserFile(Name.getLocation()))
      handle({Event::Sets, Name.getIdentifierInfo()->getName()});
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (PP.isParsingIfOrElifDirective())
      touch(PP.getLocalMacroDirectiveHistory(Name.getIdentifierInfo()));
  }

  bool isInUserFile(SourceLocation Loc) const {
    return !SM.isInSystemHeader(Loc) &&
           SM.getFileEntryForID(SM.getFileID(SM.getExpansionLoc(Loc)));
  }

  void test(const Token &Name, const MacroDefinition &Macro) override {
    touch(PP.getLocalMacroDirectiveHistory(Name.getIdentifierInfo()));
    if (Macro && isInUserFile(Name.getLocation()) &&
        SM.isLoadedSourceLocation(Macro.getMacroInfo()->getDefinitionLoc()))
      handle({Event::Tests, Name.getIdentifierInfo()->getName()});
  }

  void touch(const MacroDirective *Last) {
    if (Last && SM.isLoadedSourceLocation(Last->getLocation()) &&
        isInUserFile(Last->getLocation()))
      handle({Event::TouchesOwn});
  }
};

class EventRecorder : public EventSource {
public:
  EventRecorder(Preprocessor &PP, ByteWriter &Log)
      : EventSource(PP), Log(Log) {}

private:
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    handle({SM.isWrittenInMainFile(Hash) ? Event::Boundary : Event::Includes,
            Name});
  }

  void handle(const Event &E) override {
    if (E.What != Event::TouchesOwn)
      Log.number(E.What).string(E.Name).string(E.Definition);
  }

  ByteWriter &Log;
};

class EarlyHeaderCheck : public EventSource {
public:
  EarlyHeaderCheck(const HeaderChain &Chain, CompilerInstance &CI,
                   size_t &SoundLinks)
      : EventSource(CI.getPreprocessor()), Chain(Chain), CI(CI),
        SoundLinks(SoundLinks),
        Log(Chain.empty() ? "" : StringRef(Chain.back()->MacroUse)) {
    SoundLinks = Chain.size();
    for (const PrecompiledHeader *Link : Chain)
      Awaited.push_back(Link->Recipe);
    // What the command includes by itself comes before the first boundary.
    while (read().What != Event::Boundary)
      ;
  }

  /// Says whether the parse may go on, now that code has come.
  bool admitsCode() {
    if (nextOwnHeader())
      --SoundLinks;
    return SoundLinks == Chain.size();
  }

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    handle({Event::Includes, Name});
    if (const std::string *Next = nextOwnHeader();
        Next && SrcMgr::isSystem(Kind) && Name == *Next)
      passOwnHeader();
  }

  /// A header that lacks a guard is not skipped, and so stays awaited.
  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind Kind) override {
    const std::string *Next = nextOwnHeader();
    if (!Next || SrcMgr::isSystem(Kind))
      return;
    if (File.getName() == *Next)
      passOwnHeader();
    else
      --SoundLinks;
  }

  void EndOfMainFile() override {
    if (SoundLinks == Chain.size())
      for (size_t Link = 0; Link < SoundLinks; ++Link)
        if (!Awaited[Link].Headers.empty())
          SoundLinks = Link;
  }

  const std::string *nextOwnHeader() const {
    return SoundLinks && Awaited[SoundLinks - 1].What == HeaderRecipe::OfUser &&
                   !Awaited.back().Headers.empty()
               ? &Awaited.back().Headers.front()
               : nullptr;
  }

  Event read() {
    return {static_cast<Event::Kind>(Log.number()), Log.string(), Log.string()};
  }

  void passOwnHeader() {
    if (PP.getTokenCount()) {
      --SoundLinks;
      return;
    }
    for (Event E; (E = read()).What != Event::Boundary;)
      apply(E, Chain.size() - 1);
    HeaderGroup &Rest = Awaited.back().Headers;
    Rest.erase(Rest.begin());
    if (Rest.empty() && SoundLinks == Chain.size())
      replay(Chain.back()->Notes, CI);
  }

  void handle(const Event &E) override { apply(E, Chain.size()); }

  /// Only the first \p Links may be harmed.
  void apply(const Event &E, size_t Links) {
    for (size_t Link = 0; Link < std::min(Links, SoundLinks); ++Link) {
      if (harms(E, *Chain[Link], Awaited[Link]))
        SoundLinks = Link;
      // A macro is taken to come from the first link that names it.
      if (E.What == Event::Tests && Chain[Link]->Identifiers.mayContain(E.Name))
        return;
    }
  }

  /// Takes off \p Left what \p E has done of it.
  static bool harms(const Event &E, const PrecompiledHeader &Link,
                    HeaderRecipe &Left) {
    if (E.What == Event::Includes)
      return Left.What != HeaderRecipe::OfUser &&
             std::erase(Left.Headers, E.Name) && !Left.Definitions.empty();
    if (std::erase(Left.Definitions, E.Definition) || Left.Headers.empty())
      return false;
    if (E.What == Event::TouchesOwn)
      return Left.What == HeaderRecipe::OfUser;
    return (E.What == Event::SetsCallable ? Link.Callables : Link.Identifiers)
        .mayContain(E.Name);
  }

  const HeaderChain &Chain;
  CompilerInstance &CI;
  size_t &SoundLinks;
  /// For each link, what the file has yet to define and include.
  std::vector<HeaderRecipe> Awaited;
  /// What the user's headers that are still awaited do. It ends in boundaries.
  ByteReader Log;
};

class Stopper : public ASTConsumer {
public:
  explicit Stopper(EarlyHeaderCheck &Check) : Check(Check) {}

private:
  bool HandleTopLevelDecl(DeclGroupRef) override { return Check.admitsCode(); }
  void HandleInterestingDecl(DeclGroupRef) override {}

  EarlyHeaderCheck &Check;
};

} // namespace

std::unique_ptr<ASTConsumer> checkEarlyHeaders(const HeaderChain &Chain,
                                               CompilerInstance &CI,
                                               size_t &SoundLinks) {
  auto Check = std::make_unique<EarlyHeaderCheck>(Chain, CI, SoundLinks);
  auto Consumer = std::make_unique<Stopper>(*Check);
  CI.getPreprocessor().addPPCallbacks(std::move(Check));
  return Consumer;
}

void recordMacroUse(Preprocessor &PP, ByteWriter &Log) {
  PP.addPPCallbacks(std::make_unique<EventRecorder>(PP, Log));
}

} // namespace clang::cutidy
