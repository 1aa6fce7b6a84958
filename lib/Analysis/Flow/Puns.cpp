//===- Puns.cpp - Memory that is read as another type ---------------------===//

#include "Puns.h"
#include "cutidy/Analysis/Flow/PointerSources.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

static const Type *targetOf(const Expr &Pointer) {
  return Pointer.getType().getCanonicalType()->getPointeeOrArrayElementType();
}

Puns::Puns(Analyses &Unit) {
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions()) {
    forEach<CallExpr>(*Function, [&](const CallExpr &Call) {
      if (!isListed(nameOf(calleeOf(Call)), "memcpy memmove cudaMemcpy*") ||
          Call.getNumArgs() <= 2)
        return;
      const Type *To = targetOf(*Call.getArg(0)->IgnoreParenCasts()),
                 *From = targetOf(*Call.getArg(1)->IgnoreParenCasts());
      if (To != From)
        Copied.insert_range(ArrayRef{To, From});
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
}

bool Puns::mayRenameMembersOf(const RecordDecl &Class) const {
  const Type *Own =
      Class.getASTContext().getCanonicalTagType(&Class).getTypePtr();
  return Copied.contains(Own) ||
         (Erased.contains(Own) && Made.size() > Made.count(Own));
}

} // namespace clang::cutidy
