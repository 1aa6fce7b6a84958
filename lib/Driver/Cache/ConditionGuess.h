//===- ConditionGuess.h - Conditionals without a preprocessor -------------===//

#ifndef CUTIDY_LIB_DRIVER_CACHE_CONDITIONGUESS_H
#define CUTIDY_LIB_DRIVER_CACHE_CONDITIONGUESS_H

#include "clang/Basic/LLVM.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/StringMap.h"
#include <climits>
#include <optional>

namespace clang::cutidy {

/// Follows the conditionals in the user's text. It lacks the macros of system
/// headers, and a wrong guess costs only time.
class ConditionGuess {
public:
  /// \p Definition is as after `#define` or `-D`.
  void define(StringRef Definition);
  void undefine(StringRef Name) { Macros.erase(Name); }

  /// Takes note of \p D, which is in \p Text, if it is a conditional.
  void follow(const dependency_directives_scan::Directive &D, StringRef Text);
  /// Whether the text at this point is surely compiled.
  bool isLive() const;

private:
  using Value = std::optional<int64_t>;
  struct Branch {
    /// Nothing where it is not known.
    Value IsTaken, WasTaken;
  };
  using Tokens = ArrayRef<dependency_directives_scan::Token>;

  Value operand(Tokens &Rest, StringRef Text) const;
  Value expression(Tokens &Rest, StringRef Text, unsigned MinLevel) const;

  /// As a rule, a toolkit is as recent as the code asks.
  llvm::StringMap<Value> Macros = {
      {"__cplusplus", {}}, {"__GNUC__", {}}, {"CUDART_VERSION", INT_MAX}};
  SmallVector<Branch> Branches;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_CACHE_CONDITIONGUESS_H
