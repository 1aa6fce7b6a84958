//===- MacroTests.h - Each way to ask if a macro is defined ---------------===//

#ifndef CUTIDY_LIB_DRIVER_MACROTESTS_H
#define CUTIDY_LIB_DRIVER_MACROTESTS_H

#include "clang/Lex/PPCallbacks.h"

namespace clang::cutidy {

/// Calls `test` for `defined` and for each directive that does the same.
class MacroTests : public PPCallbacks {
protected:
  virtual void test(const Token &Name, const MacroDefinition &Macro) = 0;

private:
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) final {
    test(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) final {
    test(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) final {
    test(Name, Macro);
  }
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Macro) final {
    test(Name, Macro);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Macro) final {
    test(Name, Macro);
  }
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_MACROTESTS_H
