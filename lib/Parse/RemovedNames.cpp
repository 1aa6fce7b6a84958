//===- RemovedNames.cpp - Parsing code for an older toolkit ---------------===//

#include "RemovedNames.h"
#include "cutidy/Platform/RemovedApi.h"
#include "cutidy/Syntax/Directives.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

static constexpr StringRef OldLibraries[] = {"cub", "thrust"};

static NamespaceDecl *namespaceIn(const DeclContext *Scope, const Twine &Name) {
  return Scope ? Scope
                     ->lookup(
                         &Scope->getParentASTContext().Idents.get(Name.str()))
                     .find_first<NamespaceDecl>()
               : nullptr;
}

static NamespaceDecl *tableOf(const Sema &S) {
  return namespaceIn(S.Context.getTranslationUnitDecl(), RemovedNamespace);
}

/// Whether `using namespace Library` holds in \p Inner.
static bool isNominated(StringRef Library, Scope *Inner) {
  const auto Names = [&](const UsingDirectiveDecl *D) {
    return isNamed(D->getNominatedNamespace(), Library);
  };
  for (; Inner; Inner = Inner->getParent())
    if (const DeclContext *Entity = Inner->getEntity();
        llvm::any_of(Inner->using_directives(), Names) ||
        (Entity && Entity->isFileContext() &&
         llvm::any_of(Entity->using_directives(), Names)))
      return true;
  return false;
}

namespace {

/// Sema asks this for an unqualified name that it has not found.
class LastResort : public ExternalSemaSource {
  bool LookupUnqualified(LookupResult &Result, Scope *Where) override {
    const Sema &S = Result.getSema();
    const IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    const SourceLocation Loc = Result.getNameLoc();
    if (!Name || Result.isForRedeclaration() || Loc.isInvalid() ||
        Result.getLookupKind() != Sema::LookupOrdinaryName ||
        S.SourceMgr.isInSystemHeader(Loc) || !tableOf(S))
      return false;
    DeclContextLookupResult Rows = tableOf(S)->lookup(Name);
    for (const StringRef Library : OldLibraries)
      if (const NamespaceDecl *Own = namespaceIn(
              namespaceIn(tableOf(S), Library), "__" + Name->getName());
          Own && isNominated(Library, Where))
        Rows = Own->lookup(Name);
    if (Rows.empty() || isa<NamespaceDecl>(Rows.front()) ||
        (isa<ClassTemplateDecl>(Rows.front()) &&
         !Result.isTemplateNameLookup()))
      return false;
    // In a template, `hit.surface < 0` asks whether there is such a template.
    if (const std::optional<Token> Before = Lexer::findPreviousToken(
            S.SourceMgr.getSpellingLoc(Loc), S.SourceMgr, S.getLangOpts(),
            /*IncludeComments=*/false);
        Before && Before->isOneOf(tok::period, tok::arrow))
      return false;
    for (NamedDecl *Row : Rows)
      Result.addDecl(Row);
    Result.resolveKind();
    return true;
  }
};

/// Sema has no such hook for `cub::Sum`, or for a call that fits no overload.
/// So each file is searched for those as it is entered, and a using-directive
/// brings in just the rows that it needs.
class RowInviter : public PPCallbacks {
public:
  explicit RowInviter(Sema &S) : S(S), Files{S.SourceMgr.getMainFileID()} {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (SrcMgr::isSystem(Kind) || !S.SourceMgr.getFileEntryRefForID(File))
      return;
    if (Reason == LexedFileChangeReason::EnterFile)
      Files.push_back(File);
    if (!tableOf(S))
      return;
    for (const FileID Each : std::exchange(Files, {}))
      search(Each);
    // A library's namespace exists only once it has been included.
    llvm::erase_if(Wanted, [&](const auto &Each) {
      NamespaceDecl *Library =
          namespaceIn(S.Context.getTranslationUnitDecl(), Each.first);
      if (Library)
        invite(*Each.second, *Library);
      return Library != nullptr;
    });
  }

private:
  void search(FileID File) {
    const StringRef Text = S.SourceMgr.getBufferData(File);
    std::optional<Directives> Tokens;
    const auto WordsIfHas = [&](StringRef Part) {
      if (!Text.contains(Part))
        return ArrayRef<Token>();
      if (!Tokens)
        Tokens.emplace(File, S.SourceMgr, S.getLangOpts());
      return Tokens->identifiers();
    };
    const auto After = [&](const Token &Word) {
      return Text.substr(S.SourceMgr.getFileOffset(Word.getEndLoc())).ltrim();
    };
    for (const StringRef Library : OldLibraries)
      for (const Token &Word : WordsIfHas((Library + "::").str()))
        if (StringRef Rest = After(Word);
            Word.getRawIdentifier() == Library && Rest.consume_front("::"))
          if (NamespaceDecl *Row =
                  namespaceIn(namespaceIn(tableOf(S), Library),
                              "__" + Rest.take_while([](char C) {
                                return isAsciiIdentifierContinue(C);
                              }));
              Row && Settled.insert(Row).second)
            Wanted.emplace_back(Library, Row);

    for (Decl *D : namespaceIn(tableOf(S), "__changed")->decls()) {
      auto *Row = dyn_cast<NamespaceDecl>(D);
      if (!Row)
        continue;
      bool IsNamed = false, IsOnlyCalled = true;
      for (const Token &Word : WordsIfHas(Row->getName().drop_front(2)))
        if (Word.getRawIdentifier() == Row->getName().drop_front(2)) {
          IsNamed = true;
          IsOnlyCalled &= After(Word).starts_with("(");
        }
      // With an overload, `decltype(&cuCtxCreate)` would be an error.
      if (IsNamed && Settled.insert(Row).second && IsOnlyCalled)
        invite(*Row, *S.Context.getTranslationUnitDecl());
    }
  }

  void invite(NamespaceDecl &Row, DeclContext &Into) {
    auto *Using = UsingDirectiveDecl::Create(
        S.Context, &Into, Row.getLocation(), Row.getLocation(), {},
        Row.getLocation(), &Row, S.Context.getTranslationUnitDecl());
    Using->setImplicit();
    Into.addDecl(Using);
  }

  Sema &S;
  SmallVector<FileID> Files;
  SmallVector<std::pair<StringRef, NamespaceDecl *>> Wanted;
  llvm::DenseSet<const Decl *> Settled;
};

class HeaderSkipper : public PPCallbacks {
public:
  explicit HeaderSkipper(Preprocessor &PP) : PP(PP) {}

  bool FileNotFound(StringRef Name) override {
    const RemovedHeader *Row = removedHeader(Name);
    if (!Row || Row->Successor.empty())
      return Row;
    Successor =
        PP.LookupFile({}, Row->Successor, /*isAngled=*/true, nullptr, nullptr,
                      nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
    return Successor.has_value();
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    const OptionalFileEntryRef File = std::exchange(Successor, std::nullopt);
    if (File && PP.markIncluded(*File))
      PP.EnterSourceFile(
          PP.getSourceManager().createFileID(*File, Hash, SrcMgr::C_System),
          nullptr, Hash);
  }

private:
  Preprocessor &PP;
  OptionalFileEntryRef Successor;
};

} // namespace

void offerRemovedNames(Sema &S) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<LastResort>());
  S.PP.addPPCallbacks(std::make_unique<RowInviter>(S));
}

void skipRemovedHeaders(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<HeaderSkipper>(PP));
}

} // namespace clang::cutidy
