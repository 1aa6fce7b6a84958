//===- Containers.cpp - The containers of the libraries -------------------===//

#include "cutidy/Platform/Containers.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy {

ContainerKind containerKindOf(const Decl *D) {
  static constexpr std::pair<StringRef, ContainerKind> Containers[] = {
      {"std::array", ContainerKind::Array},
      {"cuda::std::array", ContainerKind::Array},
      {"cuda::std::inplace_vector", ContainerKind::InplaceVector},
      {"std::initializer_list", ContainerKind::InitializerList},
      {"std::span", ContainerKind::Span},
      {"cuda::std::span", ContainerKind::Span},
      {"std::vector", ContainerKind::Vector},
      {"std::valarray", ContainerKind::Valarray},
      {"thrust::device_vector", ContainerKind::ThrustVector},
      {"thrust::host_vector", ContainerKind::ThrustVector},
      {"thrust::universal_vector", ContainerKind::ThrustVector},
      {"thrust::detail::vector_base", ContainerKind::ThrustVector},
  };
  const StringRef Name = nameOf(D);
  for (const auto &[Class, Kind] : Containers)
    if (Class.ends_with(Name) && isNamed(D, Class))
      return Kind;
  return ContainerKind::None;
}

std::optional<uint64_t> arrayLengthOf(QualType Type) {
  if (const auto *Array =
          dyn_cast_if_present<ConstantArrayType>(Type->getAsArrayTypeUnsafe()))
    return Array->getZExtSize();
  const auto *Class =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(classOf(Type));
  if (containerKindOf(Class) != ContainerKind::Array)
    return std::nullopt;
  return Class->getTemplateArgs()[1].getAsIntegral().getZExtValue();
}

static bool isLibraryClass(const Decl *D, StringRef InStd, StringRef InThrust) {
  return (isListed(nameOf(D), InStd) && isInHostStandardLibrary(*D)) ||
         (isListed(nameOf(D), InThrust) && outermostNamespace(*D) == "thrust");
}

bool isProxy(QualType T) {
  return isLibraryClass(T->getAsCXXRecordDecl(), "_Bit_reference",
                        "device_reference reference");
}

bool isContainerMachinery(const CXXRecordDecl *Class) {
  return isHostContainer(Class) ||
         isLibraryClass(
             Class,
             "__normal_iterator reverse_iterator allocator _Bit_* _Expr "
             "__wrap_iter",
             "device_reference reference device_ptr pointer normal_iterator "
             "iterator_facade device_allocator reverse_iterator");
}

bool isContainerMachinery(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return isContainerMachinery(Method->getParent());
  return Function.isOverloadedOperator() && !isUserCode(Function) &&
         llvm::any_of(Function.parameters(), [](const ParmVarDecl *P) {
           return isContainerMachinery(classOf(P->getType()));
         });
}

bool isSmartPointer(const CXXRecordDecl *Class) {
  return isLibraryClass(
      Class, "unique_ptr shared_ptr __shared_ptr __shared_ptr_access", "");
}

bool holdsData(const CXXRecordDecl *Class) {
  if (!Class || !(Class = Class->getDefinition()))
    return false;
  return llvm::any_of(Class->decls(),
                      [](const Decl *Member) {
                        return isListed(nameOf(Member), "data data_* begin");
                      }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return holdsData(Base.getType()->getAsCXXRecordDecl());
         });
}

QualType typeMadeBy(const FunctionDecl &Function) {
  const TemplateArgumentList *Arguments =
      Function.getTemplateSpecializationArgs();
  return Arguments && isLibraryClass(&Function, "make_unique* make_shared*", "")
             ? Arguments->get(0).getAsType()
             : QualType();
}

const CXXConstructorDecl *constructorCalledBy(const FunctionDecl &Factory) {
  const CXXRecordDecl *Class = typeMadeBy(Factory)->getAsCXXRecordDecl();
  if (!Class || !isUserCode(*Class))
    return nullptr;
  const auto Takes = [](const ParmVarDecl *Own, const ParmVarDecl *Given) {
    const QualType From = Given->getType().getNonReferenceType();
    return (Own->getType()->isArithmeticType() && From->isArithmeticType()) ||
           ASTContext::hasSameUnqualifiedType(
               Own->getType().getNonReferenceType(), From);
  };
  SmallVector<const CXXConstructorDecl *> Fitting;
  llvm::copy_if(Class->ctors(), std::back_inserter(Fitting),
                [&](const CXXConstructorDecl *Each) {
                  return !Each->isCopyOrMoveConstructor() &&
                         llvm::equal(Each->parameters(), Factory.parameters(),
                                     Takes);
                });
  return Fitting.size() == 1 ? Fitting.front() : nullptr;
}

bool isThrustHandle(const CXXRecordDecl *Class) {
  return isLibraryClass(Class, "",
                        "device_ptr pointer device_reference reference");
}

bool isIterator(QualType Type) {
  return nameOf(classOf(Type)).ends_with("iterator");
}

QualType elementOf(QualType Type) {
  const auto *Class =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(classOf(Type));
  if (Class && !isUserCode(*Class) &&
      Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type) {
    const QualType First = Class->getTemplateArgs()[0].getAsType();
    if (isIterator(Type))
      return elementOf(First);
    if (isListed(nameOf(Class),
                 "vector array deque list basic_string initializer_list"))
      return First;
  }
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return Type->isPointerType() ? Type->getPointeeType() : Type;
}

} // namespace clang::cutidy
