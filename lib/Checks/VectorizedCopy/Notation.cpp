//===- Notation.cpp - Turning a row's code into C++ -----------------------===//

#include "Notation.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {

/// Takes the text up to the next comma or closing parenthesis of its own depth.
static StringRef consumeArgument(StringRef &Code) {
  size_t End = 0;
  for (int Depth = 0; Depth > 0 || !StringRef(",)").contains(Code[End]); ++End)
    Depth += (Code[End] == '(') - (Code[End] == ')');
  const StringRef Argument = Code.take_front(End);
  Code = Code.drop_front(End);
  return Argument;
}

std::string Notation::consumePlaceholder(StringRef &Code) {
  const StringRef Name = Code.drop_front().take_while(llvm::isAlnum);
  const StringRef Placeholder = Code.take_front(1 + Name.size());
  Code = Code.drop_front(Placeholder.size());
  if (!Code.consume_front("(")) {
    const auto [Entry, IsNew] = Texts.try_emplace(Placeholder);
    return IsNew ? Entry->second = Names.take({Name}) : Entry->second;
  }
  SmallVector<std::string> Arguments;
  while (!Code.consume_front(")")) {
    Arguments.push_back(expression(consumeArgument(Code)));
    Code.consume_front(", ");
  }
  if (const Function Meaning = Functions.lookup(Name))
    return Meaning(Arguments);
  return expression(Placeholder) + "(" + llvm::join(Arguments, ", ") + ")";
}

std::string Notation::expression(const Twine &Whole) {
  const std::string Storage = Whole.str();
  std::string Text;
  for (StringRef Code = Storage; !Code.empty();) {
    const StringRef Literal = Code.take_front(Code.find_first_of("$@"));
    Text += Literal;
    Code = Code.drop_front(Literal.size());
    if (!Code.empty())
      Text += consumePlaceholder(Code);
  }
  return Text;
}

Snippet Notation::block(ArrayRef<StringRef> Lines) {
  const auto Depth = [](StringRef Line) { return Line.find_first_not_of(' '); };
  Snippet Code;
  while (!Lines.empty()) {
    const StringRef Head = Lines.front();
    const ArrayRef<StringRef> Body = Lines.drop_front().take_while(
        [&](StringRef Line) { return Depth(Line) > Depth(Head); });
    Lines = Lines.drop_front(1 + Body.size());
    const std::string Text = expression(Head.ltrim());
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
