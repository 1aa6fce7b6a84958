//===- OtherBuilds.cpp - What other flags would make of a file ------------===//

#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

namespace {

class TextRecorder : public PPCallbacks {
public:
  TextRecorder(const SourceManager &SM, UserText &Text) : SM(SM), Text(Text) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind) &&
        SM.getFileEntryRefForID(File))
      Text.Files.push_back(File);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!SM.isInSystemHeader(Range.getBegin()))
      Text.Skipped.push_back(Range);
  }

private:
  const SourceManager &SM;
  UserText &Text;
};

/// Collects where the names are spelled that a function's AST accounts for.
class CompiledNames : public ConstDynamicRecursiveASTVisitor {
public:
  explicit CompiledNames(const SourceManager &SM) : SM(SM) {
    ShouldVisitImplicitCode = ShouldVisitTemplateInstantiations = true;
  }

  bool VisitNamedDecl(const NamedDecl *D) override {
    return add(D->getLocation());
  }
  bool VisitExpr(const Expr *E) override { return add(E->getExprLoc()); }
  bool VisitTypeLoc(TypeLoc Type) override { return add(Type.getEndLoc()); }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return add(Type.getTemplateNameLoc());
  }
  bool VisitDesignatedInitExpr(const DesignatedInitExpr *E) override {
    for (const DesignatedInitExpr::Designator &Each : E->designators())
      add(Each.getEndLoc());
    return true;
  }
  bool VisitCXXConstructorDecl(const CXXConstructorDecl *D) override {
    for (const CXXCtorInitializer *Init : D->inits())
      add(Init->getMemberLocation());
    return true;
  }

  llvm::DenseSet<SourceLocation> Spelled;

private:
  bool add(SourceLocation Loc) {
    Spelled.insert(SM.getSpellingLoc(Loc));
    return true;
  }

  const SourceManager &SM;
};

} // namespace

void UserText::record(Preprocessor &PP) {
  PP.addPPCallbacks(
      std::make_unique<TextRecorder>(PP.getSourceManager(), *this));
}

static bool isSomeonesBuild(const Directive *Branch) {
  for (const Directive *D = Branch; D; D = D->Branch)
    if (D->Operand == "0" || (D->Previous && D->Previous->Operand == "1"))
      return false;
  // An include guard is no branch.
  return Branch;
}

OtherBuilds::OtherBuilds(Analyses &Unit)
    : PP(Unit.getPreprocessor()), SM(PP.getSourceManager()),
      Code(Unit.get<UserCode>()) {
  for (const SourceRange Range : Unit.get<UserText>().Skipped) {
    const Directives &File = Code.directives(Range.getBegin());
    for (const Token &Word : File.identifiersIn(Range)) {
      const Directive *In = File.at(Word.getLocation());
      if ((In && In->Name != "define") ||
          !isSomeonesBuild(File.branchAt(Word.getLocation())))
        continue;
      if (In && Word.getRawIdentifier() == "define")
        Definitions[In->FirstWord].push_back(In);
      else
        Words[Word.getRawIdentifier()].push_back(Word.getLocation());
    }
  }
  if (Words.empty())
    return;
  for (const FileID Each : Unit.get<UserText>().Files) {
    const Directives &File = Code.directives(SM.getLocForStartOfFile(Each));
    for (const Directive &D : File.all())
      if (D.Name == "define")
        for (const Token &Word : File.identifiersIn(D.Range.getAsRange()))
          if (Word.getRawIdentifier() != D.FirstWord)
            MacrosWith[Word.getRawIdentifier()].push_back(D.FirstWord);
  }
}

bool OtherBuilds::isSkipped(SourceLocation Loc) const {
  Token Word;
  Lexer::getRawToken(Loc, Word, SM, PP.getLangOpts());
  const auto Same = Words.find(Word.getRawIdentifier());
  return Same != Words.end() && llvm::is_contained(Same->second, Loc);
}

ArrayRef<Token> OtherBuilds::wordsOf(const Decl &D) const {
  const SourceRange Range =
      SM.getExpansionRange(D.getSourceRange()).getAsRange();
  if (Range.isInvalid() ||
      !SM.isWrittenInSameFile(Range.getBegin(), Range.getEnd()))
    return {};
  return Code.directives(Range.getBegin()).identifiersIn(Range);
}

OtherBuilds::Places OtherBuilds::oneForEachBranch(Places All) const {
  llvm::sort(All);
  llvm::SmallPtrSet<const Directive *, 4> Seen;
  llvm::erase_if(All, [&](SourceLocation Loc) {
    return !Seen.insert(Code.directives(Loc).branchAt(Loc)).second;
  });
  return All;
}

/// \p Name, and the macros that may expand to it.
llvm::StringSet<> OtherBuilds::macrosFor(StringRef Name) const {
  llvm::StringSet<> Found = {Name};
  for (SmallVector<StringRef> Pending = {Name}; !Pending.empty();)
    for (const StringRef Macro : MacrosWith.lookup(Pending.pop_back_val()))
      if (Found.insert(Macro).second)
        Pending.push_back(Macro);
  return Found;
}

/// Whether the text at \p Loc can end up in the scope of \p D.
bool OtherBuilds::canReach(SourceLocation Loc, const NamedDecl &D) const {
  if (!D.getParentFunctionOrMethod())
    return true;
  const ArrayRef<Token> Scope = wordsOf(definitionOf(*outermostFunction(D)));
  if (!Scope.empty() && Scope.front().getLocation() <= Loc &&
      Loc <= Scope.back().getLocation())
    return true;
  const Directive *Define = Code.directives(Loc).at(Loc);
  return Define && llvm::any_of(Scope, [&](const Token &Word) {
           return Word.getRawIdentifier() == Define->FirstWord;
         });
}

OtherBuilds::Places OtherBuilds::mentionsOf(StringRef Word,
                                            const NamedDecl *Local) {
  Places Found;
  for (const auto &Name : macrosFor(Word))
    llvm::copy_if(Words.lookup(Name.getKey()), std::back_inserter(Found),
                  [&](SourceLocation Loc) {
                    // A macro's own name is no use of it.
                    const Directive *Define = Code.directives(Loc).at(Loc);
                    return (!Define || Define->FirstWord != Name.getKey()) &&
                           (!Local || canReach(Loc, *Local));
                  });
  return oneForEachBranch(std::move(Found));
}

const llvm::StringMap<OtherBuilds::Places> &
OtherBuilds::idleWordsIn(const FunctionDecl &Scope) {
  const auto [Entry, IsNew] = IdleWords.try_emplace(&Scope);
  if (!IsNew)
    return Entry->second;
  CompiledNames Compiled(SM);
  Compiled.Spelled.insert(SM.getSpellingLoc(Scope.getLocation()));
  for (const FunctionDecl *Instance : Code.instantiationsOf(Scope))
    Compiled.TraverseDecl(Instance);

  unsigned AssertionLine = 0;
  for (const Token &Word : wordsOf(definitionOf(Scope))) {
    const SourceLocation Loc = Word.getLocation();
    if (Word.getRawIdentifier() == "assert")
      AssertionLine = SM.getSpellingLineNumber(Loc);
    if (Compiled.Spelled.contains(Loc))
      continue;
    const Directives &File = Code.directives(Loc);
    const Directive *Branch = File.branchAt(Loc);
    if (!isSkipped(Loc) && !File.at(Loc) &&
        (!Branch || isSomeonesBuild(Branch)) &&
        SM.getSpellingLineNumber(Loc) != AssertionLine)
      Entry->second[Word.getRawIdentifier()].push_back(Loc);
  }
  return Entry->second;
}

OtherBuilds::Places OtherBuilds::idleMentionsOf(const NamedDecl &D) {
  Places Found;
  if (D.getParentFunctionOrMethod()) {
    for (const SourceLocation Loc :
         idleWordsIn(*outermostFunction(D)).lookup(wordFor(D)))
      if (SM.getExpansionLoc(D.getLocation()) < Loc)
        Found.push_back(Loc);
    return oneForEachBranch(std::move(Found));
  }
  if (ScopesWith.empty())
    for (const FunctionDecl *Scope : Code.patterns())
      for (const Token &Word : wordsOf(definitionOf(*Scope)))
        if (auto &Scopes = ScopesWith[Word.getRawIdentifier()];
            Scopes.empty() || Scopes.back() != Scope)
          Scopes.push_back(Scope);
  for (const FunctionDecl *Scope : ScopesWith.lookup(wordFor(D)))
    Found.append(idleWordsIn(*Scope).lookup(wordFor(D)));
  return oneForEachBranch(std::move(Found));
}

OtherBuilds::Places OtherBuilds::variantsOf(const FunctionDecl &Function) {
  const auto [Known, IsNew] = Variants.try_emplace(&Function);
  if (!IsNew)
    return Known->second;
  Places Found;
  const SourceLocation Home = SM.getExpansionLoc(Function.getLocation());
  for (const SourceLocation Loc : Words.lookup(wordFor(Function)))
    if (SM.isWrittenInSameFile(Loc, Home) &&
        Code.directives(Loc).excludes(Loc, Home))
      Found.push_back(Loc);

  // Another definition of a macro matters if it does more than give a number.
  llvm::StringSet<> Used;
  for (const Token &Word : wordsOf(Function)) {
    Used.insert(Word.getRawIdentifier());
    if (isSkipped(Word.getLocation()))
      Found.push_back(Word.getLocation());
  }
  for (const auto &[Macro, Others] : Definitions)
    if (llvm::any_of(macrosFor(Macro).keys(),
                     [&](StringRef Name) { return Used.contains(Name); }))
      for (const Directive *D : Others)
        if (const ArrayRef<Token> Text =
                Code.directives(D->Range.getBegin())
                    .identifiersIn(D->Range.getAsRange());
            llvm::any_of(Text.drop_front(2), [](const Token &Word) {
              return !isListed(Word.getRawIdentifier(),
                               "__host__ __device__ __forceinline__ "
                               "__restrict__ inline static");
            }))
          Found.push_back(Text.front().getLocation());
  return Known->second = oneForEachBranch(std::move(Found));
}

bool OtherBuilds::mayDiffer(const FunctionDecl &Function) {
  return !variantsOf(Function).empty() ||
         llvm::any_of(wordsOf(Function), [](const Token &Word) {
           return isTargetSwitch(Word.getRawIdentifier());
         });
}

bool OtherBuilds::mayLeaveOut(SourceLocation Loc) const {
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    const StringRef Name = Lexer::getImmediateMacroName(
        SM.isMacroArgExpansion(Loc)
            ? SM.getImmediateExpansionRange(Loc).getBegin()
            : Loc,
        SM, PP.getLangOpts());
    if (Name == "assert" || Definitions.contains(Name))
      return true;
  }
  return false;
}

/// The outermost macro around \p Loc that is a setting, and where it is used.
std::pair<StringRef, SourceLocation>
OtherBuilds::settingAround(SourceLocation Loc) {
  std::pair<StringRef, SourceLocation> Found;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    if (SM.isMacroArgExpansion(Loc))
      continue;
    const StringRef Name =
        Lexer::getImmediateMacroName(Loc, SM, PP.getLangOpts());
    const SourceLocation Body = SM.getSpellingLoc(Loc);
    bool IsSetting =
        Definitions.contains(Name) || Name.starts_with("__CUDA_ARCH");
    // The compiler's own macros come by the command line too.
    if (!SM.getFileEntryForID(SM.getFileID(Body))) {
      IsSetting |= !Name.starts_with("_") && !SM.isWrittenInScratchSpace(Body);
    } else if (!SM.isInSystemHeader(Body)) {
      // #ifndef NAME
      // #define NAME 2048
      for (const Directive *D = Code.directives(Body).branchAt(Body); D;
           D = D->Branch)
        for (const Directive *Test = D; Test; Test = Test->Previous)
          IsSetting |= StringRef(Test->Operand).contains(Name);
    }
    if (IsSetting)
      Found = {Name, SM.getImmediateMacroCallerLoc(Loc)};
  }
  return Found;
}

/// Whether skipped text may declare \p D otherwise, or assign to it.
bool OtherBuilds::isSetting(const NamedDecl &D) {
  const auto [Known, IsNew] = AreSettings.try_emplace(&D);
  if (!IsNew)
    return Known->second;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const bool MayChange = Variable && !Variable->getType().isConstQualified();
  const SourceLocation Home = SM.getExpansionLoc(D.getLocation());
  return Known->second =
             isUserCode(D) &&
             llvm::any_of(Words.lookup(nameOf(&D)), [&](SourceLocation Loc) {
               if (!MayChange)
                 return SM.isWrittenInSameFile(Loc, Home) &&
                        Code.directives(Loc).excludes(Loc, Home);
               return canReach(Loc, D);
             });
}

StringRef OtherBuilds::settingIn(QualType Type) {
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    const TypedefNameDecl &D = *Alias->getDecl();
    if (isSetting(D))
      return D.getName();
    if (const StringRef Macro =
            settingAround(D.getTypeSourceInfo()->getTypeLoc().getBeginLoc())
                .first;
        !Macro.empty() && isUserCode(D))
      return Macro;
    Type = D.getUnderlyingType();
  }
  const TagDecl *Tag = Type->getAsTagDecl();
  const auto IsSkipped = [&](const Token &Word) {
    return isSkipped(Word.getLocation());
  };
  return Tag && isUserCode(*Tag) &&
                 (isSetting(*Tag) || llvm::any_of(wordsOf(*Tag), IsSkipped))
             ? Tag->getName()
             : "";
}

StringRef OtherBuilds::settingAt(const Expr &E) {
  if (const auto Macro = settingAround(E.getBeginLoc());
      !Macro.first.empty() && Macro == settingAround(E.getEndLoc()) &&
      E.isCXX11ConstantExpr(Code.context()))
    return Macro.first;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreImpCasts()))
    return isSetting(*Name->getDecl()) ? nameOf(Name->getDecl()) : "";
  const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
  if (!Size)
    return "";
  const StringRef Macro =
      Size->isArgumentType()
          ? settingAround(
                Size->getArgumentTypeInfo()->getTypeLoc().getBeginLoc())
                .first
          : "";
  return Macro.empty() ? settingIn(Size->getTypeOfArgument()) : Macro;
}

StringRef OtherBuilds::settingIn(const Expr *E) {
  StringRef Found;
  const auto Follow = [&](const Decl &D, const auto &Root) {
    if (Settings.try_emplace(&D).second && isUserCode(D))
      forEach<Expr>(Root, [&](const Expr &Part) {
        if (const StringRef Name = Settings[&D].empty() ? settingIn(&Part) : "";
            !Name.empty())
          Settings[&D] = Name;
      });
    Found = Settings[&D];
  };
  anyStmt(E, [&](const Stmt &S) {
    if (!isa<Expr>(S) || !(Found = settingAt(cast<Expr>(S))).empty())
      return !Found.empty();
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const ValueDecl *D = Name ? Name->getDecl() : nullptr;
    if (const auto *Variable = dyn_cast_if_present<VarDecl>(D))
      Follow(*D, Variable->getAnyInitializer());
    else if (const auto *Enumerator = dyn_cast_if_present<EnumConstantDecl>(D))
      Follow(*D, Enumerator->getInitExpr());
    else if (const FunctionDecl *Callee = calleeOf(S);
             Callee && isUserCode(*Callee) &&
             !variantsOf(definitionOf(*Callee)).empty())
      Found = nameOf(Callee);
    else if (Callee)
      Follow(*Callee, definitionOf(*Callee));
    return !Found.empty();
  });
  return Found;
}

} // namespace clang::cutidy
