//===- CheckPages.cpp - The manual pages of the checks --------------------===//

#include "cutidy/Driver/CheckPages.h"
#include "cutidy/Checks/CudaModule.h"

namespace clang::cutidy {

std::vector<CheckPage> checkPages() {
  const llvm::StringMap<StringRef> Texts = {
#include "cutidy/Driver/CheckPages.inc"
  };
  std::vector<CheckPage> Pages;
  for (StringRef Name : checkNames())
    Pages.push_back({Name, Texts.lookup(Name)});
  return Pages;
}

} // namespace clang::cutidy
