//===- Constructions.cpp - Where the device builds objects ----------------===//

#include "Constructions.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::throwing_constructor {

const CXXConstructorDecl *writtenForm(const CXXConstructorDecl &Constructor) {
  const FunctionDecl *Pattern = Constructor.getTemplateInstantiationPattern();
  return cast<CXXConstructorDecl>(Pattern ? Pattern : &Constructor)
      ->getCanonicalDecl();
}

const CXXCtorInitializer *ConstructorCall::initializer() const {
  const auto *Outer = dyn_cast<CXXConstructorDecl>(In);
  if (!Outer)
    return nullptr;
  const CXXCtorInitializer *Found = nullptr;
  for (const CXXCtorInitializer *Init : Outer->inits())
    forEachStmt(Init->getInit(), [&](const Stmt &S) {
      if (&S == E)
        Found = Init;
    });
  return Found;
}

static bool hasUserText(const FunctionDecl &Function) {
  return isUserCode(Function) && !Function.isDefaulted() &&
         !(isa<CXXConstructorDecl>(Function) && Function.isImplicit());
}

static const CXXConstructorDecl *userConstructor(const Use &U) {
  if (!isa_and_present<CXXConstructorDecl>(U.Target) ||
      !hasUserText(*U.function()))
    return nullptr;
  return cast<CXXConstructorDecl>(&definitionOf(*U.function()));
}

Constructions::Constructions(Analyses &Unit) {
  const Exceptions &Throws = Unit.get<Exceptions>();
  Uses &AllUses = Unit.get<Uses>();
  llvm::DenseSet<const FunctionDecl *> Seen;
  for (const FunctionDecl *In : Throws.compiledForDevice()) {
    // A library's own kernel may be the caller.
    const DeviceCode::Entry From = Unit.get<DeviceCode>().entryOf(*In);
    if (isa<CXXConstructorDecl>(In) && From.Caller &&
        !Throws.isCompiledForDevice(*From.Caller))
      add({cast<CXXConstructorDecl>(In), From.Caller, From.Loc});

    for (const Use &Top : AllUses.in(*In)) {
      if (const CXXConstructorDecl *Constructor = userConstructor(Top)) {
        const auto *E = dyn_cast<CXXConstructExpr>(Top.Site);
        add({Constructor, In, Top.Loc,
             E && E->getLocation() == Top.Loc ? E : nullptr, Top.NeverRuns});
      }
      const auto Enters = [&](const Use &U) {
        return U.function() && !hasUserText(*U.function()) &&
               Seen.insert(U.function()).second;
      };
      if (Enters(Top))
        Unit.get<CallGraph>().callees(Top.function(), [&](const FunctionDecl &,
                                                          const Use &Below) {
          if (const CXXConstructorDecl *Constructor = userConstructor(Below))
            add({Constructor, In, Top.Loc});
          return Enters(Below);
        });
    }
  }
}

void Constructions::add(const ConstructorCall &C) {
  ByCallee[writtenForm(*C.Constructor)].push_back(C);
  if (const auto *Outer = dyn_cast<CXXConstructorDecl>(&ownerOf(*C.In)))
    ByCaller[writtenForm(*Outer)].push_back(C);
}

ArrayRef<ConstructorCall>
Constructions::of(const CXXConstructorDecl *Written) const {
  auto Found = ByCallee.find(Written);
  return Found == ByCallee.end() ? ArrayRef<ConstructorCall>() : Found->second;
}

ArrayRef<ConstructorCall>
Constructions::in(const CXXConstructorDecl *Written) const {
  auto Found = ByCaller.find(Written);
  return Found == ByCaller.end() ? ArrayRef<ConstructorCall>() : Found->second;
}

} // namespace clang::cutidy::throwing_constructor
