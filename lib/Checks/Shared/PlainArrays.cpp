//===- PlainArrays.cpp - Members that need no library ---------------------===//

#include "PlainArrays.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

std::optional<Fix> switchToPlainArrays(const TypeGroup &Group, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  Fix F(Unit.getASTContext(), "use a plain array, which every compiler has",
        {Precondition::Uses});
  for (const NamedDecl *D : Group.Declarations) {
    const auto *Field = dyn_cast<FieldDecl>(D);
    const auto Written = Field ? Field->getTypeSourceInfo()
                                     ->getTypeLoc()
                                     .getAs<TemplateSpecializationTypeLoc>()
                               : TemplateSpecializationTypeLoc();
    if (!Written || !mayBePlainCxx(D->getLocation(), Unit) ||
        !isNamed(Written.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                 "std::array") ||
        !llvm::all_of(Code.referencesTo(*Field),
                      [&](Occurrence Name) { return isIndexed(Name, Code); }))
      return std::nullopt;

    const QualType Element = Written.getArgLoc(0).getArgument().getAsType();
    const Expr *Length = Written.getArgLoc(1).getSourceExpression();
    if (Element->isPointerType() || Element->isArrayType() ||
        libraryTypeOf(Element) ||
        (!Length->isValueDependent() &&
         constantValue(*Length, Unit.getASTContext()) == 0))
      return std::nullopt;
    F.replace(Written.getSourceRange(),
              F.text(Written.getArgLoc(0).getSourceRange()));
    F.insertAfter(Field->getLocation(),
                  "[" + F.text(Length->getSourceRange()) + "]");
  }
  for (const NamedDecl *D : Group.Declarations)
    needAllUses(F, *D, Unit, Aspect::Whole);

  // Any other spelling is a value that would have to stay a `std::array`.
  if (F.isRefused() ||
      !llvm::all_of(Group.Spellings, [](const TypeGroup::Spelling &S) {
        return isa<FieldDecl>(S.Owner);
      }))
    return std::nullopt;
  F.shown(Precondition::Uses);
  return F;
}

} // namespace clang::cutidy
