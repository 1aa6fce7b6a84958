//===- FillEmpty.cpp - Launches with a size of zero -----------------------===//

#include "ConfigEditor.h"
#include "Fixes.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Launch/Dependents.h"
#include "cutidy/Edit/UnseenCode.h"
#include "llvm/ADT/MapVector.h"
#include <cmath>

namespace clang::cutidy::oversized_launch {

/// The integer division, or right shift, that \p Size is the result of.
static const Term *asQuotient(const Term *Size, const Scenario &When) {
  for (;;) {
    const auto [First, Second, Third] = Size->Operands;
    if (Size->What == Term::Kind::Select && When.range(First).isDecided())
      Size = When.range(First).isTrue() ? Second : Third;
    else if (Size->What == Term::Kind::Named || Size->is(Operator::Convert) ||
             Size->is(Operator::Ceil))
      Size = First;
    else
      break;
  }
  const auto *Site = dyn_cast_if_present<BinaryOperator>(Size->Site);
  return Site && Size->What == Term::Kind::Operation &&
                 Size->Type.isInteger() &&
                 (Site->getOpcode() == BO_Div || Site->getOpcode() == BO_Shr)
             ? Size
             : nullptr;
}

static double divisorOf(const Term &Quotient, const Scenario &When) {
  const double Right = When.range(Quotient.Operands[1]).Min;
  return Quotient.is(Operator::Shr) ? std::exp2(Right) : Right;
}

/// Whether the dividend has had the divisor added to it, as in `(n + b - 1) /
/// b`.
static bool roundsUpAlready(const Term &Quotient, const Scenario &When) {
  const double Divisor = divisorOf(Quotient, When);
  const Term *Sum = Quotient.Operands[0];
  while (Sum->is(Operator::Convert))
    Sum = Sum->Operands[0];
  if (Sum->is(Operator::Sub) && Sum->Operands[1]->isConstant(1))
    Sum = Sum->Operands[0];
  return Sum->is(Operator::Add) &&
         llvm::any_of(ArrayRef(Sum->Operands).take_front(2),
                      [&](const Term *Addend) {
                        return When.range(Addend).is(Divisor) ||
                               When.range(Addend).is(Divisor - 1);
                      });
}

/// Whether the function of \p L uses \p Division, or the same one written
/// again, for more than launches.
static bool isSharedQuotient(const BinaryOperator &Division,
                             const WrittenLaunch &L) {
  return anyStmt(*L.Site.In, [&](const Stmt &S) {
    const auto *Other = dyn_cast<BinaryOperator>(&S);
    if (!Other || !isSameExpr(*Other, Division, L.Unit.getASTContext()))
      return false;
    const auto Reach = findDependents(Occurrence{Other, L.Site.In}, L.Unit);
    return !Reach || Reach->Carriers.contains(L.Site.In);
  });
}

/// Whether the program deals with what \p Quotient leaves over.
static bool handlesRemainder(const Term &Quotient, const WrittenLaunch &L) {
  const auto &Division = *cast<BinaryOperator>(Quotient.Site);
  const ASTContext &Context = L.Unit.getASTContext();
  const auto IsSame = [&](const Expr *A, const Expr *B) {
    return isSameExpr(*A, *B, Context);
  };
  bool Handles = false;
  forEach<BinaryOperator>(*L.Site.In, [&](const BinaryOperator &Other) {
    if (Other.getOpcode() == BO_Rem || Other.getOpcode() == BO_And)
      Handles |= IsSame(Other.getLHS(), Division.getLHS());
    else if (Other.getOpcode() == BO_Mul)
      Handles |= IsSame(Other.getLHS(), &Division) ||
                 IsSame(Other.getRHS(), &Division);
  });
  // One result for each block, which the program also counts: only whole blocks
  // are wanted.
  return Handles ||
         (!L.gridObstacle() &&
          L.allShapes(0, [](const AxisShape &S) { return S.UsesBlockAlone; }) &&
          isSharedQuotient(Division, L));
}

/// Whether the kernel of \p I can run with \p Quotient rounded up.
static bool toleratesRounding(const LaunchInstance &I, Axis A,
                              const Term &Quotient, Analyses &Unit) {
  if (!I.Kernel || !I.Kernel->getBody() ||
      Unit.get<KernelBodies>().of(*I.Kernel).HidesGrid)
    return false;
  const AxisShape &Shape = Unit.get<KernelShapes>().of(*I.Kernel)[A];
  Terms &T = Unit.get<TermPool>();
  const auto Times = [&](const Term *A, const Term *B) {
    return T.operation(Operator::Mul, NumberType::wide(), A, B);
  };
  const Term *Divisor = Quotient.is(Operator::Shr)
                            ? T.operation(Operator::Shl, NumberType::wide(),
                                          T.number(1), Quotient.Operands[1])
                            : Quotient.Operands[1];
  return Shape.StridesOverGrid ||
         llvm::any_of(Shape.Guards, [&](const Guard &G) {
           const Term *Bound = boundOf(G, I, Unit);
           // The test must stop the last block where the dividend ends, and
           // that block must have no result of its own.
           return Bound && G.testsBlock() &&
                  (G.Thread == 0 || !Shape.UsesBlockAlone) &&
                  isAtLeast(
                      Times(Quotient.Operands[0], pitchOf(G, I.Block[A], T)),
                      Times(Bound, Divisor), I, Unit);
         });
}

/// What to add to a dividend so that its quotient is rounded up.
static std::string addendFor(StringRef Divisor, bool IsShift) {
  uint64_t Value = 0;
  if (Divisor.getAsInteger(10, Value) || (IsShift && Value >= 32))
    return ((IsShift ? "(1 << " + Divisor + ")" : Twine(Divisor)) + " - 1")
        .str();
  return std::to_string((IsShift ? uint64_t{1} << Value : Value) - 1);
}

static void writeRoundedUp(Fix &F, const BinaryOperator &Division,
                           Analyses &Unit) {
  const SourceText &Source = F.source();
  const SourceManager &SM = Source.getSourceManager();
  const SourceLocation Sign = Division.getOperatorLoc();
  const bool IsInMacro = SM.isMacroBodyExpansion(Sign);
  const auto RangeOf = [&](const Expr *E) {
    return IsInMacro ? rangeInMacro(E->getSourceRange(), Sign, Source)
                     : Source.fileRange(E->getSourceRange());
  };
  const std::optional<CharSourceRange> Dividend = RangeOf(Division.getLHS()),
                                       Divisor = RangeOf(Division.getRHS());
  // The text of a macro's argument need not bind as tightly as this one does.
  const bool TakesArguments =
      IsInMacro && (SM.isMacroArgExpansion(Division.getBeginLoc()) ||
                    SM.isMacroArgExpansion(Division.getEndLoc()));
  if (!Dividend || !Divisor || TakesArguments || hasEffects(*Division.getRHS()))
    return F.refuse(Sign, "this division cannot be rewritten; round it up");
  // Between chevrons, clang-format takes a bare `>>` for two closing brackets.
  const bool IsShift = Division.getOpcode() == BO_Shr;
  F.replace(*Dividend, (IsShift ? "((" : "(") + Source.text(*Dividend) + " + " +
                           addendFor(Source.text(*Divisor), IsShift) + ")");
  if (IsShift)
    F.replace(*Divisor, Source.text(*Divisor) + ")");
  needAllExpansions(F, Dividend->getBegin(), Unit);
}

/// \p I as it was meant to be written.
static LaunchInstance asMeant(LaunchInstance I, bool IsExchanged) {
  if (IsExchanged)
    std::swap(I.Grid, I.Block);
  return I;
}

/// Rounds up a division behind the grid, for all who share it.
static void roundUp(Repair &R, const WrittenLaunch &L, const Term &Quotient,
                    bool IsExchanged) {
  const auto &Division = *cast<BinaryOperator>(Quotient.Site);
  const ArrayRef<Occurrence> Copies = L.Unit.get<SameText>().of(Division);
  const std::optional<Dependents> Reach = findDependents(Copies, L.Unit);
  if (!Reach || Copies.empty() || isSharedQuotient(Division, L))
    return R.Edits.refuse(
        Division.getOperatorLoc(),
        "this quotient is used for more than the grid, so it cannot be "
        "rounded up; skip the launch when it is zero");
  for (const LaunchSite *Site : Reach->Launches) {
    R.Affected.push_back(Site);
    for (const LaunchInstance *Written : L.Values.at(*Site)) {
      const LaunchInstance I =
          asMeant(*Written, IsExchanged && llvm::is_contained(L.sites(), Site));
      for (auto [Index, Size] : llvm::enumerate(I.shape()))
        for (const Scenario &Case : scenariosOf(I, Size)) {
          bool Depends = false;
          Case.forEachLiveTerm(Size, [&](const Term &T) {
            Depends |= llvm::any_of(
                Copies, [&](const Occurrence &C) { return C.Site == T.Site; });
          });
          const Term *Own =
              Index < Axes.size() ? asQuotient(Size, Case) : nullptr;
          if (Depends && (!Own || !toleratesRounding(I, Index, *Own, L.Unit)))
            R.Edits.refuse(
                I.Kernel ? I.Kernel->getLocation() : Site->Call->getBeginLoc(),
                "a block that is only partly needed would run past the data; "
                "give the kernel a bounds test, and round the division up");
        }
    }
  }
  writeRoundedUp(R.Edits, Division, L.Unit);
  for (const ValueDecl *Carrier : Reach->Carriers)
    needAllUses(R.Edits, *Carrier, L.Unit);
}

Repair roundUpGrid(const WrittenLaunch &L, const Violation &V,
                   bool IsExchanged) {
  Repair R = {Fix(L.Unit.getASTContext(), "round the number of blocks up",
                  {Precondition::Work})};
  const auto &Grid = IsExchanged ? V.Instance->Block : V.Instance->Grid;
  // The same slip along another axis leaves the grid short without a word.
  for (Axis A : Axes) {
    const Term *Quotient = asQuotient(Grid[A], V.When);
    if (!Quotient || roundsUpAlready(*Quotient, V.When) ||
        handlesRemainder(*Quotient, L))
      continue;
    const Interval Dividend = V.When.range(Quotient->Operands[0]);
    if (Dividend.isExact()
            ? std::fmod(Dividend.Min, divisorOf(*Quotient, V.When)) != 0
            : V.What == Violation::Kind::EmptyGrid)
      roundUp(R, L, *Quotient, IsExchanged);
  }
  R.Edits.shown(Precondition::Work);
  return R;
}

/// \p Test gives the condition on which the launch is made.
static Fix skipUnless(const WrittenLaunch &L,
                      llvm::function_ref<std::string(ConfigEditor &)> Test) {
  Fix F(L.Unit.getASTContext(), "skip the launch when it has nothing to do",
        {Precondition::Effects});
  ConfigEditor Config(L, F);
  for (const Expr *Argument : L.Site.Arguments)
    Config.checkRepeatable(*Argument);
  for (const Expr *Operand :
       {L.Site.Grid, L.Site.Block, L.Site.SharedBytes, L.Site.Stream})
    if (Operand)
      Config.checkRepeatable(*Operand);
  F.shown(Precondition::Effects);
  Config.nestIn("if (" + Test(Config) + ")");
  return F;
}

static Fix skipWhenEmpty(const WrittenLaunch &L, const Violation &V) {
  return skipUnless(L, [&](ConfigEditor &Config) {
    return (V.isOfBlock() ? Config.Block : Config.Grid)
               .text(V.Along, Binding::Comparison) +
           " > 0";
  });
}

/// The value of \p Count in \p I, or null.
static const Term *valueIn(const LaunchInstance &I, const ValueDecl *Count) {
  const Term *Found = nullptr;
  SmallVector<const Term *> Values = I.shape();
  Values.append(I.Arguments);
  forEachTerm(Values, [&](const Term &T) {
    if (T.What == Term::Kind::Named && T.Decl == Count && T.Name.empty())
      Found = &T;
    return !Found;
  });
  return Found;
}

std::optional<Fix> skipWhenWrapping(const WrittenLaunch &L,
                                    const Violation &V) {
  const auto &Code = L.Unit.get<UserCode>();
  const VarDecl *Count = nullptr;
  bool Wraps = false;
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
    if (!T.is(Operator::Sub) || !V.When.range(T.Operands[0]).is(0) ||
        V.When.range(T.Operands[1]).Min <= 0)
      return;
    Wraps |= !T.Type.IsSigned || V.When.range(V.Value).Min > INT_MAX;
    for (const Term *Name = T.Operands[0];
         Name->What == Term::Kind::Named || Name->is(Operator::Convert);
         Name = Name->Operands[0])
      if (const auto *Variable = dyn_cast_if_present<VarDecl>(Name->Decl);
          !Count && Variable && Name->Name.empty() &&
          Variable->getDeclContext() == L.Site.In &&
          isNeverModified(*Variable, Code) &&
          anyStmt(L.Site.Call, [&](const Stmt &S) {
            return isa<DeclRefExpr>(S) &&
                   cast<DeclRefExpr>(S).getDecl() == Variable;
          }))
        Count = Variable;
  });
  if (!Wraps)
    return std::nullopt;
  // No launch that works today may be skipped.
  const auto FailsWhenEmpty = [&](const LaunchInstance *I) {
    const Term *Size = (V.isOfBlock() ? I->Block : I->Grid)[V.Along];
    const Term *Value = valueIn(*I, Count);
    Scenario Empty;
    return Value &&
           (!Empty.assume(I->When.Conditions) || !Empty.pin(Value, 0) ||
            Empty.range(Size).Min > static_cast<double>(V.Limit));
  };
  if (!Count || V.What == Violation::Kind::BlockThreads ||
      !llvm::all_of(L.instances(), FailsWhenEmpty))
    return Fix::refused(
        L.Unit.getASTContext(), L.Site.Call->getBeginLoc(),
        "this size wraps around when the input is empty; skip the launch then");
  return skipUnless(
      L, [&](ConfigEditor &) { return Count->getName().str() + " != 0"; });
}

/// The literal that \p Size was set to, as in `dim3 block(16, 16, 0)`.
static const Expr *asWrittenZero(const Term *Size) {
  for (; Size->What == Term::Kind::Named; Size = Size->Operands[0])
    if (Size->Decl && !isDim3(Size->Decl->getType()) && Size->Name.empty())
      return nullptr;
  if (Size->is(Operator::Convert))
    Size = Size->Operands[0];
  return dyn_cast_if_present<IntegerLiteral>(Size->Site);
}

/// Sets to 1 the axes that were given 0 to say that they are not used.
static Fix setUnusedAxesToOne(const WrittenLaunch &L, const Violation &V) {
  Fix F(L.Unit.getASTContext(), "give the unused axis a size of 1",
        {Precondition::Uses});
  for (const auto &Sizes : {V.Instance->Grid, V.Instance->Block})
    for (Axis A : {1U, 2U})
      if (const Expr *Zero =
              Sizes[A]->isConstant(0) ? asWrittenZero(Sizes[A]) : nullptr) {
        if (!findDependents(L.Unit.get<SameText>().instancesOf(*Zero), L.Unit))
          F.assume("nothing else needs this size to be zero");
        F.replace(Zero->getSourceRange(), "1");
      }
  F.shown(Precondition::Uses);
  return F;
}

/// Whether the function of \p L takes a remainder only beside the whole part,
/// as in `n / 256` and `n % 256`. After rounding up, a zero stands for a full
/// batch.
static bool splitsOffRemainders(const WrittenLaunch &L) {
  const FunctionDecl &In = *L.Site.In;
  const ASTContext &Context = L.Unit.getASTContext();
  const auto HasWholePart = [&](const BinaryOperator &Rest) {
    return anyStmt(In, [&](const Stmt &S) {
      const auto *Op = dyn_cast<BinaryOperator>(&S);
      if (!Op || !isSameExpr(*Op->getLHS(), *Rest.getLHS(), Context))
        return false;
      const VarDecl *Name = variableOf(Op->getRHS());
      const Expr *Right =
          Name && Name->hasInit() ? Name->getInit() : Op->getRHS();
      return Op->getOpcode() == BO_Div
                 ? isSameExpr(*Op->getRHS(), *Rest.getRHS(), Context)
                 : Op->getOpcode() == BO_Sub &&
                       Right->IgnoreParenCasts() == &Rest;
    });
  };
  bool HasAny = false, AreAllSplit = true;
  forEach<BinaryOperator>(In, [&](const BinaryOperator &Op) {
    HasAny |= Op.getOpcode() == BO_Rem;
    AreAllSplit &= Op.getOpcode() != BO_Rem || HasWholePart(Op);
  });
  return HasAny && AreAllSplit;
}

Repair fillEmpty(const WrittenLaunch &L, const Violation &V) {
  bool IsRemainder = false;
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
    IsRemainder |= T.is(Operator::Rem) && V.When.range(&T).is(0) &&
                   !V.When.range(T.Operands[0]).is(0);
  });
  if (IsRemainder && !splitsOffRemainders(L))
    return {Fix::refused(L.Unit.getASTContext(), L.Site.Call->getBeginLoc(),
                         "a remainder of zero may stand for a full batch; "
                         "launch for what is left, or skip the launch")};
  if (V.Grows)
    return {skipWhenEmpty(L, V)};
  if (V.Along != 0 && asWrittenZero(V.Value))
    return {setUnusedAxesToOne(L, V)};

  const Term *Quotient = V.isOfBlock() ? nullptr : asQuotient(V.Value, V.When);
  if (Quotient && !roundsUpAlready(*Quotient, V.When) &&
      !V.When.range(Quotient->Operands[0]).is(0))
    return handlesRemainder(*Quotient, L) ? Repair{skipWhenEmpty(L, V)}
                                          : roundUpGrid(L, V);

  // An empty input, or an empty remainder, leaves nothing to do.
  bool IsEmptyInput = false, Truncates = false;
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
    IsEmptyInput |=
        V.When.range(&T).is(0) &&
        (T.is(Operator::Rem) || isa_and_present<ParmVarDecl>(T.Decl));
    Truncates |= (T.is(Operator::Div) || T.is(Operator::Shr)) &&
                 V.When.range(&T).is(0) && !V.When.range(T.Operands[0]).is(0) &&
                 !roundsUpAlready(T, V.When);
  });
  if (IsEmptyInput && !Truncates)
    return {skipWhenEmpty(L, V)};
  return {Fix::refused(
      L.Unit.getASTContext(), L.Site.Call->getBeginLoc(),
      "the size that was meant is not known; every size must be at least 1")};
}

} // namespace clang::cutidy::oversized_launch
