//===- Exposure.cpp - What other files of the program may use -------------===//

#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/UserCode.h"

namespace clang::cutidy {

Exposure::Exposure(Analyses &Unit)
    : SM(Unit.getASTContext().getSourceManager()),
      HasMain(llvm::any_of(Unit.get<UserCode>().functions(),
                           std::mem_fn(&FunctionDecl::isMain))) {}

Exposure::Users Exposure::of(const NamedDecl &D) const {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const bool HasOneDefinition = Function && hasOneDefinition(*Function);
  // A header with such a definition can be part of one file of a program only.
  const FileID Home =
      HasOneDefinition && Function->isDefined(Function)
          ? SM.getFileID(SM.getExpansionLoc(Function->getLocation()))
          : FileID();
  for (const Decl *Declaration : D.redecls())
    if (const SourceLocation Loc =
            SM.getExpansionLoc(Declaration->getLocation());
        isSharedText(Loc) && SM.getFileID(Loc) != Home)
      return Users::Includers;
  return HasOneDefinition || (isa<VarDecl>(D) && D.isExternallyVisible())
             ? Users::Linkers
             : Users::ThisFile;
}

bool Exposure::isExported(const NamedDecl &D) const {
  return D.isExternallyVisible() &&
         of(D) >= (HasMain ? Users::Includers : Users::Linkers);
}

} // namespace clang::cutidy
