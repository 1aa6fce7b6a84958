//===- DeviceLibrary.cpp - Writing the names of libcu++ -------------------===//

#include "cutidy/Edit/DeviceLibrary.h"
#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy {

/// Whether \p D is or holds a scope named `cuda`, other than the global one.
static bool hidesCuda(const Decl *D) {
  if (!isa<NamespaceDecl, NamespaceAliasDecl, TagDecl>(D))
    return false;
  const IdentifierInfo *Name = cast<NamedDecl>(D)->getIdentifier();
  if (Name && Name->isStr("cuda"))
    return !D->getDeclContext()->isTranslationUnit();
  const auto *Namespace = dyn_cast<NamespaceDecl>(D);
  return Namespace && llvm::any_of(Namespace->decls(), hidesCuda);
}

DeviceLibrary::DeviceLibrary(Analyses &Unit)
    : IsHidden(llvm::any_of(Unit.get<UserCode>().topLevelDecls(), hidesCuda)) {}

std::string DeviceLibrary::qualify(StringRef Name) const {
  return ((IsHidden ? "::cuda::std::" : "cuda::std::") + Name).str();
}

} // namespace clang::cutidy
