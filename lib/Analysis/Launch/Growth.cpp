//===- Growth.cpp - Sizes that depend on the input ------------------------===//

#include "../Symbolic/State.h"
#include "Growth.h"
#include "SizeOrigins.h"
#include "cutidy/Analysis/Kernel/KernelShape.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/SetVector.h"
#include <cmath>

namespace clang::cutidy {

using Kind = Term::Kind;

/// Whether \p Low <= \p High may be what keeps the value of \p V within its
/// limit.
static bool isLimitCheck(const Term &Low, const Term &High, const Violation &V,
                         Analyses &Unit) {
  const SmallVector<const Term *> Symbols = symbolsOf(&High);
  const auto Has = [&](Source From) {
    return llvm::any_of(Symbols,
                        [&](const Term *S) { return S->From == From; });
  };
  if (Symbols.empty() || Has(Source::Loop))
    return false;
  // What the GPU could give says nothing of what the kernel has asked for.
  if (V.What == Violation::Kind::SharedWithoutOptIn &&
      llvm::any_of(Symbols, [](const Term *S) {
        return S->Name == "sharedMemPerBlockOptin" ||
               S->Name == "sharedMemPerMultiprocessor";
      }))
    return false;
  if (Has(Source::Device) &&
      V.When.range(&Low).Min > static_cast<double>(V.Limit))
    return true;
  // Another size of the problem is no limit.
  if (SizeOrigins(V, Unit, /*MayBeChosen=*/true).areAllOfProblem(High))
    return false;

  llvm::SmallPtrSet<const Term *, 16> Sources;
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
    if (T.isSymbol() || (T.What == Kind::Named && T.Decl))
      Sources.insert(&T);
  });
  bool IsRelated = Low.Plain == V.Value->Plain;
  V.When.forEachLiveTerm(
      &Low, [&](const Term &T) { IsRelated |= Sources.contains(&T); });
  return IsRelated;
}

bool isCheckedAtRunTime(const Violation &V, Analyses &Unit) {
  SmallVector<Scenario::Assumption> Pending(V.When.assumptions());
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
             isLimitCheck(Holds ? *Left : *Right, Holds ? *Right : *Left, V,
                          Unit))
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
    if (T->What == Kind::Named &&
        (T->Decl ? !holdsLaunchShape(*T->Decl) : !Size && isExtent(*T)))
      Size = T;
    if (isExtent(*T))
      return Size;
    const SmallVector<const Term *, 2> Operands = liveOperands(*T, When);
    if (Operands.size() != 1)
      break;
    T = Operands.front();
  }
  if (T->isSymbol())
    return Size ? Size : T;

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

/// The least value of \p Size at which \p Value is over \p Limit, whatever else
/// is unknown.
static std::optional<double> findFirstFailure(const Term &Size,
                                              const Term &Value, uint64_t Limit,
                                              const Scenario &When) {
  const Interval Range = When.range(&Size);
  const auto IsOverAt = [&](double Trial) {
    Scenario Pinned = When;
    return Pinned.pin(&Size, Trial) &&
           Pinned.range(&Value).Min > static_cast<double>(Limit);
  };
  // A tiny size can make a difference negative, which is not growth.
  const auto FailsAt = [&](double Trial) {
    static constexpr double Small = 64;
    return IsOverAt(Trial) &&
           (Trial >= Small || IsOverAt(std::min(Small, Range.Max)));
  };
  // Small steps find the first failure before the arithmetic overflows.
  const double Largest = std::min(Range.Max, std::ldexp(1.0, 40));
  double Low = std::max(Range.Min, 1.0) - 1, High = Low + 1;
  for (; !FailsAt(High); High = std::min(High * 4, Largest)) {
    if (High >= Largest)
      return std::nullopt;
    Low = High;
  }
  while (High - Low > 1) {
    const double Middle = std::floor((Low + High) / 2);
    (FailsAt(Middle) ? High : Low) = Middle;
  }
  return High;
}

/// Whether the value of \p V may be the user's own choice of a launch size. A
/// grid is only that if the kernel does the same work with any.
static bool mayBeChosen(const Violation &V, Analyses &Unit) {
  const FunctionDecl *Kernel = V.Instance->Kernel;
  return V.What != Violation::Kind::GridAxis || !Kernel || !Kernel->getBody() ||
         Unit.get<KernelShapes>().of(*Kernel)[V.Along].StridesOverGrid;
}

/// A launch with a size of zero fails anyway, so \p Size and each of its
/// factors may be taken for at least 1.
static void assumeNotEmpty(const Term &Size, Scenario &When) {
  SmallVector<const Term *> Factors = {&Size};
  for (size_t Index = 0; Index < std::min<size_t>(Factors.size(), 64); ++Index)
    if (const Term &T = *Factors[Index];
        T.Type.isInteger() && !T.isConstant()) {
      When.narrow(&T, {.Min = 1});
      if (T.What == Kind::Named || T.is(Operator::Convert) ||
          T.is(Operator::Mul))
        Factors.append(liveOperands(T, When));
    }
}

std::optional<Growth> findGrowth(const Violation &V, Analyses &Unit) {
  static constexpr size_t MaxParts = 24;
  if (V.When.range(V.Value).Max <= static_cast<double>(V.Limit) ||
      isCheckedAtRunTime(V, Unit))
    return std::nullopt;
  Scenario When = V.When;
  for (const Term *Size : V.Instance->Block)
    When.narrow(Size, {.Min = 1});
  if (!V.isOfSharedMemory())
    assumeNotEmpty(*V.Value, When);

  const SizeOrigins Origins(V, Unit, mayBeChosen(V, Unit));
  std::optional<Growth> Soonest;
  llvm::SmallSetVector<const Term *, 8> Parts;
  Parts.insert(V.Value);
  for (size_t Index = 0; Index < std::min(Parts.size(), MaxParts); ++Index) {
    const Term &Part = *Parts[Index];
    const Term *Size =
        Origins.areAllOfProblem(Part) ? findSize(Part, When) : nullptr;
    if (!Size) {
      // A name is what tells where a lone symbol comes from.
      if (!Part.Plain->isSymbol())
        Parts.insert_range(liveOperands(Part, When));
    } else if (const auto First =
                   findFirstFailure(*Size, *V.Value, V.Limit, When);
               First && (!Soonest || *First < Soonest->FailsFrom)) {
      Soonest = {Size, *First};
    }
  }
  return Soonest;
}

/// Whether the function that holds \p Site goes on to ask for its error.
static bool isErrorRead(const LaunchSite &Site, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  for (const FunctionDecl *In = Site.In; In;
       In = isLambdaCallOperator(In)
                ? dyn_cast<FunctionDecl>(In->getParent()->getParent())
                : nullptr)
    if (anyStmt(*In, [&](const Stmt &S) {
          const auto *Call = dyn_cast<CallExpr>(&S);
          return Call &&
                 runtimeCallOf(Call->getDirectCallee()) ==
                     RuntimeCall::LastError &&
                 SM.isBeforeInTranslationUnit(Site.Call->getEndLoc(),
                                              Call->getBeginLoc()) &&
                 !isStatement(*Call, Unit.get<UserCode>().parents(*In));
        }))
      return true;
  return false;
}

/// Whether \p When rests on a test that some extent is not zero. It may be that
/// of a result, whose shape the inputs decide out of view.
static bool testsForEmptiness(const Scenario &When) {
  bool Tests = false;
  for (const Scenario::Assumption &A : When.assumptions())
    When.forEachLiveTerm(A.Condition, [&](const Term &T) {
      Tests = Tests || (isExtent(T) && !When.range(&T).isExact() &&
                        !Scenario(When).pin(&T, 0));
    });
  return Tests;
}

std::optional<Growth> findEmptyInput(Violation &V, Analyses &Unit) {
  const Term *Extent = nullptr;
  Scenario Empty;
  const auto Try = [&](const Term &T, double Size) {
    if (Extent || !isExtent(T) || !T.Plain->isSymbol() ||
        T.Plain->From != Source::Caller)
      return;
    Empty = V.When;
    if (Empty.pin(&T, Size) && Empty.range(V.Value).is(0))
      Extent = &T;
  };
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) { Try(T, 0); });
  if (Extent && testsForEmptiness(V.When))
    Extent = nullptr;
  // A remainder is also zero for an input of one full batch.
  V.When.forEachLiveTerm(V.Value, [&](const Term &Rest) {
    if (Extent || !Rest.is(Operator::Rem) || !Rest.Operands[1]->isConstant())
      return;
    V.When.forEachLiveTerm(Rest.Operands[0], [&](const Term &T) {
      Try(T, Rest.Operands[1]->Plain->Value);
    });
  });
  if (!Extent || !isErrorRead(*V.Instance->Site, Unit))
    return std::nullopt;
  V.When = std::move(Empty);
  return Growth{Extent, V.When.range(Extent).Min};
}

} // namespace clang::cutidy
