//===- Library.cpp - Standard types that libcu++ also has -----------------===//

#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy {

static constexpr LibraryType Types[] = {
    {"array", "cuda/std/array", true, " to_array "},
    {"bitset", "cuda/std/bitset", false, " "},
    {"complex", "cuda/std/complex", false,
     " real imag abs arg norm conj proj polar exp log log10 pow sqrt sin cos"
     " tan asin acos atan sinh cosh tanh asinh acosh atanh "},
    {"optional", "cuda/std/optional", true, " make_optional nullopt in_place "},
    {"pair", "cuda/std/utility", true, " make_pair piecewise_construct "},
    {"span", "cuda/std/span", true, " as_bytes as_writable_bytes "},
    {"tuple", "cuda/std/tuple", false,
     " make_tuple tie forward_as_tuple tuple_cat ignore apply"
     " make_from_tuple "},
    {"variant", "cuda/std/variant", false, " holds_alternative get_if visit "},
};

/// Companions of several types, which each of them declares for itself.
static constexpr llvm::StringLiteral Overloaded = " get swap ";
static constexpr llvm::StringLiteral RangeAccess =
    " begin end cbegin cend rbegin rend crbegin crend size ssize data empty ";

static bool isListed(const NamedDecl &D, StringRef List) {
  return D.getIdentifier() && isInNamespace(D, "std") &&
         List.contains((" " + D.getName() + " ").str());
}

const LibraryType *libraryTypeOf(const NamedDecl *D) {
  if (!D || !D->getIdentifier() || !isa<CXXRecordDecl, ClassTemplateDecl>(D))
    return nullptr;
  for (const LibraryType &Type : Types)
    if (D->getName() == Type.Name && isInNamespace(*D, "std"))
      return &Type;
  return nullptr;
}

const LibraryType *libraryTypeOf(QualType T) {
  T = T.getNonReferenceType().getCanonicalType();
  if (const auto *Dependent = dyn_cast<TemplateSpecializationType>(T))
    return libraryTypeOf(Dependent->getTemplateName().getAsTemplateDecl());
  return libraryTypeOf(T->getAsCXXRecordDecl());
}

const LibraryType *companionOwner(const NamedDecl &D) {
  for (const LibraryType &Type : Types)
    if (isListed(D, Type.Companions))
      return &Type;
  return nullptr;
}

StringRef companionHeader(const NamedDecl &D, const LibraryType &Type) {
  if (const LibraryType *Owner = companionOwner(D))
    return Owner->Header;
  if (isListed(D, Overloaded))
    return Type.Header;
  return isListed(D, RangeAccess) ? "cuda/std/iterator" : "";
}

const LibraryType *libraryTypeServedBy(const ValueDecl &D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D))
    return libraryTypeOf(Method->getParent());
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function)
    return companionOwner(D);

  const LibraryType *Type = nullptr;
  for (const ParmVarDecl *Parameter : Function->parameters())
    if (!Type)
      Type = libraryTypeOf(Parameter->getType());
  if (!Type)
    Type = libraryTypeOf(Function->getReturnType());
  if (!Type)
    return nullptr;
  const bool HasTwin = Function->isOverloadedOperator()
                           ? isInNamespace(D, "std")
                           : !companionHeader(D, *Type).empty();
  return HasTwin ? Type : nullptr;
}

} // namespace clang::cutidy
