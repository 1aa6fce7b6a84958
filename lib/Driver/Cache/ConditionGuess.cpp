//===- ConditionGuess.cpp - Conditionals without a preprocessor -----------===//

#include "ConditionGuess.h"
#include "HeaderFlags.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cutidy {

namespace scan = dependency_directives_scan;

static std::optional<int64_t> numberIn(StringRef Text) {
  int64_t Number;
  return Text.trim().rtrim("uUlL").getAsInteger(0, Number)
             ? std::nullopt
             : std::optional(Number);
}

static std::optional<int64_t> negated(std::optional<int64_t> A) {
  return A ? std::optional<int64_t>(!*A) : A;
}

static std::optional<int64_t>
combine(tok::TokenKind Op, std::optional<int64_t> A, std::optional<int64_t> B) {
  if (Op == tok::pipepipe)
    return negated(combine(tok::ampamp, negated(A), negated(B)));
  if (Op == tok::ampamp && (A == 0 || B == 0))
    return 0;
  if (!A || !B)
    return std::nullopt;
  switch (Op) {
  case tok::ampamp:
    return 1;
  case tok::equalequal:
    return A == B;
  case tok::exclaimequal:
    return A != B;
  case tok::less:
    return A < B;
  case tok::lessequal:
    return A <= B;
  case tok::greater:
    return A > B;
  case tok::greaterequal:
    return A >= B;
  default:
    return std::nullopt;
  }
}

void ConditionGuess::define(StringRef Definition) {
  const StringRef Name = macroDefinedBy(Definition);
  // The passes for all targets share the guess.
  Macros[Name] = Name == "__CUDA_ARCH__"
                     ? std::nullopt
                     : numberIn(Definition.substr(Name.size()).ltrim('='));
}

ConditionGuess::Value ConditionGuess::operand(Tokens &Rest,
                                              StringRef Text) const {
  const auto Take = [&] {
    const StringRef Word =
        Rest.empty() ? "" : Text.substr(Rest[0].Offset, Rest[0].Length);
    Rest = Rest.drop_front(!Rest.empty());
    return Word;
  };
  const StringRef Word = Take();
  if (Word == "!")
    return negated(operand(Rest, Text));
  if (Word == "(") {
    const Value Inner = expression(Rest, Text, prec::LogicalOr);
    return Take() == ")" ? Inner : std::nullopt;
  }
  if (Word != "defined")
    return Macros.contains(Word) ? Macros.at(Word) : numberIn(Word);
  const StringRef First = Take();
  const bool IsDefined = Macros.contains(First == "(" ? Take() : First);
  if (First == "(")
    Take();
  return IsDefined;
}

ConditionGuess::Value ConditionGuess::expression(Tokens &Rest, StringRef Text,
                                                 unsigned MinLevel) const {
  Value Left = operand(Rest, Text);
  while (!Rest.empty()) {
    const tok::TokenKind Op = Rest.front().Kind;
    const unsigned Level = getBinOpPrecedence(
        Op, /*GreaterThanIsOperator=*/true, /*CPlusPlus11=*/true);
    if (Level < MinLevel)
      break;
    Rest = Rest.drop_front();
    Left = combine(Op, Left, expression(Rest, Text, Level + 1));
  }
  return Left;
}

void ConditionGuess::follow(const scan::Directive &D, StringRef Text) {
  // So long a condition is not worth the stack that it could take.
  constexpr size_t MaxTokens = 256;
  if (llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                         D.Kind))
    Branches.push_back({0, 0});
  if (Branches.empty() || D.Tokens.size() < 3)
    return;

  // The tokens are '#', the directive's name, its operands and the end of line.
  Tokens Rest = D.Tokens.drop_front(2).drop_back();
  const auto IsDefined = [&] {
    return !Rest.empty() &&
           Macros.contains(Text.substr(Rest[0].Offset, Rest[0].Length));
  };
  Value Holds;
  switch (D.Kind) {
  case scan::pp_if:
  case scan::pp_elif:
    Holds =
        expression(Rest = Rest.take_front(MaxTokens), Text, prec::LogicalOr);
    if (!Rest.empty() || D.Tokens.size() > MaxTokens)
      Holds.reset();
    break;
  case scan::pp_ifdef:
  case scan::pp_elifdef:
    Holds = IsDefined();
    break;
  case scan::pp_ifndef:
  case scan::pp_elifndef:
    Holds = !IsDefined();
    break;
  case scan::pp_else:
    Holds = 1;
    break;
  case scan::pp_endif:
    return Branches.pop_back();
  default:
    return;
  }
  const Value Earlier = Branches.back().WasTaken;
  Branches.back() = {combine(tok::ampamp, negated(Earlier), Holds),
                     combine(tok::pipepipe, Earlier, Holds)};
}

bool ConditionGuess::isLive() const {
  return llvm::all_of(Branches, [](const Branch &B) { return B.IsTaken == 1; });
}

} // namespace clang::cutidy
