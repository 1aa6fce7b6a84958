//===- Declarations.cpp - Adding declarations that fixes share ------------===//

#include "AnnotationStyle.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Declarations.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

/// The start of the comments, attributes and pragmas that belong to the
/// declaration at \p Loc.
static SourceLocation startOfPreface(SourceLocation Loc, const Directives &File,
                                     const SourceText &Source) {
  const SourceManager &SM = Source.getSourceManager();
  const LangOptions &Language = Source.getASTContext().getLangOpts();
  SourceLocation Start = Loc;
  for (std::optional<Token> Before;
       (Before = Lexer::findPreviousToken(Loc, SM, Language,
                                          /*IncludeComments=*/true));) {
    const Directive *D = File.at(Before->getLocation());
    if (D ? D->Name != "pragma" || D->Operand == "once"
          : Before->isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      break;
    if (SM.getSpellingLineNumber(Before->getEndLoc()) + 1 <
        SM.getSpellingLineNumber(Loc))
      break;
    Loc = D ? D->Range.getBegin() : Before->getLocation();
    if (Source.startsLine(Loc))
      Start = Loc;
  }
  return Source.startsLine(Start) ? Start.getLocWithOffset(-static_cast<int>(
                                        Source.indentAt(Start).size()))
                                  : Start;
}

static std::string guardName(StringRef Name, const DeclContext &Scope) {
  std::string Guard = llvm::convertToSnakeFromCamelCase(Name) + "_defined";
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(&Scope))
    Guard = Namespace->getNameAsString() + "_" + Guard;
  return StringRef(Guard).upper();
}

bool isDeclaredUnderGuard(StringRef Name, const DeclContext &Scope,
                          Analyses &Unit) {
  return Unit.getPreprocessor().isMacroDefined(guardName(Name, Scope));
}

/// \p Code, out of the reach of macros such as `T` or `width` that the user has
/// defined at \p Place.
static Snippet withoutMacros(const Snippet &Code, SourceLocation Place,
                             const SourceText &Source, Analyses &Unit) {
  Preprocessor &PP = Unit.getPreprocessor();
  const std::string Text = Code.renderLines(Source, Place, "");
  Lexer Words({}, PP.getLangOpts(), Text.data(), Text.data(),
              Text.data() + Text.size());
  llvm::SetVector<StringRef> Macros;
  bool IsDirective = false;
  for (Token Word; !Words.LexFromRawLexer(Word);) {
    IsDirective = Word.isAtStartOfLine() ? Word.is(tok::hash) : IsDirective;
    if (IsDirective || Word.isNot(tok::raw_identifier))
      continue;
    const StringRef Name = Word.getRawIdentifier();
    const MacroInfo *Macro = userMacroAt(Name, Place, PP);
    if (Macro && Macro->isObjectLike() && !Name.starts_with("__") &&
        !Unit.get<AnnotationStyle>().meansHostDevice(Name, Place))
      Macros.insert(Name);
  }
  Snippet Whole;
  for (const StringRef Name : Macros)
    Whole.directive("#pragma push_macro(\"" + Name + "\")")
        .directive("#undef " + Name);
  Whole.append(Code);
  for (const StringRef Name : Macros)
    Whole.directive("#pragma pop_macro(\"" + Name + "\")");
  return Whole;
}

void declareOnce(Fix &F, StringRef Name, const Snippet &Code,
                 const DeclContext &Scope, SourceLocation User, Analyses &Unit,
                 Placement Where) {
  const SourceManager &SM = F.source().getSourceManager();
  User = SM.getExpansionLoc(User);
  const FileID File = SM.getFileID(User);
  bool NeedsGuard = File != SM.getMainFileID();
  SmallVector<SourceLocation> Places;
  for (const Decl *D : Unit.get<UserCode>().topLevelDecls()) {
    const SourceLocation Begin = SM.getExpansionLoc(D->getBeginLoc());
    const auto *Namespace = dyn_cast<NamespaceDecl>(D);
    if (D->isImplicit() || Begin.isInvalid())
      continue;
    if (SM.getFileID(Begin) != File)
      NeedsGuard |= SM.getFileEntryForID(SM.getFileID(Begin)) != nullptr;
    else if (Scope.isTranslationUnit())
      Places.push_back(Begin);
    else if (Namespace && Scope.Equals(Namespace) && !Namespace->decls_empty())
      Places.push_back(
          SM.getExpansionLoc(Namespace->decls_begin()->getBeginLoc()));
  }

  // The place has to be compiled whenever the user is.
  const Directives &Text = Unit.get<UserCode>().directives(User);
  // A header may have nothing but macros.
  if (const Directive *Define = Text.at(User))
    Places.push_back(Define->Range.getBegin());
  if (Where == Placement::AboveUser) {
    llvm::erase_if(Places, [&](SourceLocation Loc) { return User < Loc; });
    std::reverse(Places.begin(), Places.end());
    NeedsGuard |= llvm::any_of(Text.all(),
                               [](const Directive &D) { return D.Following; });
  }
  const auto *Place = llvm::find_if(Places, [&](SourceLocation Loc) {
    return SM.getFileID(Loc) == File && Text.dominates(Loc, User);
  });
  if (Place == Places.end())
    return F.refuse(User, "there is no place to declare '" + Name +
                              "' ahead of this code; declare it by hand");

  Snippet Whole = withoutMacros(Code, *Place, F.source(), Unit);
  if (NeedsGuard || Place != Places.begin()) {
    const std::string Guard = guardName(Name, Scope);
    Whole = Snippet()
                .directive("#ifndef " + Guard)
                .directive("#define " + Guard)
                .append(Whole)
                .directive("#endif");
  }
  const SourceLocation Point = startOfPreface(*Place, Text, F.source());
  F.insertAt(Point, (F.source().startsLine(Point) ? "" : "\n") +
                        Whole.renderLines(F.source(), *Place,
                                          F.source().indentAt(*Place)) +
                        "\n");
}

bool isAlwaysVisible(const Decl &D, SourceLocation User, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  User = SM.getExpansionLoc(User);
  const SourceLocation Declared = SM.getExpansionLoc(D.getLocation());
  const FileID File = SM.getFileID(User);
  if (!SM.isBeforeInTranslationUnit(Declared, User))
    return false;
  if (File == SM.getMainFileID())
    return true;
  // A header that was read earlier is skipped when it is included again, so
  // the text has the only trace of that.
  for (SourceLocation Loc = Declared; Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc))) {
    if (SM.getFileID(Loc) == File ||
        Unit.get<UserCode>().directives(User).includesFileNamed(
            SM.getFilename(Loc), User))
      return true;
  }
  return false;
}

/// Whether \p D is written as \p Code is, from its name on. This goes by the
/// text, since an editor skips the bodies of functions in headers.
static bool isWrittenAs(const NamedDecl &D, StringRef Code) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(D.getLocation());
  StringRef Text = SM.getBufferData(File).substr(Offset);
  return llvm::all_of(Code.substr(Code.find(D.getName())), [&](char C) {
    Text = Text.ltrim();
    return isWhitespace(C) || Text.consume_front(StringRef(&C, 1));
  });
}

std::string provideFunction(Fix &F, StringRef Preferred,
                            llvm::function_ref<Snippet(StringRef)> Define,
                            SourceLocation User, Analyses &Unit,
                            Placement Where) {
  ASTContext &Context = Unit.getASTContext();
  const TranslationUnitDecl &Global = *Context.getTranslationUnitDecl();
  for (unsigned Number = 1;; ++Number) {
    const std::string Name =
        Preferred.str() + (Number > 1 ? std::to_string(Number) : "");
    const Snippet Code = Define(Name);
    // An identifier that the file has never had cannot clash in any scope.
    if (findIdentifier(Name, Context.Idents)) {
      const auto Found = Global.lookup(&Context.Idents.get(Name));
      const std::string Text = Code.render(F.source(), User);
      if (llvm::none_of(
              Found, [&](const NamedDecl *D) { return isWrittenAs(*D, Text); }))
        continue;
      if (isAlwaysVisible(*Found.front(), User, Unit))
        return Name;
      if (!isDeclaredUnderGuard(Name, Global, Unit))
        continue;
    }
    declareOnce(F, Name, Code, Global, User, Unit, Where);
    return Name;
  }
}

} // namespace clang::cutidy
