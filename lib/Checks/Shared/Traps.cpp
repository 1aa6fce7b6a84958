//===- Traps.cpp - Where each throw is best mended ------------------------===//

#include "Traps.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

namespace clang::cutidy {

Traps::Traps(Analyses &Unit)
    : Unit(Unit), SM(Unit.getASTContext().getSourceManager()),
      Throws(Unit.get<Exceptions>()), User(Unit.get<UserCode>()) {
  for (const FunctionDecl *Function : Throws.compiledForDevice())
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (hasHostArguments(U, *Function))
        CalledWithHostArguments.insert(&definitionOf(*U.function()));
}

/// Whether \p Call hands a throwing helper something like a `std::string`.
bool Traps::hasHostArguments(const Use &Call,
                             const FunctionDecl &Function) const {
  if (Call.What != Use::Kind::Call || !Throws.mayThrow(Call) ||
      !isa_and_present<CallExpr>(Call.Site))
    return false;
  return llvm::any_of(
      Unit.get<DeviceCode>().faultsIn(Function), [&](const Fault &F) {
        const auto *Method = dyn_cast_if_present<CXXMethodDecl>(F.Top.Target);
        const FunctionDecl *Callee = F.Top.function();
        // Other host calls are for other checks to mend.
        const bool BuildsObject =
            Callee && !Callee->isConstexpr() && !isUserCode(*Callee) &&
            (Method || Callee->getReturnType()->isRecordType());
        const bool BuildsString = Callee && !Throws.mayThrow(*Callee) &&
                                  (isa<CXXDestructorDecl>(Callee) ||
                                   Callee->getReturnType().isDestructedType());
        return F.Top.Site != Call.Site &&
               (BuildsObject || BuildsString ||
                Throws.alwaysThrows(*Call.function())) &&
               isWithin(F.Top.Loc, Call.Site->getSourceRange(), SM);
      });
}

/// Whether one edit to \p Helper, which always throws, can serve all its calls.
bool Traps::isMendedInside(const FunctionDecl &Helper) {
  if (!isUserCode(Helper) || !Helper.getBody() || Helper.isVariadic())
    return false;
  if (isMarkedForDevice(Helper))
    return true;
  ArrayRef<Failure> Failures = Throws.failuresIn(Helper);
  return !CalledWithHostArguments.contains(&Helper) &&
         llvm::all_of(Unit.get<DeviceCode>().faultsIn(Helper),
                      [&](const Fault &F) {
                        return llvm::any_of(Failures, [&](const Failure &In) {
                          return isWithin(F.Top.Loc, In.range(), SM);
                        });
                      });
}

ArrayRef<Traps::Site> Traps::sitesIn(const FunctionDecl &Function) {
  if (auto Known = Sites.find(&Function); Known != Sites.end())
    return Known->second;
  ArrayRef<Failure> Failures = Throws.failuresIn(Function);
  std::vector<Site> Found;
  for (const Use &U : Unit.get<Uses>().in(Function)) {
    if (!Throws.mayThrow(U))
      continue;
    const auto *Fails = llvm::find_if(Failures, [&](const Failure &F) {
      return F.Site == U.Site || isWithin(U.Loc, F.range(), SM);
    });
    const bool HostArguments = hasHostArguments(U, Function);
    if (Fails == Failures.end()) {
      if (HostArguments)
        Found.push_back({cast<Expr>(U.Site), U.Site->getSourceRange(), false});
    } else if (Fails->Site == U.Site &&
               (!U.function() || HostArguments || !Fails->Message.empty() ||
                !isMendedInside(definitionOf(*U.function())))) {
      Found.push_back({Fails->Site, Fails->range(), true});
    }
  }
  return Sites[&Function] = std::move(Found);
}

SmallVector<const FunctionDecl *>
Traps::withHelpers(const FunctionDecl &Function) {
  const auto Follow = [&](const FunctionDecl &In, const Use &U) {
    return Throws.mayThrow(U) && llvm::none_of(sitesIn(In), [&](const Site &S) {
             return isWithin(U.Loc, S.Range, SM);
           });
  };
  return Unit.get<CallGraph>().callees(&Function, Follow).takeVector();
}

bool Traps::isOtherwisePortable(const FunctionDecl &Function) {
  return llvm::all_of(
      Unit.get<DeviceCode>().faultsIn(Function), [&](const Fault &F) {
        return Throws.mayThrow(F.Top) ||
               llvm::any_of(sitesIn(Function), [&](const Site &S) {
                 return isWithin(F.Top.Loc, S.Range, SM);
               });
      });
}

} // namespace clang::cutidy
