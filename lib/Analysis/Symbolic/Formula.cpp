//===- Formula.cpp - Terms that outlive their parse -----------------------===//

#include "cutidy/Analysis/Symbolic/Formula.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <cmath>

namespace clang::cutidy {

using Kind = Term::Kind;

/// The parameter that \p T is, or is a member of, as unseen callers pass it.
static const ParmVarDecl *inputOf(const Term &T) {
  const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(T.Decl);
  return Parameter && T.What == Kind::Named && !T.Site &&
                 T.Operands[0]->isSymbol() && T.Type.isInteger() &&
                 Exposure::hasOneDefinition(
                     *cast<FunctionDecl>(Parameter->getDeclContext()))
             ? Parameter
             : nullptr;
}

const FunctionDecl *functionBehind(const Term &Value) {
  const FunctionDecl *Function = nullptr;
  bool HasOther = false;
  forEachTerm(&Value, [&](const Term &T) {
    if (const ParmVarDecl *Parameter = inputOf(T)) {
      Function = cast<FunctionDecl>(Parameter->getDeclContext());
      return false;
    }
    HasOther |= T.isSymbol() && T.From != Source::Build && !T.isConstant();
    return !T.isConstant();
  });
  return HasOther || !Function || Function->isMain() ? nullptr : Function;
}

namespace {

class FormulaWriter {
public:
  explicit FormulaWriter(Formula &Result) : Result(Result) {}

  unsigned add(const Term *T) {
    constexpr unsigned MaxNodes = 256;
    const ParmVarDecl *Parameter;
    // A setting has the value that this build gives it.
    while (
        !(Parameter = inputOf(*T)) &&
        (T->What == Kind::Named || (T->isSymbol() && T->From == Source::Build)))
      T = T->Operands[0];
    if (const auto Known = Indices.find(T); Known != Indices.end())
      return Known->second;

    Formula::Node New = {Kind::Unknown, T->Op, T->Type, 0};
    if (Parameter) {
      const auto &Function = *cast<FunctionDecl>(Parameter->getDeclContext());
      Result.Function = symbolOf(Function);
      Result.FunctionName = wordFor(Function);
      New.Input = (Twine(Parameter->getFunctionScopeIndex()) +
                   (T->Name.empty() ? "" : ".") + T->Name)
                      .str();
    } else if (T->isConstant()) {
      New.What = Kind::Number;
      New.Value = T->Plain->Value;
    } else if ((T->What == Kind::Operation || T->What == Kind::Select) &&
               Result.Nodes.size() < MaxNodes) {
      New.What = T->What;
      for (const Term *Operand : T->Operands)
        if (Operand)
          New.Operands.push_back(add(Operand));
    }
    Result.Nodes.push_back(std::move(New));
    return Indices[T] = Result.Nodes.size() - 1;
  }

private:
  Formula &Result;
  llvm::DenseMap<const Term *, unsigned> Indices;
};

} // namespace

Formula Formula::of(const std::map<std::string, const Term *> &Values,
                    const Path *Conditions) {
  constexpr unsigned MaxConditions = 32;
  Formula Result;
  FormulaWriter Writer(Result);
  llvm::SmallPtrSet<const Term *, 8> Symbols;
  for (const auto &[Name, Value] : Values) {
    Result.Results[Name] = Writer.add(Value);
    Symbols.insert_range(symbolsOf(Value));
  }
  // Most conditions test for errors, and say nothing of the values.
  for (unsigned Left = MaxConditions; Conditions && Left;
       Conditions = Conditions->Before, --Left) {
    bool Matters = false;
    forEachTerm(Conditions->Condition, [&](const Term &T) {
      Matters |= Symbols.contains(&T) || (Result.Function && inputOf(T));
      return !Matters;
    });
    if (Matters)
      Result.Conditions.insert(Result.Conditions.begin(),
                               Writer.add(Conditions->Condition));
  }
  return Result;
}

const std::vector<InputRanges> &
Formula::evaluate(const InputRanges &Inputs) const {
  const auto [Known, IsNew] = Evaluated->try_emplace(Inputs);
  if (IsNew)
    Known->second = compute(Inputs);
  return Known->second;
}

std::vector<InputRanges> Formula::compute(const InputRanges &Inputs) const {
  Terms T;
  Scenario Given;
  std::vector<const Term *> Made;
  for (const Node &N : Nodes) {
    const auto Operand = [&](size_t I) {
      return I < N.Operands.size() ? Made[N.Operands[I]] : nullptr;
    };
    Made.push_back(N.What == Kind::Number ? T.number(N.Value)
                   : N.What == Kind::Operation
                       ? T.operation(N.Op, N.Type, Operand(0), Operand(1))
                   : N.What == Kind::Select
                       ? T.select(Operand(0), Operand(1), Operand(2))
                       : T.unknown(Source::Other, N.Type));
    if (const auto Range = Inputs.find(N.Input);
        Range != Inputs.end() && !Given.narrow(Made.back(), Range->second))
      return {};
  }
  if (!llvm::all_of(Conditions,
                    [&](unsigned I) { return Given.assume(Made[I], true); }))
    return {};

  std::vector<InputRanges> Cases;
  for (const Scenario &Case : Given.split(llvm::map_to_vector(
           Results, [&](const auto &Each) { return Made[Each.second]; }))) {
    InputRanges &Ranges = Cases.emplace_back();
    for (const auto &[Name, Index] : Results)
      Ranges[Name] = Case.range(Made[Index]);
  }
  return Cases;
}

bool Formula::isWellFormed() const {
  const auto AreBelow = [](const auto &Indices, size_t End) {
    return llvm::all_of(Indices, [&](uint64_t I) { return I < End; });
  };
  for (const auto &[Index, N] : llvm::enumerate(Nodes)) {
    const size_t Wanted = N.What == Kind::Select      ? 3
                          : N.What != Kind::Operation ? 0
                          : N.Op < Operator::Add      ? 1
                                                      : 2;
    if (N.What > Kind::Select || N.Op > Operator::Or || N.Type.Bits > 64 ||
        !std::isfinite(N.Value) || N.Operands.size() != Wanted ||
        !AreBelow(N.Operands, Index))
      return false;
  }
  return AreBelow(Conditions, Nodes.size()) &&
         AreBelow(llvm::make_second_range(Results), Nodes.size());
}

} // namespace clang::cutidy
