//===- EarlyHeaderCheck.cpp - Whether precompiling changed a file's meaning
//===//

#include "EarlyHeaderCheck.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Token.h"

namespace clang::cutidy {
namespace {

class EarlyHeaderCheck : public PPCallbacks {
public:
  EarlyHeaderCheck(const HeaderChain &Chain, const SourceManager &SM,
                   size_t &SoundLinks)
      : Chain(Chain), SM(SM), SoundLinks(SoundLinks) {
    SoundLinks = Chain.size();
    for (const PrecompiledHeader *Link : Chain)
      Awaited.push_back(Link->Recipe);
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    for (size_t Link = 0; Link < SoundLinks; ++Link)
      if (std::erase(Awaited[Link].Headers, Name) &&
          !Awaited[Link].Definitions.empty())
        SoundLinks = Link;
  }

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    const MacroInfo &Info = *Macro->getMacroInfo();
    if (isInUserFile(Name))
      set(Name, Info.isFunctionLike(),
          Lexer::getSourceText(
              CharSourceRange::getTokenRange(Name.getLocation(),
                                             Info.getDefinitionEndLoc()),
              SM, LangOptions()));
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Macro,
                      const MacroDirective *) override {
    // `#undef min` is common, and as a rule does nothing.
    if (Macro && isInUserFile(Name))
      set(Name, /*IsFunctionLike=*/false, "");
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    test(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    test(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    test(Name, Macro);
  }

  void EndOfMainFile() override {
    for (size_t Link = 0; Link < SoundLinks; ++Link)
      if (!Awaited[Link].Headers.empty())
        SoundLinks = Link;
  }

private:
  bool isInUserFile(const Token &Tok) const {
    return !SM.isInSystemHeader(Tok.getLocation()) &&
           SM.getFileEntryForID(SM.getFileID(Tok.getLocation()));
  }

  bool names(size_t Link, const Token &Name) const {
    return Chain[Link]->Identifiers.mayContain(
        Name.getIdentifierInfo()->getName());
  }

  void set(const Token &Name, bool IsFunctionLike, StringRef Definition) {
    for (size_t Link = 0; Link < SoundLinks; ++Link) {
      if (std::erase(Awaited[Link].Definitions, Definition))
        continue;
      const NameFilter &Changeable =
          IsFunctionLike ? Chain[Link]->Callables : Chain[Link]->Identifiers;
      if (!Awaited[Link].Headers.empty() &&
          Changeable.mayContain(Name.getIdentifierInfo()->getName()))
        SoundLinks = Link;
    }
  }

  /// A macro is taken to come from the first link that names it.
  void test(const Token &Name, const MacroDefinition &Macro) {
    if (!Macro || !isInUserFile(Name) ||
        !SM.isLoadedSourceLocation(Macro.getMacroInfo()->getDefinitionLoc()))
      return;
    size_t Link = 0;
    while (Link < SoundLinks && !names(Link, Name))
      ++Link;
    if (Link < SoundLinks && !Awaited[Link].Headers.empty())
      SoundLinks = Link;
  }

  const HeaderChain &Chain;
  const SourceManager &SM;
  size_t &SoundLinks;
  /// For each link, what the file has yet to define and include.
  std::vector<HeaderRecipe> Awaited;
};

} // namespace

std::unique_ptr<PPCallbacks> checkEarlyHeaders(const HeaderChain &Chain,
                                               const SourceManager &SM,
                                               size_t &SoundLinks) {
  return std::make_unique<EarlyHeaderCheck>(Chain, SM, SoundLinks);
}

} // namespace clang::cutidy
