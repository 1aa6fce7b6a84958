//===- Coverage.cpp - The faults that go away with a throw ----------------===//

#include "Coverage.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/SmallVectorExtras.h"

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

llvm::DenseSet<const FunctionDecl *> Coverage::claim() {
  if (Dropped.empty())
    return {};
  const DeviceCode &Device = Unit.get<DeviceCode>();
  const CallGraph &Calls = Unit.get<CallGraph>();
  llvm::DenseSet<const FunctionDecl *> Unreached;
  const auto IsHostHelper = [&](const FunctionDecl &, const Use &U) {
    return Device.contains(*U.function()) && !isMarkedForDevice(*U.function());
  };
  SmallVector<const FunctionDecl *> Suspects;
  for (const FunctionDecl *Function : llvm::make_first_range(Dropped))
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (U.function() && isDropped(*Function, U.Loc) &&
          IsHostHelper(*Function, U))
        Suspects.push_back(&definitionOf(*U.function()));
  Unreached.insert_range(Calls.callees(Suspects, IsHostHelper));
  Calls.callees(llvm::filter_to_vector(Device.functions(),
                                       [&](const FunctionDecl *Function) {
                                         return !Unreached.contains(Function);
                                       }),
                [&](const FunctionDecl &Caller, const Use &U) {
                  return !isDropped(Caller, U.Loc) &&
                         !isClaimedCall(Caller, U) &&
                         Unreached.erase(&definitionOf(*U.function()));
                });
  for (const Fault &F : Device.faults())
    if (Unreached.contains(F.In) || isDropped(*F.In, F.Top.Loc))
      Unit.claim(F);
  return Unreached;
}

} // namespace clang::cutidy
