//===- Notation.cpp - Expands the code in the algorithm table -------------===//

#include "Notation.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {

std::string Libcudacxx::name(StringRef Name, StringRef Header) {
  return Headers.emplace_back((Namespace + "::" + Name).str(), Header).first;
}

void Libcudacxx::forgetUnusedIn(StringRef Code) {
  llvm::erase_if(
      Headers, [&](const auto &Entry) { return !Code.contains(Entry.first); });
}

static Term callOf(const Twine &Function, ArrayRef<Term> Args) {
  const auto Texts =
      llvm::map_range(Args, [](const Term &Arg) { return Arg.Text; });
  return {(Function + "(" + llvm::join(Texts, ", ") + ")").str()};
}

static bool isComparison(StringRef Symbol) {
  return Symbol.find_first_of("<=>") != StringRef::npos;
}

static Term binary(const Term &A, const std::string &Symbol, const Term &B) {
  const Binding Place =
      isComparison(Symbol) ? Binding::Comparison : Binding::Prefix;
  const bool IsArithmetic = StringRef("+-*/%").contains(Symbol);
  return {A.at(Place) + " " + Symbol + " " + B.at(Place),
          IsArithmetic ? Binding::Sum : Binding::Argument};
}

Term Notation::valueOf(StringRef Name) {
  const auto [Entry, IsNew] = Values.try_emplace(Name);
  if (IsNew)
    Entry->second.Text = Names.take({Name});
  return Entry->second;
}

Term Notation::apply(const Term &Functor, ArrayRef<Term> Args) {
  switch (Functor.Applied) {
  case Term::Style::Call:
    return callOf(Functor.at(Binding::Postfix), Args);
  case Term::Style::Invoke: {
    SmallVector<Term> All = {Functor};
    llvm::append_range(All, Args);
    return callOf(Library.name("invoke", "cuda/std/functional"), All);
  }
  case Term::Style::Identity:
    return Args.front();
  case Term::Style::Member:
    if (StringRef Pointer = Args.front().Text;
        Allowed.Pointers && Functor.Text.starts_with('.') &&
        Pointer.consume_front("*") && isValidAsciiIdentifier(Pointer))
      return {Pointer.str() + "->" + Functor.Text.substr(1)};
    return {Args.front().at(Binding::Postfix) + Functor.Text};
  case Term::Style::Operator: {
    Term Result = binary(Args[0], Functor.Text, Args[1]);
    if (Functor.Text == "==" && Allowed.BuiltinValues)
      Result.Negation = binary(Args[0], "!=", Args[1]).Text;
    return Result;
  }
  }
  llvm_unreachable("every style is handled");
}

Term Notation::move(const Term &Value) {
  if (Allowed.BuiltinValues)
    return Value;
  return callOf(Library.name("move", "cuda/std/utility"), Value);
}

Term Notation::fold(const Term &Value) {
  const Term Sum = valueOf("sum");
  const Term Op = valueOf("op");
  if (Op.Applied == Term::Style::Operator && !isComparison(Op.Text) &&
      Allowed.BuiltinValues)
    return {Sum.Text + " " + Op.Text + "= " + Value.Text};
  return {Sum.Text + " = " +
          apply(Op, {Allowed.CopiesSum ? Sum : move(Sum), Value}).Text};
}

Term Notation::swap(const Term &A, const Term &B) {
  if (!Allowed.BuiltinValues)
    return {"using " + Library.name("swap", "cuda/std/utility") + ";\n" +
            callOf("swap", {A, B}).Text};
  const std::string Saved = valueOf("tmp").Text;
  return {"auto " + Saved + " = " + A.Text + ";\n" + A.Text + " = " + B.Text +
          ";\n" + B.Text + " = " + Saved};
}

Term Notation::call(StringRef Name, ArrayRef<Term> Args) {
  if (Name == "not")
    return Args[0].Negation.empty()
               ? Term{"!" + Args[0].at(Binding::Prefix), Binding::Prefix}
               : Term{Args[0].Negation, Binding::Argument};
  if (Name == "move")
    return move(Args[0]);
  if (Name == "fold")
    return fold(Args[0]);
  if (Name == "swap")
    return swap(Args[0], Args[1]);
  if (Name != "distance" && Name != "next")
    return apply(valueOf(Name), Args);
  if (!Allowed.Pointers)
    return callOf(Library.name(Name, "cuda/std/iterator"), Args);
  if (Name == "distance")
    return {Args[1].at(Binding::Sum) + " - " + Args[0].at(Binding::Prefix),
            Binding::Sum};
  return {Args[0].at(Binding::Sum) + " + " + Args[1].at(Binding::Sum),
          Binding::Sum};
}

/// Takes the text up to the next comma or closing parenthesis of its own depth.
static StringRef consumeArgument(StringRef &Code) {
  size_t End = 0;
  for (int Depth = 0; Depth > 0 || !StringRef(",)").contains(Code[End]); ++End)
    Depth += (Code[End] == '(') - (Code[End] == ')');
  const StringRef Argument = Code.take_front(End);
  Code = Code.drop_front(End);
  return Argument;
}

Term Notation::consumePlaceholder(StringRef &Code) {
  const bool IsElement = Code.front() == '@';
  const StringRef Name = Code.drop_front().take_while(llvm::isAlnum);
  Code = Code.drop_front(1 + Name.size());
  if (IsElement)
    return Elements.at(Name);
  if (!Code.consume_front("("))
    return valueOf(Name);
  SmallVector<Term> Args;
  while (!Code.consume_front(")")) {
    Args.push_back(expression(consumeArgument(Code)));
    Code.consume_front(", ");
  }
  return call(Name, Args);
}

/// How tightly the table's own operators bind a placeholder between them.
static Binding placeBetween(StringRef Before, StringRef After) {
  if (Before.ends_with("*") || After.starts_with(" / "))
    return Binding::Prefix;
  for (StringRef Comparison : {" == ", " != ", " < "})
    if (Before.ends_with(Comparison) || After.starts_with(Comparison))
      return Binding::Comparison;
  return Binding::Argument;
}

Term Notation::expression(StringRef Code) {
  Term Result{"", Binding::Argument};
  if (!Code.contains(' '))
    Result.Fits = Code.starts_with("*") ? Binding::Prefix : Binding::Postfix;
  else if (Code.contains(" / "))
    Result.Fits = Binding::Sum;
  while (!Code.empty()) {
    const StringRef Literal = Code.take_front(Code.find_first_of("$@"));
    Result.Text += Literal;
    Code = Code.drop_front(Literal.size());
    if (Code.empty())
      break;
    Term Part = consumePlaceholder(Code);
    if (Result.Text.empty() && Code.empty())
      return Part;
    Result.Text += Part.at(placeBetween(Literal, Code));
  }
  return Result;
}

Snippet Notation::block(ArrayRef<StringRef> Lines) {
  const auto Depth = [](StringRef Line) { return Line.find_first_not_of(' '); };
  Snippet Code;
  while (!Lines.empty()) {
    const StringRef Head = Lines.front();
    const ArrayRef<StringRef> Body = Lines.drop_front().take_while(
        [&](StringRef Line) { return Depth(Line) > Depth(Head); });
    Lines = Lines.drop_front(1 + Body.size());
    const std::string Text = expression(Head.ltrim()).Text;
    if (!Body.empty())
      Code.nest(Text, block(Body));
    else
      for (StringRef Line : llvm::split(Text, '\n'))
        Code.line(Line);
  }
  return Code;
}

Snippet Notation::statements(StringRef Code) {
  SmallVector<StringRef> Lines;
  llvm::SplitString(Code, Lines, "\n");
  return block(Lines);
}

} // namespace clang::cutidy::vectorized_copy
