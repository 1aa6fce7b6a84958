//===- CudaCheck.cpp - The base of every check ----------------------------===//

#include "cutidy/Tidy/CudaCheck.h"
#include "cutidy/Tidy/CheckGroup.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace clang::cutidy {

CudaCheck::CudaCheck(const CheckSetup &Setup)
    : ClangTidyCheck(Setup.Name, Setup.Context), Setup(Setup) {}

void CudaCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                    Preprocessor *) {
  Group = Setup.Groups->join(*Setup.Context, *PP);
  Group->add(*this, Setup);
}

void CudaCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void CudaCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Group->run(*Result.Context);
}

} // namespace clang::cutidy
