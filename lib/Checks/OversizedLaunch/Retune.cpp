//===- Retune.cpp - Changing the constant behind a block ------------------===//
//
// The new value is tried out on the terms of every launch that it reaches, so
// the grid may be computed from it in any way.
//
//===----------------------------------------------------------------------===//

#include "Fixes.h"
#include "cutidy/Analysis/Launch/Dependents.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::oversized_launch {
namespace {

/// A constant that could be given another value.
struct Knob {
  const Expr *Site;
  uint64_t Value;
  /// Whether the digits are replaced. If not, one use of a name is divided.
  bool IsLiteral;
  CharSourceRange Text;
  SmallVector<Occurrence> Occurrences;
  Dependents Reach;
};

struct Setting {
  SmallVector<uint64_t, 3> Values;
  Extents Block;
};

} // namespace

/// Whether \p E is arithmetic on literals that are written side by side.
static bool isLiteralArithmetic(const Expr &E, const SourceManager &SM) {
  bool IsLiteral = true;
  forEachStmt(&E, [&](const Stmt &S) {
    IsLiteral &=
        isa<IntegerLiteral, BinaryOperator, ParenExpr, ImplicitCastExpr>(S) &&
        SM.getFileID(S.getBeginLoc()) == SM.getFileID(E.getBeginLoc());
  });
  return IsLiteral;
}

static std::optional<Knob> makeKnob(const Expr &Site, bool IsLiteral,
                                    Analyses &Unit) {
  const ASTContext &Context = Unit.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  const auto &Index = Unit.get<Spellings>();
  const std::optional<CharSourceRange> Text = SourceText(Context).fileRange(
      IsLiteral ? SourceRange(SM.getSpellingLoc(Site.getBeginLoc()),
                              SM.getSpellingLoc(Site.getEndLoc()))
                : Site.getSourceRange());
  if (!Text || !SM.isWrittenInMainFile(Text->getBegin()) ||
      (IsLiteral ? Index.hasUnlistedUses(Site) : Index.isRepeated(Site)))
    return std::nullopt;

  Knob Result = {&Site, 0, IsLiteral, *Text,
                 IsLiteral ? Index.of(Site) : Index.instancesOf(Site)};
  for (const Occurrence &Use : Result.Occurrences) {
    Expr::EvalResult Value;
    if (Use.Site->isValueDependent() ||
        !Use.Site->EvaluateAsInt(Value, Context) ||
        (Result.Value && Value.Val.getInt() != Result.Value))
      return std::nullopt;
    Result.Value = Value.Val.getInt().getLimitedValue();
  }
  std::optional<Dependents> Reach =
      Result.Value > 1 ? findDependents(Result.Occurrences, Unit)
                       : std::nullopt;
  if (!Reach)
    return std::nullopt;
  Result.Reach = std::move(*Reach);
  return Result;
}

/// The constants behind \p Size that only shape launches, the best first.
static SmallVector<Knob, 0> findKnobs(const Term *Size, const Scenario &When,
                                      Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  SmallVector<Knob, 0> Knobs;
  llvm::DenseSet<const Stmt *> InLiteral;
  When.forEachLiveTerm(Size, [&](const Term &T) {
    if (!T.Site || !T.isConstant() || T.Plain->Value <= 1 ||
        !T.Site->getType()->isIntegralOrEnumerationType())
      return;
    const bool IsLiteral = isLiteralArithmetic(*T.Site, SM);
    if (IsLiteral && !InLiteral.contains(T.Site)) {
      forEachStmt(T.Site, [&](const Stmt &S) { InLiteral.insert(&S); });
      if (std::optional<Knob> K = makeKnob(*T.Site, true, Unit))
        Knobs.push_back(std::move(*K));
    }
    if (T.What == Term::Kind::Named &&
        (!IsLiteral || T.Site->getBeginLoc().isMacroID()))
      if (std::optional<Knob> K = makeKnob(*T.Site, false, Unit))
        Knobs.push_back(std::move(*K));
  });
  // In `warps * 32`, it is not the 32 that is wrong.
  llvm::stable_sort(Knobs, [](const Knob &A, const Knob &B) {
    return std::pair(!A.IsLiteral, A.Value == WarpSize) <
           std::pair(!B.IsLiteral, B.Value == WarpSize);
  });
  return Knobs;
}

static Overrides overridesFor(ArrayRef<const Knob *> Knobs,
                              ArrayRef<uint64_t> Values) {
  Overrides Result;
  for (auto [K, Value] : llvm::zip(Knobs, Values))
    for (const Occurrence &Use : K->Occurrences)
      Result[Use.Site] = static_cast<double>(Value);
  return Result;
}

/// The values of \p Knobs that make the block of \p V valid, the best first.
static std::vector<Setting> findSettings(ArrayRef<const Knob *> Knobs,
                                         const Violation &V,
                                         uint64_t MaxThreads) {
  std::vector<Setting> Settings(1);
  for (const Knob *K : Knobs) {
    std::vector<Setting> Longer;
    for (uint64_t Value : smallerSizes(
             K->Value, K->IsLiteral ? Resize::Freely : Resize::ToDivisor,
             MaxThreads))
      for (const Setting &Start : Settings)
        Longer.emplace_back(Start).Values.push_back(Value);
    Settings = std::move(Longer);
  }
  for (Setting &S : Settings) {
    const Overrides Changed = overridesFor(Knobs, S.Values);
    S.Block = extentsOf(V.Instance->Block, V.When.after(Changed));
  }
  llvm::erase_if(Settings, [&](const Setting &S) {
    return !isValidBlock(S.Block, MaxThreads);
  });
  const Extents Old = extentsOf(V.Instance->Block, V.When);
  llvm::stable_sort(Settings, [&](const Setting &A, const Setting &B) {
    return isBetterBlock(A.Block, B.Block, Old, MaxThreads);
  });
  return Settings;
}

namespace {

/// Tries new values of knobs on one instance of a launch.
struct Trial {
  const LaunchInstance &I;
  const Overrides &Changed;
  ArrayRef<const Knob *> Knobs;
  ArrayRef<uint64_t> Values;
  Analyses &Unit;

  bool passes(bool MustBecomeValid) const;
  bool keepsWork(Axis A) const;
  std::optional<double> newPitch(const AxisShape &Shape) const;
  bool changes(ArrayRef<const Term *> Sizes) const;
};

} // namespace

bool Trial::changes(ArrayRef<const Term *> Sizes) const {
  bool Changes = false;
  forEachTerm(Sizes, [&](const Term &T) {
    const auto New = Changed.find(T.Site);
    Changes |= New != Changed.end() && !T.isConstant(New->second);
    return true;
  });
  return Changes;
}

/// The value that all of the kernel's pitches get. Nothing if they differ.
std::optional<double> Trial::newPitch(const AxisShape &Shape) const {
  SmallVector<double> Pitches;
  for (const Expr *Site : Shape.PitchSites) {
    Pitches.push_back(Shape.Pitch);
    for (auto [K, Value] : llvm::zip(Knobs, Values))
      if (K->Reach.Pitches.contains(Site))
        Pitches.back() = static_cast<double>(K->Value) == Shape.Pitch
                             ? static_cast<double>(Value)
                             : -1;
  }
  if (Pitches.empty() || !llvm::all_equal(Pitches))
    return std::nullopt;
  return Pitches.front();
}

bool Trial::keepsWork(Axis A) const {
  const AxisShape &Shape = Unit.get<KernelShapes>().of(*I.Kernel)[A];
  const std::optional<double> Pitch = newPitch(Shape);
  if (!changes({I.Grid[A], I.Block[A]}))
    return Shape.PitchSites.empty() || Pitch == Shape.Pitch;
  if (Shape.StridesOverBlock && !changes(I.Grid[A]))
    return true;
  if (Shape.IsGlobal && Shape.StridesOverGrid)
    return true;

  const auto Covers = [&](const Guard *G, const Term *Bound) {
    return holdsForSamples(
        I, Bound ? ArrayRef(Bound) : ArrayRef<const Term *>(),
        [&](const Scenario &Old) {
          const Scenario New = Old.after(Changed);
          const double OldBlock = Old.range(I.Block[A]).Min,
                       NewBlock = New.range(I.Block[A]).Min;
          const double Before = Old.range(I.Grid[A]).Min * OldBlock;
          const double After = New.range(I.Grid[A]).Min * NewBlock;
          if (!New.range(I.Grid[A]).isExact() ||
              (!Shape.IsGlobal &&
               (Shape.Pitch != OldBlock || Pitch != NewBlock)))
            return false;
          if (Before == After || !G)
            return Before == After;
          if (Bound)
            return std::min(Before, After) * G->Thread >= Old.range(Bound).Min;
          // With a bound that is not in view, only the rounding may differ.
          return changes(I.Grid[A]) && After < Before &&
                 Before - After < OldBlock;
        });
  };
  return Covers(nullptr, nullptr) ||
         (!Unit.get<KernelBodies>().of(*I.Kernel).uses(Builtin::GridDim, A) &&
          llvm::any_of(Shape.Guards, [&](const Guard &G) {
            return G.testsBlock() && Covers(&G, boundOf(G, I, Unit));
          }));
}

bool Trial::passes(bool MustBecomeValid) const {
  const bool IsChanged = changes(I.shape());
  if (changes(I.SharedBytes) || !I.Kernel || !I.Kernel->getBody() ||
      (IsChanged && Unit.get<KernelBodies>().of(*I.Kernel).NeedsBlock) ||
      !llvm::all_of(Axes, [&](Axis A) { return keepsWork(A); }))
    return false;
  if (!IsChanged && !MustBecomeValid)
    return true;
  return llvm::all_of(scenariosOf(I, I.shape()), [&](const Scenario &Old) {
    const Scenario New = Old.after(Changed);
    return New.range(I.Threads).Max <=
               static_cast<double>(maxThreadsOf(I.Kernel)) &&
           llvm::all_of(Axes, [&](Axis A) {
             const auto Limit = static_cast<double>(MaxGrid[A]);
             return New.range(I.Block[A]).Max >= 1 &&
                    New.range(I.Block[A]).Max <=
                        static_cast<double>(MaxBlock[A]) &&
                    (New.range(I.Grid[A]).Min <= Limit ||
                     Old.range(I.Grid[A]).Min > Limit);
           });
  });
}

/// The launches that \p Knobs reach, directly or through a kernel's pitch.
static llvm::SmallSetVector<const LaunchSite *, 2>
affectedLaunches(const Launch &L, ArrayRef<const Knob *> Knobs) {
  llvm::SmallSetVector<const LaunchSite *, 2> Sites(L.sites().begin(),
                                                    L.sites().end());
  for (const Knob *K : Knobs) {
    Sites.insert_range(K->Reach.Launches);
    for (const FunctionDecl *Kernel : K->Reach.PitchedKernels)
      for (const LaunchInstance *Instance :
           L.Unit.get<LaunchValues>().of(*Kernel))
        Sites.insert(Instance->Site);
  }
  return Sites;
}

static Fix writeSetting(const Launch &L, ArrayRef<const Knob *> Knobs,
                        const Setting &S) {
  SmallVector<std::string> Sizes;
  for (uint64_t Size : S.Block)
    Sizes.push_back(std::to_string(Size));
  while (Sizes.size() > 1 && Sizes.back() == "1")
    Sizes.pop_back();
  Fix F(L.Unit.getASTContext(), "use a block of " + llvm::join(Sizes, " x ") +
                                    " threads, and let the grid follow");
  for (auto [K, Value] : llvm::zip(Knobs, S.Values)) {
    if (Value == K->Value)
      continue;
    // The suffix of a literal decides the type of the arithmetic around it.
    const StringRef Old = F.source().text(K->Text);
    const StringRef Suffix = isa<IntegerLiteral>(K->Site)
                                 ? Old.drop_front(Old.rtrim("uUlL").size())
                             : K->Site->getType()->isUnsignedIntegerType() ? "u"
                                                                           : "";
    F.replace(K->Text, K->IsLiteral
                           ? std::to_string(Value) + Suffix.str()
                           : parenthesize(Old, *K->Site, Binding::Prefix) +
                                 " / " + std::to_string(K->Value / Value));
  }
  return F;
}

static std::optional<Repair> tryKnobs(const Launch &L, const Violation &V,
                                      ArrayRef<const Knob *> Knobs,
                                      uint64_t Budget) {
  static constexpr size_t MaxTrials = 24;
  const auto Sites = affectedLaunches(L, Knobs);
  const std::vector<Setting> Settings = findSettings(Knobs, V, Budget);
  for (const Setting &S : ArrayRef(Settings).take_front(MaxTrials)) {
    const Overrides Changed = overridesFor(Knobs, S.Values);
    if (llvm::all_of(Sites, [&](const LaunchSite *Site) {
          return llvm::all_of(
              L.Unit.get<LaunchValues>().at(*Site),
              [&](const LaunchInstance *I) {
                return Trial{*I, Changed, Knobs, S.Values, L.Unit}.passes(
                    llvm::is_contained(L.sites(), Site));
              });
        }))
      return Repair{writeSetting(L, Knobs, S), {Sites.begin(), Sites.end()}};
  }
  return std::nullopt;
}

std::optional<Repair> retuneConstants(const Launch &L, const Violation &V) {
  if (V.Grows)
    return std::nullopt;
  std::array<SmallVector<Knob, 0>, 3> ByAxis;
  for (Axis A : Axes)
    ByAxis[A] = findKnobs(V.Instance->Block[A], V.When, L.Unit);

  static constexpr size_t MaxRanks = 3;
  for (size_t Rank = 0; Rank < MaxRanks; ++Rank) {
    SmallVector<const Knob *, 3> Knobs;
    for (const auto &Candidates : ByAxis)
      if (Rank < Candidates.size() &&
          llvm::none_of(
              Knobs,
              [&](const Knob *K) {
                return K->Text.getBegin() == Candidates[Rank].Text.getBegin();
              }))
        Knobs.push_back(&Candidates[Rank]);
    if (Knobs.empty())
      break;
    for (const uint64_t Budget : L.blockBudgets())
      if (std::optional<Repair> Result = tryKnobs(L, V, Knobs, Budget))
        return Result;
  }
  return std::nullopt;
}

} // namespace clang::cutidy::oversized_launch
