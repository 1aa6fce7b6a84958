//===- TypeGroups.cpp - Values whose type has to change together ----------===//

#include "TypeFlow.h"
#include "cutidy/Analysis/Flow/TypeGroups.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

TypeGroups::TypeGroups(Analyses &Unit) {
  TypeFlow Flow = findTypeFlow(Unit);
  llvm::DenseMap<TypeFlow::Node, TypeGroup *> ByLeader;
  auto GroupOf = [&](TypeFlow::Node N) -> TypeGroup & {
    TypeGroup *&Group = ByLeader[Flow.Classes.getOrInsertLeaderValue(N)];
    if (!Group)
      Group = &Groups.emplace_back();
    return *Group;
  };

  for (const auto &[N, Spelling] : Flow.Spellings)
    GroupOf(N).Spellings.push_back(Spelling);
  for (const auto &[N, D] : Flow.Declarations)
    GroupOf(N).Declarations.push_back(D);

  for (const auto &[N, Remark] : llvm::reverse(Flow.Obstacles))
    GroupOf(N).Pinned = Remark;
  for (const auto &[N, Remark] : llvm::reverse(Flow.Reinterpretations))
    GroupOf(N).Reinterpretation = Remark;
  for (const auto *Member : Flow.Classes)
    ByNode[Member->getData()] = &GroupOf(Member->getData());
}

std::optional<TypeGroups::Remedy> TypeGroups::remedyFor(const Fault &F) const {
  const Use *U = libraryTypeUse(F);
  const TypeGroup *Group = U && U->Site ? groupOf(*U->Site) : nullptr;
  if (!Group)
    return std::nullopt;
  return Remedy{Group, libraryTypeServedBy(*U->Target)};
}

const Use *libraryTypeUse(const Fault &F) {
  const FunctionDecl *Last = F.bottom().function();
  if (F.bottom().What == Use::Kind::Throw || (Last && Last->isNoReturn()))
    return nullptr;
  // Only what the compiler defines for the user's classes is looked through.
  for (const Use &U : llvm::concat<const Use>(ArrayRef(F.Top), F.Below)) {
    if (!U.Target || U.What == Use::Kind::Address)
      return nullptr;
    if (!isUserCode(*U.Target))
      return libraryTypeServedBy(*U.Target) ? &U : nullptr;
  }
  return nullptr;
}

} // namespace clang::cutidy
