//===- PragmaMacros.cpp - Macros that expand to a #pragma -----------------===//

#include "PragmaMacros.h"

namespace clang::cutidy {
namespace {

class PragmaMacroDropper : public PPCallbacks {
public:
  explicit PragmaMacroDropper(Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    const MacroInfo &Written = *Macro->getMacroInfo();
    const ArrayRef<Token> Body = Written.tokens();
    if (Written.isFunctionLike() || Body.size() < 2 ||
        Body[0].isNot(tok::hash) || Body[1].isNot(tok::identifier) ||
        !Body[1].getIdentifierInfo()->isStr("pragma"))
      return;
    MacroInfo *Empty = PP.AllocateMacroInfo(Written.getDefinitionLoc());
    Empty->setDefinitionEndLoc(Written.getDefinitionEndLoc());
    PP.appendDefMacroDirective(Name.getIdentifierInfo(), Empty);
  }

private:
  Preprocessor &PP;
};

} // namespace

void dropPragmaMacros(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<PragmaMacroDropper>(PP));
}

} // namespace clang::cutidy
