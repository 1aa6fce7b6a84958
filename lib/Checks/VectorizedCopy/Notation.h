//===- Notation.h - Turning a row's code into C++ -------------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_NOTATION_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_NOTATION_H

#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Snippet.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy::vectorized_copy {

/// Expands the notation of Algorithms.h.
class Notation {
public:
  using Function = std::function<std::string(ArrayRef<std::string>)>;

  /// A `$name` without a meaning is a variable, and is named from \p Names.
  explicit Notation(FreshNames Names) : Names(std::move(Names)) {}

  /// Gives \p Placeholder, such as "$value" or "@out", its text.
  void bind(const Twine &Placeholder, std::string Text) {
    Texts[Placeholder.str()] = std::move(Text);
  }
  /// Says what `$Name(...)` means, if that is not a call of `$Name`.
  void define(StringRef Name, Function Meaning) {
    Functions[Name] = std::move(Meaning);
  }

  std::string expression(const Twine &Code);
  Snippet statements(StringRef Code);

private:
  Snippet block(ArrayRef<StringRef> Lines);
  std::string consumePlaceholder(StringRef &Code);

  FreshNames Names;
  llvm::StringMap<std::string> Texts;
  llvm::StringMap<Function> Functions;
};

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_NOTATION_H
