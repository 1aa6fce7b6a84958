//===- SameText.cpp - Everything that one piece of source text becomes ----===//

#include "cutidy/Analysis/Index/SameText.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy {

class Spellings::Indexer : public DynamicRecursiveASTVisitor {
public:
  explicit Indexer(Spellings &Result) : Result(Result) {}

  bool VisitIntegerLiteral(IntegerLiteral *Literal) override {
    const SourceLocation Loc = Literal->getLocation();
    if (Loc.isMacroID())
      Result.Literals[Result.Context.getSourceManager().getSpellingLoc(Loc)]
          .push_back(Loc);
    return true;
  }
  bool VisitVarDecl(VarDecl *Variable) override {
    if (!Variable->isLocalVarDecl() && !Variable->isTemplated())
      addAll(Variable->getInit(), *Variable);
    return true;
  }
  bool VisitEnumConstantDecl(EnumConstantDecl *Enumerator) override {
    // The enumerators after it may count on from its value.
    if (!Enumerator->getNextDeclInContext())
      addAll(Enumerator->getInitExpr(), *Enumerator);
    return true;
  }

private:
  void addAll(const Expr *Init, const ValueDecl &In) {
    if (Init)
      forEachStmt(Init, [&](const Stmt &S) { Result.add(S, In); });
  }

  Spellings &Result;
};

Spellings::Spellings(Analyses &Unit) : Context(Unit.getASTContext()) {
  const auto &Code = Unit.get<UserCode>();
  for (const FunctionDecl *Function : Code.functions())
    forEachStmt(*Function, [&](const Stmt &S) { add(S, *Function); });
  Indexer Visitor(*this);
  for (Decl *D : Code.topLevelDecls())
    Visitor.TraverseDecl(D);
  findMentions();
}

void Spellings::add(const Stmt &S, const ValueDecl &In) {
  const auto *E = dyn_cast<Expr>(&S);
  if (E && E->IgnoreImplicit() == E && E->getBeginLoc().isValid())
    Occurrences[Context.getSourceManager().getSpellingLoc(E->getBeginLoc())]
        .push_back({E, &In});
}

void Spellings::findMentions() {
  const SourceManager &SM = Context.getSourceManager();
  const FileID File = SM.getMainFileID();
  Lexer Raw(File, SM.getBufferOrFake(File), SM, Context.getLangOpts());
  StringRef Previous;
  Token Next;
  do {
    Raw.LexFromRawLexer(Next);
    const StringRef Name =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (!Name.empty() && !llvm::is_contained<StringRef>(
                             {"define", "undef", "ifdef", "ifndef"}, Previous))
      Mentions[Name].push_back(Next.getLocation());
    Previous = Name;
  } while (Next.isNot(tok::eof));
}

ArrayRef<SourceLocation> Spellings::mentionsOf(StringRef Name) const {
  const auto Found = Mentions.find(Name);
  if (Found == Mentions.end())
    return {};
  return Found->second;
}

SmallVector<Occurrence> Spellings::of(const Expr &E) const {
  const SourceManager &SM = Context.getSourceManager();
  const Expr &Written = *E.IgnoreImplicit();
  SmallVector<Occurrence> Result;
  for (const Occurrence &Other :
       Occurrences.lookup(SM.getSpellingLoc(Written.getBeginLoc())))
    if (Other.Site->getStmtClass() == Written.getStmtClass() &&
        SM.getSpellingLoc(Other.Site->getEndLoc()) ==
            SM.getSpellingLoc(Written.getEndLoc()))
      Result.push_back(Other);
  return Result;
}

SmallVector<Occurrence> Spellings::instancesOf(const Expr &E) const {
  SmallVector<Occurrence> Result = of(E);
  llvm::erase_if(Result, [&](const Occurrence &Other) {
    return Other.Site->getBeginLoc() != E.getBeginLoc();
  });
  return Result;
}

bool Spellings::isRepeated(const Expr &E) const {
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Loc = E.getBeginLoc();
  return Loc.isMacroID() &&
         llvm::any_of(Occurrences.lookup(SM.getSpellingLoc(Loc)),
                      [&](const Occurrence &Other) {
                        const SourceLocation OtherLoc =
                            Other.Site->getBeginLoc();
                        return OtherLoc != Loc &&
                               SM.getFileLoc(OtherLoc) == SM.getFileLoc(Loc);
                      });
}

/// Where the macro whose body has the token at \p Loc is named. Invalid if the
/// token is in no macro's body.
static SourceLocation mentionOfMacro(SourceLocation Loc,
                                     const SourceManager &SM) {
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  return Loc.isMacroID()
             ? SM.getSpellingLoc(SM.getImmediateExpansionRange(Loc).getBegin())
             : SourceLocation();
}

bool Spellings::hasUnlistedUses(const Expr &E) const {
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Macro = mentionOfMacro(E.getBeginLoc(), SM);
  if (Macro.isInvalid())
    return false;

  llvm::DenseSet<SourceLocation> Listed;
  for (const Occurrence &Use : of(E)) {
    Listed.insert(mentionOfMacro(Use.Site->getBeginLoc(), SM));
    forEach<IntegerLiteral>(Use.Site, [&](const IntegerLiteral &Literal) {
      Listed.insert(Literal.getLocation());
    });
  }
  const auto AreListed = [&](ArrayRef<SourceLocation> Locations) {
    return llvm::all_of(
        Locations, [&](SourceLocation Loc) { return Listed.contains(Loc); });
  };
  SmallString<32> Buffer;
  bool IsComplete = AreListed(
      mentionsOf(Lexer::getSpelling(Macro, Buffer, SM, Context.getLangOpts())));
  forEach<IntegerLiteral>(&E, [&](const IntegerLiteral &Literal) {
    IsComplete &=
        AreListed(Literals.lookup(SM.getSpellingLoc(Literal.getLocation())));
  });
  return !IsComplete;
}

} // namespace clang::cutidy
