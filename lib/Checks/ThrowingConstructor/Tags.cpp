//===- Tags.cpp - The type that selects an unchecked constructor ----------===//
//
// Calls write `Tag{}`. A constant of the tag's type would read better, but
// device code may not refer to a host variable of class type.
//
//===----------------------------------------------------------------------===//

#include "Tags.h"
#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "cutidy/Edit/Declarations.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy::throwing_constructor {

Tags::Tags(Analyses &Unit, StringRef PreferredName)
    : Unit(Unit), PreferredName(PreferredName) {
  for (const Decl *D : Unit.get<UserCode>().topLevelDecls())
    collect(*D);
  llvm::stable_sort(Known, [&](const CXXRecordDecl *A, const CXXRecordDecl *B) {
    return (A->getName() == PreferredName) > (B->getName() == PreferredName);
  });
}

void Tags::collect(const Decl &D) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    if (Class->isThisDeclarationADefinition() && isTag(Class))
      Known.push_back(Class);
  if (const auto *Using = dyn_cast<UsingDirectiveDecl>(&D))
    HasUsingDirective |= isUserCode(*Using->getNominatedNamespace());
  if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
    for (const Decl *Inner : cast<DeclContext>(D).decls())
      collect(*Inner);
}

bool Tags::isTag(const CXXRecordDecl *Class) const {
  if (!Class || !Class->getIdentifier() || !Class->hasDefinition() ||
      !Class->isEmpty() || !Class->hasTrivialDefaultConstructor() ||
      isa<ClassTemplateSpecializationDecl>(Class) ||
      Class->getAccess() == AS_private || Class->getAccess() == AS_protected)
    return false;
  // A policy class may have such a name too, but it has members.
  if (!llvm::all_of(Class->getDefinition()->decls(), [](const Decl *Member) {
        return Member->isImplicit() ||
               isa<CXXConstructorDecl, AccessSpecDecl>(Member);
      }))
    return false;
  return Class->getName().starts_with(PreferredName);
}

static const CXXRecordDecl *
firstParameterClass(const CXXConstructorDecl &Constructor) {
  return Constructor.param_empty()
             ? nullptr
             : classOf(Constructor.getParamDecl(0)->getType());
}

bool Tags::isUnchecked(const CXXConstructorDecl &Constructor) const {
  return isTag(firstParameterClass(Constructor));
}

const CXXConstructorDecl *
Tags::uncheckedTwin(const CXXConstructorDecl &Constructor) const {
  auto IsSame = [&](const ParmVarDecl *A, const ParmVarDecl *B) {
    return Unit.getASTContext().hasSameUnqualifiedType(A->getType(),
                                                       B->getType());
  };
  for (const Decl *Member : Constructor.getParent()->decls()) {
    const auto *Twin =
        dyn_cast_if_present<CXXConstructorDecl>(Member->getAsFunction());
    if (Twin && isUnchecked(*Twin) && isMarkedForDevice(*Twin) &&
        llvm::equal(Twin->parameters().drop_front(), Constructor.parameters(),
                    IsSame))
      return Twin;
  }
  return nullptr;
}

/// A library's tag belongs in its namespace, where all its classes can use it.
static const DeclContext &homeFor(const Decl &Class) {
  const DeclContext *Outermost = Class.getDeclContext();
  while (Outermost->getParent() && Outermost->getParent()->getParent())
    Outermost = Outermost->getParent();
  const auto *Namespace = dyn_cast<NamespaceDecl>(Outermost);
  if (Namespace && !Namespace->isAnonymousNamespace())
    return *Namespace;
  return *Class.getTranslationUnitDecl();
}

Tags::Tag Tags::choose(const CXXConstructorDecl &Constructor) const {
  auto Reuse = [](const CXXRecordDecl *Class) {
    return Tag{Class->getDeclContext()->getRedeclContext(),
               Class->getNameAsString(), Class};
  };
  if (const CXXConstructorDecl *Twin = uncheckedTwin(Constructor))
    return Reuse(firstParameterClass(*Twin));
  for (const CXXRecordDecl *Class : Known)
    if ((!Class->isCXXClassMember() ||
         Class->getDeclContext()->Encloses(&Constructor)) &&
        isAlwaysVisible(*Class, Constructor.getLocation(), Unit))
      return Reuse(Class);

  const DeclContext &Home = homeFor(*Constructor.getParent());
  ASTContext &Context = Unit.getASTContext();
  for (unsigned Number = 0;; ++Number) {
    const std::string Name = PreferredName + (Number ? "Tag" : "") +
                             (Number > 1 ? std::to_string(Number) : "");
    if (!findIdentifier(Name, Context.Idents) ||
        isDeclaredUnderGuard(Name, Home, Unit))
      return {&Home, Name};
  }
}

std::string Tags::spell(Fix &F, const CXXConstructorDecl &Constructor,
                        const FunctionDecl &User) {
  auto Entry = Chosen.find(&Constructor);
  if (Entry == Chosen.end()) {
    const Tag New = choose(Constructor);
    Fix Declaration(Unit.getASTContext());
    if (!New.Declared) {
      Snippet Code("// Selects a constructor that does not throw, for device "
                   "code.");
      // Explicit, so that a bare `{}` never selects it.
      Code.open("struct " + New.Name)
          .line("explicit " + New.Name + "() = default;")
          .close(";");
      declareOnce(Declaration, New.Name, Code, *New.Scope,
                  Constructor.getLocation(), Unit);
    }
    Entry = Chosen.try_emplace(&Constructor, New, Declaration).first;
  }
  const auto &[T, Declaration] = Entry->second;
  F.append(Declaration);

  if (T.Scope->isTranslationUnit())
    return (HasUsingDirective || !homeFor(User).isTranslationUnit() ? "::"
                                                                    : "") +
           T.Name;
  if (T.Scope->Encloses(&User))
    return T.Name;
  if (T.Scope->isDependentContext())
    F.refuse(T.Declared->getLocation(),
             "the tag is a member of a template; pass it by hand");
  PrintingPolicy Policy = Unit.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  if (T.Declared)
    T.Declared->printQualifiedName(OS, Policy);
  else
    OS << cast<NamespaceDecl>(T.Scope)->getName() << "::" << T.Name;
  return Name;
}

} // namespace clang::cutidy::throwing_constructor
