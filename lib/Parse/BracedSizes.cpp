//===- BracedSizes.cpp - Launches written as <<<{2, 2}, {8, 4}>>> ---------===//

#include "cutidy/Parse/RelaxedParse.h"

namespace clang::cutidy {

void acceptBracedSizes(Preprocessor &PP) {
  PP.setTokenWatcher([&PP, Last = tok::unknown,
                      Depth = std::optional<int>()](const Token &Next) mutable {
    if (Depth == 0 && Next.is(tok::l_brace) &&
        (Last == tok::lesslessless || Last == tok::comma)) {
      // This is the very token that the parser is about to get.
      PP.EnterToken(Next, /*IsReinject=*/true);
      Token &Type = const_cast<Token &>(Next);
      Type.setKind(tok::identifier);
      Type.setIdentifierInfo(PP.getIdentifierInfo("dim3"));
      ++*Depth;
    } else if (Next.is(tok::lesslessless)) {
      Depth = 0;
    } else if (Next.isOneOf(tok::greatergreatergreater, tok::semi)) {
      Depth.reset();
    } else if (Depth) {
      *Depth += Next.isOneOf(tok::l_paren, tok::l_brace) -
                Next.isOneOf(tok::r_paren, tok::r_brace);
    }
    Last = Next.getKind();
  });
}

} // namespace clang::cutidy
