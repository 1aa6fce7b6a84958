//===- FreshNames.cpp - Names that clash with nothing ---------------------===//

#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/SourceText.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include <map>

namespace clang::cutidy {
namespace {

/// Collects every name that is declared or used without a qualifier.
class NameCollector : public ConstDynamicRecursiveASTVisitor {
public:
  explicit NameCollector(llvm::StringSet<> &Names) : Names(Names) {}

  bool VisitNamedDecl(const NamedDecl *D) override { return add(D); }
  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    return E->hasQualifier() || add(E->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *E) override {
    return !E->isImplicitAccess() || add(E->getMemberDecl());
  }
  bool VisitOverloadExpr(const OverloadExpr *E) override {
    return E->getQualifier() || add(E->getName());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return add(Type.getDecl());
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override { return add(Type.getDecl()); }

  bool add(const NamedDecl *D) { return add(D->getDeclName()); }

private:
  bool add(DeclarationName Name) {
    if (const IdentifierInfo *Identifier = Name.getAsIdentifierInfo())
      Names.insert(Identifier->getName());
    return true;
  }

  llvm::StringSet<> &Names;
};

/// The names in each outermost function, which may have thousands of fixes.
struct UsedNames : std::map<const FunctionDecl *, llvm::StringSet<>> {
  explicit UsedNames(Analyses &) {}
};

} // namespace

FreshNames::FreshNames(const FunctionDecl &Function, Analyses &Unit)
    : PP(&Unit.getPreprocessor()) {
  // Start from the outermost function as it was written, so that every
  // instantiation picks the same names and no captured variable is hidden.
  const FunctionDecl *Outer = &Function;
  while (const auto *Enclosing = dyn_cast_if_present<FunctionDecl>(
             Outer->getParentFunctionOrMethod()))
    Outer = Enclosing;
  if (const FunctionDecl *Pattern = Outer->getTemplateInstantiationPattern())
    Outer = Pattern;
  Outer->hasBody(Outer);

  const auto [Entry, IsNew] = Unit.get<UsedNames>().try_emplace(Outer);
  Used = &Entry->second;
  if (!IsNew)
    return;
  NameCollector Collector(Entry->second);
  Collector.TraverseDecl(Outer);

  // Another build compiles the text that this one skips.
  const SourceManager &SM = PP->getSourceManager();
  const CharSourceRange Text = SM.getExpansionRange(Outer->getSourceRange());
  if (SourceText(Outer->getASTContext()).hasDirective(Text))
    for (const Token &Word : Unit.get<UserCode>()
                                 .directives(Text.getBegin())
                                 .identifiersIn(Text.getAsRange()))
      Entry->second.insert(Word.getRawIdentifier());
  // A template parameter cannot even be shadowed.
  for (const DeclContext *Scope = Outer; Scope; Scope = Scope->getParent())
    if (const TemplateParameterList *Parameters =
            cast<Decl>(Scope)->getDescribedTemplateParams())
      for (const NamedDecl *Parameter : *Parameters)
        Collector.add(Parameter);
}

bool FreshNames::isFree(StringRef Name) const {
  return !Taken.contains(Name) && !(Used && Used->contains(Name)) &&
         !PP->getIdentifierInfo(Name)->hadMacroDefinition();
}

std::string FreshNames::take(ArrayRef<StringRef> Candidates) {
  const auto *Free =
      llvm::find_if(Candidates, [&](StringRef Name) { return isFree(Name); });
  std::string Name = (Free == Candidates.end() ? Candidates[0] : *Free).str();
  for (unsigned Number = 2; !isFree(Name); ++Number)
    Name = (Candidates[0] + Twine(Number)).str();
  Taken.insert(Name);
  return Name;
}

} // namespace clang::cutidy
