//===- OtherParses.cpp - What a parse shares with the others --------------===//

#include "cutidy/Analysis/Index/OtherParses.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

Symbol instanceOf(const NamedDecl &D) {
  SmallString<128> USR;
  index::generateUSRForDecl(&D, USR);
  return llvm::xxh3_64bits(USR.str());
}

/// The declaration that the text of \p D is written for.
static const NamedDecl &writtenAs(const NamedDecl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    const FunctionDecl *Pattern =
        Function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
    return Pattern ? *Pattern : D;
  }
  const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  if (const CXXRecordDecl *Pattern =
          Class ? Class->getTemplateInstantiationPattern() : nullptr)
    if (const auto Found = Pattern->lookup(D.getDeclName());
        Found.isSingleResult())
      return *Found.front();
  return D;
}

Symbol symbolOf(const NamedDecl &D, Aspect What) {
  return instanceOf(writtenAs(D)) + llvm::to_underlying(What);
}

} // namespace clang::cutidy
