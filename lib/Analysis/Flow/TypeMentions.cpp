//===- TypeMentions.cpp - The library types a type is built from ----------===//

#include "TypeMentions.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy {

TypeMentions::List TypeMentions::in(QualType T) {
  if (T.isNull())
    return {};
  const Type *Canonical = T.getCanonicalType().getTypePtr();
  if (auto [Known, IsNew] = Cache.try_emplace(Canonical); !IsNew)
    return Known->second;
  List Found;
  collect(*Canonical, Found);
  return Cache[Canonical] = Found;
}

TypeMentions::List TypeMentions::inTemplateArguments(const Decl &D) {
  List Found;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      collect(Arguments->asArray(), Found);
  for (const Decl *Outer = &D; isa<CXXRecordDecl>(Outer) || Outer == &D;
       Outer = cast<Decl>(Outer->getDeclContext()))
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Outer))
      collect(Class->getTemplateArgs().asArray(), Found);
  return Found;
}

void TypeMentions::collect(const Type &Canonical, List &Found) {
  if (libraryTypeOf(QualType(&Canonical, 0)) && !Canonical.isReferenceType())
    Found.push_back(&Canonical);

  if (QualType Pointee = Canonical.getPointeeType(); !Pointee.isNull()) {
    add(Pointee, Found);
  } else if (const auto *Array = dyn_cast<ArrayType>(&Canonical)) {
    add(Array->getElementType(), Found);
  } else if (const auto *Signature = dyn_cast<FunctionProtoType>(&Canonical)) {
    add(Signature->getReturnType(), Found);
    for (QualType Parameter : Signature->param_types())
      add(Parameter, Found);
  } else if (const auto *Dependent =
                 dyn_cast<TemplateSpecializationType>(&Canonical)) {
    collect(Dependent->template_arguments(), Found);
  } else if (const auto *Class = Canonical.getAsCXXRecordDecl()) {
    // The pair in the allocator of a map is the map's choice, not the user's.
    if (!isNamed(Class, "std::allocator"))
      for (const Type *Mention : inTemplateArguments(*Class))
        add(QualType(Mention, 0), Found);
  }
}

void TypeMentions::collect(ArrayRef<TemplateArgument> Arguments, List &Found) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      add(Argument.getAsType(), Found);
    else if (Argument.getKind() == TemplateArgument::Pack)
      collect(Argument.pack_elements(), Found);
  }
}

void TypeMentions::add(QualType T, List &Found) {
  for (const Type *Mention : in(T))
    if (!llvm::is_contained(Found, Mention))
      Found.push_back(Mention);
}

} // namespace clang::cutidy
