//===- Interval.h - Ranges of numbers, and arithmetic on them -------------===//
//
// Bounds are doubles: launch sizes are often computed in floating point, every
// limit is far below 2^53, and infinity makes overflow harmless.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_SYMBOLIC_INTERVAL_H
#define CUTIDY_ANALYSIS_SYMBOLIC_INTERVAL_H

#include <algorithm>
#include <cstdint>
#include <limits>

namespace clang::cutidy {

struct Interval {
  static constexpr double Infinity = std::numeric_limits<double>::infinity();

  double Min = -Infinity;
  double Max = Infinity;

  static Interval exactly(double Value) { return {Value, Value}; }

  auto operator<=>(const Interval &) const = default;

  bool isExact() const { return Min == Max; }
  bool isEmpty() const { return Min > Max; }
  bool is(double Value) const { return Min == Value && Max == Value; }
  bool contains(double Value) const { return Min <= Value && Value <= Max; }

  /// What the interval means as a condition.
  bool isTrue() const { return !contains(0); }
  bool isFalse() const { return is(0); }
  bool isDecided() const { return isTrue() || isFalse(); }

  Interval intersect(const Interval &Other) const {
    return {std::max(Min, Other.Min), std::min(Max, Other.Max)};
  }
  Interval hull(const Interval &Other) const {
    return {std::min(Min, Other.Min), std::max(Max, Other.Max)};
  }
};

/// The type of a result. The default is a real number.
struct NumberType {
  uint8_t Bits = 0;
  bool IsSigned = true;

  static constexpr NumberType boolean() { return {1, false}; }
  static constexpr NumberType wide() { return {64, true}; }

  bool isInteger() const { return Bits != 0; }
  Interval range() const;
};

enum class Operator : uint8_t {
  // One operand.
  Convert,
  Not,
  Ceil,
  Floor,
  Sqrt,
  // Two operands.
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  BitAnd,
  BitOr,
  BitXor,
  Min,
  Max,
  Less,
  Equal,
  And,
  Or,
};

/// The range of `Left Op Right` in \p Type. An exact result wraps around as it
/// would at run time. Otherwise the computation is taken not to overflow, since
/// a size that does has a worse fault than its launch.
Interval apply(Operator Op, NumberType Type, Interval Left,
               Interval Right = {});

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_SYMBOLIC_INTERVAL_H
