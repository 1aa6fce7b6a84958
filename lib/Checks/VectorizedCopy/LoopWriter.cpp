//===- LoopWriter.cpp - Lays out the loop of one algorithm ----------------===//

#include "LoopWriter.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {
namespace {

class LoopWriter {
public:
  LoopWriter(const LoopRequest &Request, FreshNames &Names, Libcudacxx &Library)
      : Request(Request), Row(*Request.Row), Names(Names), LoopNames(Names),
        Code(Request.Allowed, LoopNames, Library), Way(chooseShape()) {}

  Loop write() &&;

private:
  enum class Shape {
    /// `for (auto &element : container)`
    RangeFor,
    /// `for (int i = 0; i < n; ++i)`
    Indexed,
    /// `for (auto it = first; it != last; ++it)`
    Iterated,
  };

  const Input *input(StringRef Name) const;
  bool isResult(StringRef Name) const;
  bool movesWithLoop(const Input &In) const;
  bool isBound(StringRef End) const;
  Shape chooseShape() const;
  bool isNeeded(const Input &In) const;
  bool fitsInLoopHead(const Input &In) const;

  void declare(StringRef Name, StringRef Type, const Term &Value);
  void prepare(const Input &In);
  Term elementAt(const Input &In, StringRef Index);
  void declareState();
  void addRangeFor();
  void addIndexed();
  void addIterated();
  std::string withEarlyExit(std::string Condition);

  const LoopRequest &Request;
  const Algorithm &Row;
  FreshNames &Names;
  /// Names that end with the loop, and that the next loop may use again.
  FreshNames LoopNames;
  Notation Code;
  Shape Way;
  Loop Result;
};

} // namespace

const Input *LoopWriter::input(StringRef Name) const {
  const auto *Found = llvm::find_if(
      Request.Inputs, [&](const Input &In) { return In.Name == Name; });
  return Found == Request.Inputs.end() ? nullptr : Found;
}

bool LoopWriter::isResult(StringRef Name) const {
  return llvm::is_contained(Request.Results, ("$" + Name).str());
}

bool LoopWriter::movesWithLoop(const Input &In) const {
  return Row.mentions(("@" + In.Name).str());
}

/// Whether the loop stops at \p End, and the row has no other use for it.
bool LoopWriter::isBound(StringRef End) const {
  return input(End) && !Row.mentions(("$" + End).str());
}

LoopWriter::Shape LoopWriter::chooseShape() const {
  const auto Moving = llvm::make_filter_range(
      Request.Inputs, [&](const Input &In) { return movesWithLoop(In); });
  if (Row.Over == Walk::Custom || !Request.Allowed.Pointers || input("last2") ||
      llvm::any_of(Moving, [&](const Input &In) { return isResult(In.Name); }))
    return Shape::Iterated;
  if (Request.Container && Row.Over == Walk::All && Row.While.empty() &&
      llvm::hasSingleElement(Moving))
    return Shape::RangeFor;
  return input("n") && !Row.Step.empty() ? Shape::Indexed : Shape::Iterated;
}

bool LoopWriter::isNeeded(const Input &In) const {
  if (In.Name == "first")
    return Way != Shape::RangeFor;
  if (In.Name == "last")
    return Way == Shape::Iterated;
  if (In.Name == "n")
    return Way == Shape::Indexed || !input("last");
  return true;
}

/// Whether the variable for \p In can be declared by the `for` itself.
bool LoopWriter::fitsInLoopHead(const Input &In) const {
  if (In.Name != "first" || !input("last") || isResult(In.Name) ||
      Row.Step.empty())
    return false;
  if (In.How != Input::Use::Once)
    return In.How == Input::Use::Freely;
  return !Row.State.contains("first") &&
         llvm::count_if(Request.Inputs, [&](const Input &Other) {
           return Other.How == Input::Use::Once && isNeeded(Other);
         }) == 1;
}

void LoopWriter::declare(StringRef Name, StringRef Type, const Term &Value) {
  std::string Variable = Request.ResultName;
  if (!Variable.empty() && isResult(Name)) {
    Result.DeclaresResult = true;
    if (!Request.ResultType.empty())
      Type = Request.ResultType;
  } else if (Name == "out") {
    Variable = Names.take({"dst", "out", "target"});
  } else if (Name == "first" && Way == Shape::Iterated) {
    Variable = Names.take({"it", "pos", "first"});
  } else {
    Variable = Names.take({Name == "op2" ? "product" : Name});
  }
  Result.Code.line(Type + Variable + " = " + Value.Text + ";");
  Result.Declares = true;
  Code.bind(Name, {Variable, Binding::Postfix, Value.Applied});
}

void LoopWriter::prepare(const Input &In) {
  Code.bind(In.Name, In.Value);
  const bool Moves = movesWithLoop(In) && Way == Shape::Iterated;
  if (In.How == Input::Use::AsVariable || (Moves && fitsInLoopHead(In)))
    return;
  // `(p + a)[i]` reads badly, and `p[a + i]` could overflow.
  const bool NeedsName = movesWithLoop(In) && In.Array.empty() &&
                         In.Value.Fits != Binding::Postfix;
  if (Moves || NeedsName || In.IsChanged || In.How == Input::Use::Once)
    declare(In.Name, In.Type, In.Value);
}

Term LoopWriter::elementAt(const Input &In, StringRef Index) {
  return {(In.Array.empty() ? Code.valueOf(In.Name).Text : In.Array) + "[" +
          Index.str() + "]"};
}

void LoopWriter::declareState() {
  if (Row.State.empty())
    return;
  const auto [Declarator, Value] = Row.State.split(" = ");
  const auto [Type, Name] = Declarator.split('$');
  const Term First = Code.valueOf("first");
  Code.bindElement(
      "first", Way == Shape::Indexed
                   ? elementAt(*input("first"), "0")
                   : Term{"*" + First.at(Binding::Prefix), Binding::Prefix});
  declare(Name, Type, Code.expression(Value));
}

std::string LoopWriter::withEarlyExit(std::string Condition) {
  if (!Row.While.empty())
    Condition += " && " + Code.expression(Row.While).Text;
  return Condition;
}

void LoopWriter::addRangeFor() {
  const std::string Element = LoopNames.take({"element", "item"});
  Code.bindElement("first", {Element});
  Result.Code.nest("for (auto &" + Element + " : " + Request.Container->Text +
                       ")",
                   Code.statements(Row.Step));
}

void LoopWriter::addIndexed() {
  const std::string I = LoopNames.take({"i", "j", "k"});
  for (const Input &In : Request.Inputs) {
    if (!movesWithLoop(In))
      continue;
    const std::string Base = Code.valueOf(In.Name).Text;
    Code.bindElement(In.Name, elementAt(In, I));
    Code.bind(In.Name, {Base + " + " + I, Binding::Sum});
  }
  const Term N = Code.valueOf("n");
  const std::string Type = Request.IndexType.empty()
                               ? "decltype(+" + N.at(Binding::Postfix) + ")"
                               : Request.IndexType;
  Result.Code.nest("for (" + Type + " " + I +
                       (Row.Over == Walk::Rest ? " = 1; " : " = 0; ") +
                       withEarlyExit(I + " < " + N.at(Binding::Comparison)) +
                       "; ++" + I + ")",
                   Code.statements(Row.Step));
}

void LoopWriter::addIterated() {
  const Term Start = Code.valueOf("first");
  std::string Init;
  if (fitsInLoopHead(*input("first"))) {
    const std::string It = LoopNames.take({"it", "pos"});
    Init = "auto " + It + " = " + Start.Text;
    Code.bind("first", {It});
  }
  SmallVector<std::string> Steps;
  for (const Input &In : Request.Inputs) {
    if (!movesWithLoop(In))
      continue;
    const std::string It = Code.valueOf(In.Name).Text;
    Code.bindElement(In.Name, {"*" + It, Binding::Prefix});
    Steps.push_back("++" + It);
  }

  std::string Condition;
  if (input("last")) {
    Condition = Code.expression("$first != $last").Text;
    if (isBound("last2"))
      Condition += Code.expression(" && $first2 != $last2").Text;
  } else {
    const Term N = Code.valueOf("n");
    const std::string Left = LoopNames.take({"left"});
    Init = "auto " + Left + " = " +
           (Request.IndexType.empty() ? "+" + N.at(Binding::Postfix) : N.Text);
    Condition = Left + " > 0";
    Steps.insert(Steps.begin(), "--" + Left);
  }
  Condition = withEarlyExit(Condition);

  const std::string Step = llvm::join(Steps, ", ");
  if (Row.Over == Walk::Rest) {
    const std::string Head = Init.empty()
                                 ? "while (++" + Condition + ")"
                                 : "for (" + Init + "; ++" + Condition + ";)";
    Result.Code.nest("if (" + Start.at(Binding::Comparison) + " != " +
                         Code.valueOf("last").at(Binding::Comparison) + ")",
                     Snippet().nest(Head, Code.statements(Row.Step)));
  } else if (Row.Step.empty()) {
    Result.Code.nest("while (" + Condition + ")", Snippet(Step + ";"));
  } else {
    Result.Code.nest("for (" + Init + "; " + Condition + "; " + Step + ")",
                     Code.statements(Row.Step));
  }
}

Loop LoopWriter::write() && {
  for (const Input &In : Request.Inputs)
    if (isNeeded(In))
      prepare(In);
  declareState();
  LoopNames = Names;
  if (Row.Over == Walk::Custom)
    Result.Code.append(Code.statements(Row.Step));
  else if (Way == Shape::RangeFor)
    addRangeFor();
  else if (Way == Shape::Indexed)
    addIndexed();
  else
    addIterated();
  for (StringRef Part : Request.Results)
    Result.Results.push_back(Code.expression(Part));
  return std::move(Result);
}

Loop writeLoop(const LoopRequest &Request, FreshNames &Names,
               Libcudacxx &Library) {
  return LoopWriter(Request, Names, Library).write();
}

} // namespace clang::cutidy::vectorized_copy
