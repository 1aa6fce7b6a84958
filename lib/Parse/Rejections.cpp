//===- Rejections.cpp - What is left of a file that has errors ------------===//

#include "cutidy/Parse/Rejections.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Index/Uses.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy {

/// The function as it is written: not an instance, and not a lambda in it.
static const FunctionDecl *writtenFunction(const FunctionDecl *Function) {
  while (const FunctionDecl *Outer = enclosingFunction(*Function))
    Function = Outer;
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  return Function->getCanonicalDecl();
}

Rejection::Rejection(const Diagnostic &Info, const Sema *S)
    : ID(Info.getID()), Loc(Info.getLocation()), Origin(Loc) {
  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  Message = Text.str();
  if (!S || Loc.isInvalid())
    return;
  In = S->getCurFunctionDecl(/*AllowLambda=*/true);

  const SourceManager &SM = S->getSourceManager();
  for (const Sema::CodeSynthesisContext &Step :
       llvm::reverse(S->CodeSynthesisContexts))
    if (SM.isInSystemHeader(Origin) && Step.PointOfInstantiation.isValid())
      Origin = Step.PointOfInstantiation;
  while (Origin.isValid() && SM.isInSystemHeader(Origin))
    Origin = SM.getIncludeLoc(SM.getFileID(SM.getExpansionLoc(Origin)));
}

CharSourceRange textOf(const FunctionDecl &Function) {
  const FunctionDecl *Definition = &Function;
  Function.hasBody(Definition);
  return Function.getASTContext().getSourceManager().getExpansionRange(
      Definition->getSourceRange());
}

static const FunctionDecl *functionAround(SourceLocation Loc, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  const UserCode &Code = Unit.get<UserCode>();
  if (Loc.isValid())
    for (const FunctionDecl *Function : llvm::concat<const FunctionDecl *const>(
             Code.patterns(), Code.functions()))
      if (const CharSourceRange Text = textOf(*Function); SM.isPointWithin(
              SM.getExpansionLoc(Loc), Text.getBegin(), Text.getEnd()))
        return Function;
  return nullptr;
}

using NameSet = llvm::SetVector<const IdentifierInfo *>;

/// The names in the text of \p Function and of its macros. The AST has lost
/// some of them.
static void addNamesIn(const FunctionDecl &Function, Preprocessor &PP,
                       NameSet &Names) {
  const SourceManager &SM = PP.getSourceManager();
  const CharSourceRange Range = textOf(Function);
  size_t Next = Names.size();
  for (std::optional<Token> Word =
           Lexer::findNextToken(Range.getBegin(), SM, PP.getLangOpts());
       Word && Word->isNot(tok::eof) && Word->getLocation() <= Range.getEnd();
       Word = Lexer::findNextToken(Word->getLocation(), SM, PP.getLangOpts()))
    if (Word->is(tok::raw_identifier))
      Names.insert(PP.getIdentifierInfo(Word->getRawIdentifier()));
  for (; Next < Names.size(); ++Next)
    for (const MacroDirective *Macro =
             PP.getLocalMacroDirectiveHistory(Names[Next]);
         Macro; Macro = Macro->getPrevious())
      if (const MacroInfo *Info = Macro->getMacroInfo())
        for (const Token &Word : Info->tokens())
          if (Word.is(tok::identifier))
            Names.insert(Word.getIdentifierInfo());
}

using FunctionSet = llvm::SetVector<const FunctionDecl *>;
using Edges =
    llvm::DenseMap<const FunctionDecl *, SmallVector<const FunctionDecl *>>;

static void close(FunctionSet &Functions, Edges &Along) {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    Functions.insert_range(Along[Functions[Next]]);
}

Damage::Damage(ArrayRef<Rejection> Errors, Analyses &Unit) {
  const UserCode &Code = Unit.get<UserCode>();
  FunctionSet Used(llvm::from_range, Code.functions());
  Edges Callees, Callers;
  for (size_t Next = 0; Next < Used.size(); ++Next) {
    const FunctionDecl *Caller = writtenFunction(Used[Next]);
    Callers.try_emplace(Caller);
    for (const Use &U : Unit.get<Uses>().in(*Used[Next]))
      if (U.function()) {
        Used.insert(U.function());
        Callees[Caller].push_back(writtenFunction(U.function()));
        Callers[writtenFunction(U.function())].push_back(Caller);
      }
  }

  FunctionSet Above, Below;
  NameSet Names;
  bool HitsAll = false;
  for (const Rejection &Error : Errors) {
    const FunctionDecl *Function =
        Error.In ? Error.In : functionAround(Error.Origin, Unit);
    if (!Function) {
      if (!std::exchange(HitsAll, true))
        Skipped.push_back({&Error, nullptr});
      continue;
    }
    const FunctionDecl *Written = writtenFunction(Function);
    const bool IsUnused = (Function->isTemplated() || !isUserCode(*Written)) &&
                          !Callers.contains(Written);
    if (IsUnused || !Above.insert(Written))
      continue;
    Skipped.push_back({&Error, Written});
    addNamesIn(*Written, Unit.getPreprocessor(), Names);
  }
  if (HitsAll)
    return;

  // Operators, constructors and conversions are called without their names.
  for (const FunctionDecl *Function : Code.functions())
    if (!Above.empty() && !enclosingFunction(*Function) &&
        (!Function->getIdentifier() ||
         Names.contains(Function->getIdentifier())))
      Below.insert(writtenFunction(Function));
  close(Above, Callers);
  close(Below, Callees);
  llvm::copy_if(Code.functions(), std::back_inserter(Independent),
                [&](const FunctionDecl *Function) {
                  return !Above.contains(writtenFunction(Function)) &&
                         !Below.contains(writtenFunction(Function));
                });
}

} // namespace clang::cutidy
