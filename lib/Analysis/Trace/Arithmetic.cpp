//===- Arithmetic.cpp - Operators on partly known values ------------------===//

#include "Interpreter.h"
#include "llvm/Support/MathExtras.h"

namespace clang::cutidy::trace {

/// A floating-point value is followed as long as it is a whole number.
Value Interpreter::convert(const Value &V, QualType Type) const {
  if (Type->isBooleanType() && !V.isInteger()) {
    const std::optional<bool> Holds = truth(V);
    return Holds                            ? Value::integer(*Holds)
           : V.What == Value::Kind::Unknown ? V
                                            : Value();
  }
  if (!V.isInteger() || !Type->isIntegralOrEnumerationType())
    return V;
  if (Type->isBooleanType())
    return Value::integer(V.Number != 0, V.From);
  const unsigned Bits = std::min<uint64_t>(Context.getTypeSize(Type), 64);
  return Value::integer(Type->isSignedIntegerOrEnumerationType()
                            ? llvm::SignExtend64(V.Number, Bits)
                            : V.Number & llvm::maskTrailingOnes<uint64_t>(Bits),
                        V.From);
}

/// \p Pointer plus \p Count times \p Step bytes.
Value Interpreter::advance(const Value &Pointer, const Value &Count,
                           int64_t Step) {
  Region Place = Pointer.pointee();
  int64_t Bytes = 0;
  if (const std::optional<int64_t> N = number(Count);
      N && !llvm::MulOverflow(*N, Step, Bytes))
    return Value::pointer(Place.shifted(Bytes));
  Place = Place.strided(Step);
  if (Step < 0)
    Place.Offset %= Place.Stride;
  return Value::pointer(Place);
}

template <typename IntT>
static std::optional<IntT> compute(BinaryOperatorKind Op, IntT L, IntT R) {
  const uint64_t Bits = L;
  switch (Op) {
  case BO_Add:
    return Bits + R;
  case BO_Sub:
    return Bits - R;
  case BO_Mul:
    return Bits * R;
  case BO_Div:
    return R > 0 ? std::optional(L / R) : std::nullopt;
  case BO_Rem:
    return R > 0 ? std::optional(L % R) : std::nullopt;
  case BO_Shl:
    return Bits << (R & 63);
  case BO_Shr:
    return L >> (R & 63);
  case BO_And:
    return L & R;
  case BO_Or:
    return L | R;
  case BO_Xor:
    return L ^ R;
  case BO_LT:
    return L < R;
  case BO_GT:
    return L > R;
  case BO_LE:
    return L <= R;
  case BO_GE:
    return L >= R;
  case BO_EQ:
    return L == R;
  case BO_NE:
    return L != R;
  default:
    return std::nullopt;
  }
}

/// \p Type is that of the left operand.
Value Interpreter::combine(BinaryOperatorKind Op, const Value &L,
                           const Value &R, QualType Type) {
  const bool Compares = BinaryOperator::isComparisonOp(Op);
  const Value::Basis From = std::max(L.From, R.From);
  const auto Apply = [&](int64_t A, int64_t B) {
    std::optional<int64_t> Result;
    if (Type->isUnsignedIntegerOrEnumerationType())
      Result = compute<uint64_t>(Op, A, B);
    else if (!Type->isFloatingType() || Op != BO_Div || A == 0)
      Result = compute<int64_t>(Op, A, B);
    return Result ? convert(Value::integer(*Result, From),
                            Compares ? Context.BoolTy : Type)
                  : Value();
  };

  if (Type->isPointerType() && BinaryOperator::isAdditiveOp(Op))
    return advance(L, R,
                   sizeOf(Type->getPointeeType()) * (Op == BO_Add ? 1 : -1));
  if (Compares && From == Value::Basis::Clock)
    TimeLimit = std::max(
        TimeLimit, L.isInteger() && R.isInteger()
                       ? llvm::AbsoluteDifference<uint64_t>(L.Number, R.Number)
                       : UINT64_MAX);
  if (L.isInteger() && R.isInteger())
    return Apply(L.Number, R.Number);
  if (L.From == Value::Basis::Clock && L.Number == 0 &&
      (Op == BO_Mul || Op == BO_Div))
    return L;
  if (!Compares) {
    escape(L);
    escape(R);
    return {};
  }
  // While the clock stands still, no limit on it is reached.
  if (From == Value::Basis::Clock)
    return Apply(!L.isInteger(), !R.isInteger());
  // A wait for a value that is not known is hardly a wait for zero.
  if (Doing == Mode::Replaying && From == Value::Basis::Memory &&
      L.Number == 0 && R.Number == 0 && !Type->isPointerType()) {
    HasPresumed = true;
    return Apply(!L.isInteger(), !R.isInteger());
  }
  if (L.pointee().isExact() && R.pointee().isExact() &&
      L.Target.Object == R.Target.Object)
    return Apply(L.Target.Offset, R.Target.Offset);
  if (L.isPointer() && truth(L) && number(R) == 0)
    return Apply(1, 0);
  return compareNamed(Op, L, R);
}

} // namespace clang::cutidy::trace
