//===- TypeTests.cpp - Code that asks for a container's type --------------===//

#include "TypeTests.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy::array_literal {

namespace {
class TypeTestFinder : public ConstDynamicRecursiveASTVisitor {
public:
  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Given) override {
    return (Given.getArgument().getKind() != TemplateArgument::Type ||
            !Given.getTypeSourceInfo() ||
            accepts(Given.getTypeSourceInfo()->getTypeLoc())) &&
           ConstDynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(Given);
  }

  /// This answers alike for an iterator and for a pointer.
  bool
  TraverseTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc Written,
                                        bool Qualified) override {
    return isNamed(Written.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                   "std::iterator_traits") ||
           ConstDynamicRecursiveASTVisitor::
               TraverseTemplateSpecializationTypeLoc(Written, Qualified);
  }

  bool VisitTypeTraitExpr(const TypeTraitExpr *Trait) override {
    return llvm::all_of(Trait->getArgs(), [&](const TypeSourceInfo *Operand) {
      return accepts(Operand->getTypeLoc());
    });
  }

  bool
  VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *Size) override {
    return !Size->isArgumentType() ||
           accepts(Size->getArgumentTypeInfo()->getTypeLoc());
  }

  std::optional<Obstacle> Found;

private:
  bool accepts(TypeLoc Written) {
    const QualType Type = Written.getType().getNonReferenceType();
    if (isContainerMachinery(classOf(Type)) &&
        (Written.getType()->getAs<SubstTemplateTypeParmType>() ||
         Type->getAs<SubstTemplateTypeParmType>() ||
         Written.getType()->getAs<DecltypeType>()))
      Found = {Written.getBeginLoc(),
               "this asks about the container's type, and may get another "
               "answer for an array; use a 'cuda::std::array', and see that "
               "this handles it"};
    return !Found;
  }
};
/// The first test in each function, which may have many containers.
struct KnownTests
    : llvm::DenseMap<const FunctionDecl *, std::optional<Obstacle>> {
  explicit KnownTests(Analyses &) {}
};
} // namespace

std::optional<Obstacle> findTypeTest(const ContainerGroup &Group,
                                     Analyses &Unit) {
  llvm::SetVector<const FunctionDecl *> Functions = Group.Functions;
  for (const VarDecl *Holder : Group.Holders)
    if (const FunctionDecl *In = outermostFunction(*Holder))
      Functions.insert(In);
  for (const FunctionDecl *Function : Functions) {
    const auto [Known, IsNew] = Unit.get<KnownTests>().try_emplace(Function);
    if (TypeTestFinder Finder; IsNew && !Finder.TraverseDecl(Function))
      Known->second = Finder.Found;
    if (Known->second)
      return Known->second;
  }
  return std::nullopt;
}

} // namespace clang::cutidy::array_literal
