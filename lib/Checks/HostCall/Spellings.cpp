//===- Spellings.cpp - Code that stands for several uses at once ----------===//

#include "Spellings.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::host_call {

Spellings::Spellings(Analyses &Unit)
    : SM(Unit.getASTContext().getSourceManager()) {
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions()) {
    const bool IsInstance = Function->getTemplateInstantiationPattern();
    const CallExpr *Call = nullptr;
    forEachStmt(*Function, [&](const Stmt &S) {
      if (isa<CallExpr>(S))
        Call = cast<CallExpr>(&S);
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      if (!Name || !isa<FunctionDecl>(Name->getDecl()) ||
          !(IsInstance || Name->getLocation().isMacroID()))
        return;
      const bool IsCalled =
          Call && Call->getCallee()->IgnoreParenImpCasts() == Name;
      Mentions[SM.getSpellingLoc(Name->getLocation())].push_back(
          {Name, IsCalled ? Call : nullptr});
    });
  }
}

ArrayRef<Mention> Spellings::sharing(const DeclRefExpr &Name) const {
  const auto It = Mentions.find(SM.getSpellingLoc(Name.getLocation()));
  if (It == Mentions.end())
    return {};
  return It->second;
}

CharSourceRange spelledRange(Fix &F, SourceRange Tokens) {
  // A macro that is exactly these tokens keeps its name at the place of use.
  std::optional<CharSourceRange> Range = F.source().fileRange(Tokens);
  if (!Range)
    Range = F.source().macroBodyRange(Tokens);
  if (!Range)
    F.refuse(Tokens.getBegin(), "macros put this code together from several "
                                "places; expand them here");
  return Range.value_or(CharSourceRange());
}

void surround(Fix &F, SourceRange Tokens, const Twine &Before,
              const Twine &After) {
  const CharSourceRange Range = spelledRange(F, Tokens);
  if (F.isRefused())
    return;
  F.replace(CharSourceRange::getCharRange(Range.getBegin(), Range.getBegin()),
            Before);
  F.replace(CharSourceRange::getCharRange(Range.getEnd(), Range.getEnd()),
            After);
}

} // namespace clang::cutidy::host_call
