//===- Coverage.cpp - The faults that go away with a throw ----------------===//

#include "Coverage.h"

namespace clang::cutidy {

bool Coverage::isDropped(const FunctionDecl &Function,
                         SourceLocation Loc) const {
  const auto *Entry = Dropped.find(&Function);
  return Entry != Dropped.end() &&
         llvm::any_of(Entry->second, [&](SourceRange Range) {
           return isWithin(Loc, Range, Unit.getASTContext().getSourceManager());
         });
}

/// Whether \p U is a call to a throwing helper that an earlier check dropped.
bool Coverage::isClaimedCall(const FunctionDecl &Function, const Use &U) const {
  return Unit.get<Exceptions>().mayThrow(U) &&
         llvm::any_of(Unit.get<DeviceCode>().faultsIn(Function),
                      [&](const Fault &F) {
                        return F.Top.Site == U.Site && Unit.isClaimed(F);
                      });
}

Coverage::FunctionSet Coverage::reachedFromDropped() const {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  FunctionSet Reached;
  auto Follow = [&](const Use &U) {
    if (const FunctionDecl *Callee = U.function())
      if (Device.contains(*Callee) && !isMarkedForDevice(*Callee))
        Reached.insert(&definitionOf(*Callee));
  };
  for (const FunctionDecl *Function : llvm::make_first_range(Dropped))
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (isDropped(*Function, U.Loc))
        Follow(U);
  for (size_t I = 0; I != Reached.size(); ++I)
    llvm::for_each(Unit.get<Uses>().in(*Reached[I]), Follow);
  return Reached;
}

llvm::DenseSet<const FunctionDecl *> Coverage::claim() {
  if (Dropped.empty())
    return {};
  const DeviceCode &Device = Unit.get<DeviceCode>();
  const FunctionSet Suspects = reachedFromDropped();
  llvm::DenseSet<const FunctionDecl *> Unreached(llvm::from_range, Suspects);

  SmallVector<const FunctionDecl *> Pending;
  for (const FunctionDecl *Function : Device.functions())
    if (!Unreached.contains(Function))
      Pending.push_back(Function);
  while (!Pending.empty()) {
    const FunctionDecl &Function = *Pending.pop_back_val();
    for (const Use &U : Unit.get<Uses>().in(Function)) {
      const FunctionDecl *Callee =
          U.function() ? &definitionOf(*U.function()) : nullptr;
      if (Callee && Unreached.contains(Callee) && !isDropped(Function, U.Loc) &&
          !isClaimedCall(Function, U)) {
        Unreached.erase(Callee);
        Pending.push_back(Callee);
      }
    }
  }

  for (const Fault &F : Device.faults())
    if (Unreached.contains(F.In) || isDropped(*F.In, F.Top.Loc))
      Unit.claim(F);
  return Unreached;
}

} // namespace clang::cutidy
