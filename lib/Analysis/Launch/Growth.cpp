//===- Growth.cpp - Sizes that depend on the input ------------------------===//
//
// Nothing but its name tells a problem size on the command line from a block
// size there, so this file is the one place where names count. They only ever
// decide whether to report, never how to fix.
//
//===----------------------------------------------------------------------===//

#include "../Symbolic/State.h"
#include "Growth.h"
#include "cutidy/Analysis/Index/OtherParses.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Syntax/Names.h"
#include <cmath>

namespace clang::cutidy {

using Kind = Term::Kind;

static bool hasAnyWord(StringRef Name, ArrayRef<StringRef> Words) {
  return llvm::any_of(
      Words, [&](StringRef W) { return Name.contains_insensitive(W); });
}

static bool isAnyOf(StringRef Name, ArrayRef<StringRef> Words) {
  return llvm::any_of(Words,
                      [&](StringRef W) { return Name.equals_insensitive(W); });
}

static bool namesLaunchParameter(StringRef Name) {
  return hasAnyWord(Name, {"block", "blk", "thread", "thrd", "tile", "warp",
                           "tpb", "group", "local", "lws", "wg", "grid", "lane",
                           "team", "limit"}) ||
         Name.starts_with_insensitive("cta") ||
         isAnyOf(Name, {"bs", "bsize", "bx", "by", "bz", "bdim", "tx", "ty",
                        "nt", "tb"});
}

static bool namesProblemSize(StringRef Name) {
  return hasAnyWord(Name, {"size", "len", "rows", "cols", "width", "height",
                           "depth", "count", "batch", "num", "channels"}) ||
         isAnyOf(Name, {"n", "m", "w", "h", "nx", "ny", "nz"});
}

static bool holdsLaunchShape(const ValueDecl &Variable) {
  return isDim3(Variable.getType()) ||
         isNamed(Variable.getType()->getAsCXXRecordDecl(),
                 "cudaLaunchConfig_st");
}

/// \p Label is the innermost name that \p Symbol was given.
static bool isProblemSize(const Term &Symbol, const Term *Label) {
  if (llvm::is_contained({Source::Device, Source::Loop, Source::CallerWithBody},
                         Symbol.From))
    return false;
  if (Symbol.Name == SizeKey)
    return true;
  if (isAnyOf(Symbol.Name, {"x", "y", "z"}) ||
      (Label && holdsLaunchShape(*Label->Decl)))
    return false;
  const StringRef Variable = Label ? Label->Decl->getName() : "";
  if (namesLaunchParameter(Symbol.Name) || namesLaunchParameter(Variable))
    return false;
  // A function that is not in view may well return something bounded.
  return Symbol.From != Source::Other || namesProblemSize(Symbol.Name) ||
         namesProblemSize(Variable);
}

/// The operands that the value of \p T comes from in this case.
static SmallVector<const Term *, 2> liveOperands(const Term &T,
                                                 const Scenario &When) {
  if (T.What == Kind::Select) {
    const Interval Condition = When.range(T.Operands[0]);
    if (Condition.isDecided())
      return {T.Operands[Condition.isTrue() ? 1 : 2]};
    return {T.Operands[1], T.Operands[2]};
  }
  SmallVector<const Term *, 2> Operands;
  for (const Term *Operand : T.Operands)
    if (Operand && !T.isSymbol() && !When.range(Operand).isExact())
      Operands.push_back(Operand);
  return Operands;
}

bool dependsOnProblemSizeOnly(const Term &Value, const Scenario &When) {
  llvm::SmallPtrSet<const Term *, 16> Seen;
  SmallVector<std::pair<const Term *, const Term *>> Pending = {
      {&Value, nullptr}};
  while (!Pending.empty()) {
    auto [T, Label] = Pending.pop_back_val();
    if (!Seen.insert(T).second)
      continue;
    if (T->What == Kind::Named && T->Decl)
      Label = T;
    if (T->isSymbol() && !isProblemSize(*T, Label))
      return false;
    for (const Term *Operand : liveOperands(*T, When))
      Pending.push_back({Operand, Label});
  }
  return true;
}

/// Whether `Low <= High` may be what keeps \p Value within \p Limit.
static bool isLimitCheck(const Term &Low, const Term &High, const Term &Value,
                         uint64_t Limit, const Scenario &When) {
  const SmallVector<const Term *> Symbols = symbolsOf(&High);
  const auto Has = [&](Source From) {
    return llvm::any_of(Symbols,
                        [&](const Term *S) { return S->From == From; });
  };
  if (Symbols.empty() || Has(Source::Loop))
    return false;
  // What the GPU could give says nothing of what the kernel has asked for.
  if (Limit <= MaxSharedWithoutOptIn &&
      llvm::any_of(Symbols, [](const Term *S) {
        return S->Name == "sharedMemPerBlockOptin" ||
               S->Name == "sharedMemPerMultiprocessor";
      }))
    return false;
  if (Has(Source::Device) && When.range(&Low).Min > static_cast<double>(Limit))
    return true;

  bool IsNamedAsLimit = false;
  forEachTerm(&High, [&](const Term &T) {
    IsNamedAsLimit |= T.Decl && hasAnyWord(T.Decl->getName(), {"max", "cap"});
    return true;
  });
  if (!IsNamedAsLimit && dependsOnProblemSizeOnly(High, When))
    return false;
  llvm::SmallPtrSet<const Term *, 16> Sources;
  When.forEachLiveTerm(&Value, [&](const Term &T) {
    if (T.isSymbol() || (T.What == Kind::Named && T.Decl))
      Sources.insert(&T);
  });
  bool IsRelated = Low.Plain == Value.Plain;
  When.forEachLiveTerm(
      &Low, [&](const Term &T) { IsRelated |= Sources.contains(&T); });
  return IsRelated;
}

bool isCheckedAtRunTime(const Term &Value, uint64_t Limit,
                        const Scenario &When) {
  SmallVector<Scenario::Assumption> Pending(When.assumptions());
  llvm::SmallPtrSet<const Term *, 16> Seen[2];
  while (!Pending.empty()) {
    const auto [Condition, Holds] = Pending.pop_back_val();
    const auto [Left, Right, Unused] = Condition->Operands;
    if (!Seen[Holds].insert(Condition).second)
      continue;
    if (Condition->What == Kind::Named || Condition->is(Operator::Convert))
      Pending.push_back({Left, Holds});
    else if (Condition->is(Operator::Not) ||
             (Condition->is(Operator::Equal) && Right->isConstant(0)))
      Pending.push_back({Left, !Holds});
    else if (Condition->What == Kind::Select)
      Pending.append({{Left, true}, {Left, false}});
    else if (Condition->is(Operator::And) || Condition->is(Operator::Or))
      Pending.append({{Left, Holds}, {Right, Holds}});
    else if (Condition->is(Operator::Less) &&
             isLimitCheck(Holds ? *Left : *Right, Holds ? *Right : *Left, Value,
                          Limit, When))
      return true;
  }
  return false;
}

/// The innermost term that has a name and all that is unknown in \p Value.
/// Null if unknown values meet in anything but a sum or a product.
static const Term *findSize(const Term &Value, const Scenario &When) {
  const Term *Size = nullptr;
  const Term *T = &Value;
  for (;;) {
    if (T->What == Kind::Named && T->Decl && !holdsLaunchShape(*T->Decl))
      Size = T;
    const SmallVector<const Term *, 2> Operands = liveOperands(*T, When);
    if (Operands.size() != 1)
      break;
    T = Operands.front();
  }
  if (T->isSymbol())
    return Size && T->Name != SizeKey ? Size : T;

  bool Grows = true;
  When.forEachLiveTerm(T, [&](const Term &Part) {
    if (Part.What == Kind::Operation && liveOperands(Part, When).size() == 2)
      Grows &= Part.is(Operator::Add) || Part.is(Operator::Mul) ||
               Part.is(Operator::Max);
  });
  if (!Grows || T->What != Kind::Operation)
    return nullptr;
  return Size && Size->Plain == T->Plain ? Size : T;
}

std::optional<Growth> findGrowth(const Term &Value, uint64_t Limit,
                                 const Scenario &When) {
  if (When.range(&Value).Max <= static_cast<double>(Limit) ||
      !dependsOnProblemSizeOnly(Value, When) ||
      isCheckedAtRunTime(Value, Limit, When))
    return std::nullopt;
  const Term *Size = findSize(Value, When);
  if (!Size)
    return std::nullopt;

  const Interval Range = When.range(Size);
  const auto IsOverAt = [&](double Trial) {
    Scenario Pinned = When;
    return Pinned.pin(Size, Trial) &&
           Pinned.range(&Value).Min > static_cast<double>(Limit);
  };
  // A tiny size can make a difference negative, which is not growth.
  const auto FailsAt = [&](double Trial) {
    static constexpr double Small = 64;
    return IsOverAt(Trial) &&
           (Trial >= Small || IsOverAt(std::min(Small, Range.Max)));
  };
  // Doubling finds the first failure before the arithmetic overflows.
  const double Largest = std::min(Range.Max, std::ldexp(1.0, 40));
  double Low = std::max(Range.Min, 1.0) - 1, High = Low + 1;
  for (; !FailsAt(High); High = std::min(High * 2, Largest)) {
    if (High >= Largest)
      return std::nullopt;
    Low = High;
  }
  while (High - Low > 1) {
    const double Middle = std::floor((Low + High) / 2);
    (FailsAt(Middle) ? High : Low) = Middle;
  }
  return Growth{Size, High};
}

} // namespace clang::cutidy
