//===- Names.cpp - Recognising and naming declarations --------------------===//

#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

/// The scope around \p D that has to be written to name it.
static const DeclContext *writtenScopeOf(const Decl &D) {
  const DeclContext *Scope = D.getDeclContext();
  while (Scope->isInlineNamespace() || Scope->isTransparentContext())
    Scope = Scope->getParent();
  return Scope;
}

/// Splits "a::b::c" into "a::b" and "c", and "c" into "" and "c".
static std::pair<StringRef, StringRef> splitLast(StringRef Path) {
  if (!Path.contains("::"))
    return {"", Path};
  return Path.rsplit("::");
}

bool isInNamespace(const Decl &D, StringRef Path) {
  const DeclContext *Scope = writtenScopeOf(D);
  if (Path.empty())
    return Scope->isTranslationUnit();
  return isNamed(dyn_cast<NamespaceDecl>(Scope), Path);
}

bool isNamed(const Decl *D, StringRef QualifiedName) {
  const auto *Named = dyn_cast_if_present<NamedDecl>(D);
  const auto [Path, Name] = splitLast(QualifiedName);
  return Named && Named->getIdentifier() && Named->getName() == Name &&
         isInNamespace(*Named, Path);
}

StringRef outermostNamespace(const Decl &D) {
  StringRef Name;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

bool isInHostStandardLibrary(const Decl &D) {
  const StringRef Namespace = outermostNamespace(D);
  return Namespace == "std" || Namespace == "__gnu_cxx";
}

std::string quotedName(const NamedDecl &D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D);
      Method && Method->getParent()->isLambda())
    return "a lambda";

  std::string Name = D.getNameAsString();
  const NamedDecl *Inner = &D;
  // A constructor is named by its class.
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D)) {
    Inner = Constructor->getParent();
    Name = Inner->getNameAsString();
  }
  for (const DeclContext *Scope = writtenScopeOf(*Inner);
       isa<NamespaceDecl, TagDecl>(Scope);
       Scope = writtenScopeOf(*cast<Decl>(Scope)))
    if (const IdentifierInfo *Part = cast<NamedDecl>(Scope)->getIdentifier())
      Name = (Part->getName() + "::" + Name).str();
  return "'" + Name + "'";
}

bool isUserCode(const Decl &D) {
  // The compiler declares a builtin where it is first called.
  if (const auto *Builtin = dyn_cast<FunctionDecl>(&D);
      Builtin && Builtin->isImplicit() && Builtin->getBuiltinID())
    return false;
  const Decl *Written = &D;
  // An explicit instantiation is placed where the user asked for it.
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    Written = &patternOf(*Function);
  else if (const auto *Record = dyn_cast<CXXRecordDecl>(&D))
    if (const CXXRecordDecl *Pattern =
            Record->getTemplateInstantiationPattern())
      Written = Pattern;
  const SourceManager &SM = D.getASTContext().getSourceManager();
  const SourceLocation Loc = Written->getLocation();
  return Loc.isValid() && !SM.isInSystemHeader(Loc) &&
         !SM.isWrittenInBuiltinFile(SM.getExpansionLoc(Loc));
}

StringRef nameOf(const Decl *D) {
  const auto *Named = dyn_cast_if_present<NamedDecl>(D);
  return Named && Named->getIdentifier() ? Named->getName() : "";
}

bool isListed(StringRef Name, StringRef List) {
  // Every declaration is held against long lists, so only the words that start
  // with the right letter are read.
  for (size_t At = 0;
       !Name.empty() && (At = List.find(Name.front(), At)) != StringRef::npos;
       ++At) {
    if (At && List[At - 1] != ' ')
      continue;
    StringRef Word = List.substr(At).split(' ').first;
    if (Word.consume_back("*") ? Name.starts_with(Word) : Name == Word)
      return true;
  }
  return false;
}

const FunctionDecl &definitionOf(const FunctionDecl &Function) {
  const FunctionDecl *Definition = Function.getDefinition();
  return Definition ? *Definition : *Function.getCanonicalDecl();
}

const FunctionDecl &patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern ? *Pattern : Function;
}

const FunctionDecl *enclosingFunction(const FunctionDecl &Function) {
  return dyn_cast_if_present<FunctionDecl>(
      Function.getParentFunctionOrMethod());
}

const VarDecl *variableOf(const Expr *E) {
  const auto *Name = dyn_cast_if_present<DeclRefExpr>(
      E ? E->IgnoreUnlessSpelledInSource()->IgnoreParenImpCasts() : nullptr);
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

const CXXRecordDecl *classOf(QualType Type) {
  return Type.isNull() ? nullptr
                       : Type.getNonReferenceType()->getAsCXXRecordDecl();
}

bool isTemplateParameter(QualType Type) {
  return Type->getAs<SubstTemplateTypeParmType>();
}

TypeLoc coreOf(TypeLoc Written) {
  while (Written.getAs<QualifiedTypeLoc>() || Written.getAs<ParenTypeLoc>() ||
         Written.getAs<ReferenceTypeLoc>() ||
         Written.getAs<AttributedTypeLoc>())
    Written = Written.getNextTypeLoc();
  return Written;
}

const FunctionDecl *outermostFunction(const Decl &D) {
  const auto *Outer =
      dyn_cast_if_present<FunctionDecl>(D.getParentFunctionOrMethod());
  return Outer ? outermostFunction(*Outer) : dyn_cast<FunctionDecl>(&D);
}

StringRef wordFor(const NamedDecl &D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  return nameOf(Method && !D.getIdentifier() ? Method->getParent() : &D);
}

bool hasExplicitInstance(const FunctionDecl &Function) {
  const FunctionTemplateDecl *Template = Function.getPrimaryTemplate();
  return Template &&
         llvm::any_of(Template->specializations(),
                      [](const FunctionDecl *Each) {
                        return Each->getTemplateSpecializationKind() >
                               TSK_ImplicitInstantiation;
                      });
}

const IdentifierInfo *findIdentifier(StringRef Name,
                                     const IdentifierTable &Table) {
  if (const auto Known = Table.find(Name); Known != Table.end())
    return Known->second;
  IdentifierInfoLookup *Precompiled = Table.getExternalIdentifierLookup();
  return Precompiled ? Precompiled->get(Name) : nullptr;
}

} // namespace clang::cutidy
