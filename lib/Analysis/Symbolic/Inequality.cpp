//===- Inequality.cpp - Proofs that one size covers another ---------------===//

#include "cutidy/Analysis/Symbolic/Inequality.h"
#include <map>

namespace clang::cutidy {

namespace {

/// The difference is multiplied out. Each quotient, minimum and maximum in it
/// is then replaced by a bound, outermost first, until ranges decide.
class Prover {
public:
  /// The coefficient of each product, whose factors are sorted.
  using Sum = std::map<std::vector<const Term *>, double>;

  explicit Prover(Terms &T) : T(T) {}

  Sum expand(const Term *Value, const Scenario &When);
  /// Whether the integer that \p Difference bounds from below is not negative.
  bool holds(const Sum &Difference, const Scenario &When);

private:
  bool holdsWithout(const Term *Factor, const Sum::value_type &Product,
                    Sum Rest, const Scenario &When);

  Terms &T;
  unsigned StepsLeft = 2000;
};

} // namespace

using Sum = Prover::Sum;

static Sum constant(double Value) { return {{{}, Value}}; }

static Sum operator+(Sum A, const Sum &B) {
  for (const auto &[Factors, Coefficient] : B)
    A[Factors] += Coefficient;
  std::erase_if(
      A, [](const auto &Product) { return std::abs(Product.second) < 1e-12; });
  return A;
}

static Sum operator*(const Sum &A, const Sum &B) {
  Sum Result;
  for (const auto &[Left, Scale] : A)
    for (const auto &[Right, Coefficient] : B) {
      std::vector<const Term *> Factors = Right;
      llvm::append_range(Factors, Left);
      llvm::sort(Factors,
                 [](const Term *X, const Term *Y) { return X->Id < Y->Id; });
      Result[Factors] += Scale * Coefficient;
    }
  return Result;
}

static Sum operator-(const Sum &A, const Sum &B) {
  return A + B * constant(-1);
}

Sum Prover::expand(const Term *Value, const Scenario &When) {
  constexpr size_t MaxProducts = 32;
  Value = Value->Plain;
  const auto [First, Second, Third] = Value->Operands;
  if (const Interval Range = When.range(Value); Range.isExact())
    return constant(Range.Min);
  Sum Result = {{{Value}, 1}};
  if (!StepsLeft)
    return Result;
  --StepsLeft;
  if (Value->What == Term::Kind::Select && When.range(First).isDecided())
    return expand(When.range(First).isTrue() ? Second : Third, When);
  if (Value->is(Operator::Convert) && Value->Type.Bits >= 32 &&
      First->is(Operator::Ceil))
    return expand(First, When);
  Sum Expanded =
      Value->is(Operator::Add)   ? expand(First, When) + expand(Second, When)
      : Value->is(Operator::Sub) ? expand(First, When) - expand(Second, When)
      : Value->is(Operator::Mul) ? expand(First, When) * expand(Second, When)
                                 : Result;
  return Expanded.size() <= MaxProducts ? Expanded : Result;
}

static Interval rangeOf(ArrayRef<const Term *> Factors, const Scenario &When) {
  Interval Range = Interval::exactly(1);
  for (const Term *Factor : Factors)
    Range = apply(Operator::Mul, {}, Range, When.range(Factor));
  return Range;
}

bool Prover::holdsWithout(const Term *Factor, const Sum::value_type &Product,
                          Sum Rest, const Scenario &When) {
  std::vector<const Term *> Others = Product.first;
  Others.erase(llvm::find(Others, Factor));
  const auto HoldsWith = [&](const Sum &Bound, const Scenario &Case) {
    return holds(Rest + Bound * Sum{{Others, Product.second}}, Case);
  };
  const auto [First, Second, Third] = Factor->Operands;
  if (Factor->What == Term::Kind::Select || Factor->Type.Bits == 1)
    return llvm::all_of(ArrayRef{true, false}, [&](bool Holds) {
      Scenario Case = When;
      return !Case.assume(Factor->What == Term::Kind::Select ? First : Factor,
                          Holds) ||
             HoldsWith(expand(Factor, Case), Case);
    });
  if (rangeOf(Others, When).Min < 0)
    return false;
  const bool Adds = Product.second > 0;
  if (Factor->is(Operator::Min) || Factor->is(Operator::Max)) {
    const auto HoldsFor = [&](const Term *Operand) {
      return HoldsWith(expand(Operand, When), When);
    };
    return Adds == Factor->is(Operator::Max)
               ? HoldsFor(First) || HoldsFor(Second)
               : HoldsFor(First) && HoldsFor(Second);
  }
  if (Factor->is(Operator::Ceil))
    return Adds && HoldsWith(expand(First, When), When);
  if (Factor->is(Operator::Shr) && Second->isConstant())
    return HoldsWith(expand(T.operation(Operator::Div, Factor->Type, First,
                                        T.number(std::exp2(Second->Value))),
                            When),
                     When);
  const Interval Divisor =
      Factor->is(Operator::Div) ? When.range(Second) : Interval();
  if (Divisor.Min < 0 || Divisor.is(0) || (!Adds && When.range(First).Min < 0))
    return false;

  // The quotient times the divisor is the dividend less the remainder.
  Sum Multiple = expand(First, When);
  const Term *Remainder =
      T.operation(Operator::Rem, Factor->Type, First, Second)->Plain;
  if (Adds && Factor->Type.isInteger() && !When.range(Remainder).is(0))
    Multiple = Multiple - expand(Second, When) + constant(1);
  if (Divisor.isExact())
    return HoldsWith(Multiple * constant(1 / Divisor.Min), When);
  const Sum Scale = expand(Second, When);
  if (Scale.size() != 1)
    return false;
  for (const Term *Part : Scale.begin()->first) {
    const auto Same = llvm::find(Others, Part);
    if (Same == Others.end())
      return false;
    Others.erase(Same);
  }
  return HoldsWith(Multiple * constant(1 / Scale.begin()->second), When);
}

bool Prover::holds(const Sum &Difference, const Scenario &When) {
  double Least = 0;
  const Term *Outermost = nullptr;
  const Sum::value_type *Holder = nullptr;
  for (const Sum::value_type &Product : Difference) {
    Least += apply(Operator::Mul, {}, rangeOf(Product.first, When),
                   Interval::exactly(Product.second))
                 .Min;
    for (const Term *Factor : Product.first)
      if (!Factor->isSymbol() &&
          (!Outermost || std::tie(Factor->Height, Factor->Id) >
                             std::tie(Outermost->Height, Outermost->Id)))
        std::tie(Outermost, Holder) = std::pair(Factor, &Product);
  }
  // The margin is for the rounding of the coefficients.
  if (Least > -0.999)
    return true;
  if (!Outermost || !StepsLeft)
    return false;
  --StepsLeft;
  return holdsWithout(Outermost, *Holder, Difference - Sum{*Holder}, When);
}

bool isAtLeast(const Term *Big, const Term *Small, const Scenario &When,
               Terms &T) {
  Prover Proof(T);
  return Proof.holds(Proof.expand(Big, When) - Proof.expand(Small, When), When);
}

} // namespace clang::cutidy
