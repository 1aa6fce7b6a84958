//===- Puns.cpp - Memory that is read as another type ---------------------===//

#include "Puns.h"
#include "cutidy/Analysis/Flow/PointerSources.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Expr.h"

namespace clang::cutidy {

static const Type *targetOf(const Expr &Pointer) {
  return Pointer.getType().getCanonicalType()->getPointeeOrArrayElementType();
}

void Puns::addOverlaid(QualType Type) {
  const clang::Type *Core = Type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (const RecordDecl *Class = Core->getAsRecordDecl();
      Class && Overlaid.insert(Core).second)
    for (const FieldDecl *Field : Class->fields())
      addOverlaid(Field->getType());
}

Puns::Puns(Analyses &Unit) {
  bool CopiesUntyped = false;
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions()) {
    forEach<CallExpr>(*Function, [&](const CallExpr &Call) {
      if (!isListed(nameOf(calleeOf(Call)), "memcpy memmove cudaMemcpy*") ||
          Call.getNumArgs() <= 2)
        return;
      const Type *To = targetOf(*Call.getArg(0)->IgnoreParenCasts()),
                 *From = targetOf(*Call.getArg(1)->IgnoreParenCasts());
      if (To != From)
        for (const Type *Each : {To, From})
          addOverlaid({Each, 0});
      CopiesUntyped |= To->isVoidType() && From->isVoidType();
    });
    forEach<MemberExpr>(*Function, [&](const MemberExpr &Member) {
      if (const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
          Field && Field->getParent()->isUnion())
        addOverlaid(Field->getType());
    });
    forEach<CastExpr>(*Function, [&](const CastExpr &Cast) {
      if (Cast.getCastKind() != CK_BitCast)
        return;
      const Type *To = targetOf(Cast), *From = targetOf(*Cast.getSubExpr());
      Erased.insert(From);
      // `(void **)&p` goes from one pointer to another.
      const bool IsMade = To->isRecordType()
                              ? isUserCode(*To->getAsRecordDecl())
                              : !From->isPointerType();
      if (IsMade && holdsPointer({To, 0}) &&
          !allocatesOnHost(calleeOf(*Cast.getSubExpr()->IgnoreParenCasts())))
        Made.insert(To);
    });
  }
  // Such a copy may make any of them from another.
  for (const Type *Each : Erased)
    if (CopiesUntyped && Each->isRecordType() && holdsPointer({Each, 0}))
      Made.insert(Each);
}

bool Puns::mayRenameMembersOf(const RecordDecl &Class) const {
  const Type *Own =
      Class.getASTContext().getCanonicalTagType(&Class).getTypePtr();
  return Overlaid.contains(Own) ||
         (Erased.contains(Own) && Made.size() > Made.count(Own));
}

} // namespace clang::cutidy
