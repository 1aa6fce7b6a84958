//===- GroupSizes.cpp - The sizes of a group of containers ----------------===//

#include "GroupSizes.h"
#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::array_literal {

using Effect = ContainerGroup::Effect;
using Form = Construction::Form;

/// Ends the search for a bound where containers are filled from one another.
static constexpr unsigned MaxDepth = 3;

GroupSizes::GroupSizes(const ContainerGroup &Group, Analyses &Unit,
                       unsigned Depth)
    : Group(Group), Unit(Unit), Depth(Depth), Blocked(Group.Blocked) {
  if (Blocked)
    return;
  for (auto [E, In] : Group.Values)
    Levels.resize(std::max<size_t>(Levels.size(), rankOf(E->getType())));
  IsSized.resize(Levels.size());

  for (const Construction &C : Group.Constructions) {
    if (C.Size)
      allow(rankOf(C.Type), *C.Size);
    if (C.What == Form::Zeros && rankOf(C.Type) > 1)
      allow(rankOf(C.Type) - 1, Extent(0));
  }
  for (const Operation &Op : Group.Operations) {
    const unsigned Rank = rankOf(Op.Object->getType());
    if (Op.What == Effect::Resize)
      allow(Rank, Op.Count);
    if (llvm::is_contained({Effect::Grow, Effect::Shrink, Effect::Resize},
                           Op.What))
      Levels[Rank - 1].Varies = true;
  }

  const auto [Seed, In] = Group.Values.front();
  for (auto [E, Function] : Group.Values)
    Bytes = std::max<uint64_t>(Bytes,
                               Unit.getASTContext()
                                   .getTypeSizeInChars(scalarOf(E->getType()))
                                   .getQuantity());
  for (unsigned Rank = 1; Rank <= Levels.size(); ++Rank) {
    addGrowth(Rank);
    Bytes = llvm::SaturatingMultiply(Bytes, Levels[Rank - 1].Capacity.value());
    if (!Blocked && !IsSized[Rank - 1])
      Blocked = {Seed->getExprLoc(), "the size is not known at compile time"};
  }
}

void GroupSizes::allow(unsigned Rank, const Extent &Size) {
  Level &L = Levels[Rank - 1];
  const bool IsFirst = !std::exchange(IsSized[Rank - 1], true);
  L.Varies |= !IsFirst && Size.value() != L.Capacity.value();
  if (IsFirst || Size.value() > L.Capacity.value() ||
      (Size.value() == L.Capacity.value() && L.Capacity.isLiteral()))
    L.Capacity = Size.standingFor(L.Capacity);
  else
    L.Capacity = L.Capacity.standingFor(Size);
}

/// Whether \p Variable starts with elements of its own every time. Otherwise
/// its growth could feed on itself.
static bool startsAfresh(const VarDecl &Variable, const ContainerGroup &Group) {
  if (!Variable.hasLocalStorage() || !Variable.hasInit() ||
      isa<ParmVarDecl>(Variable) || Variable.getType()->isReferenceType())
    return false;
  const Expr *Init = Variable.getInit()->IgnoreImplicit()->IgnoreCasts();
  return llvm::any_of(Group.Constructions, [&](const Construction &C) {
    return C.Call == Init->IgnoreImplicit() && C.Size;
  });
}

void GroupSizes::addGrowth(unsigned Rank) {
  const auto AtRank =
      llvm::make_filter_range(Group.Operations, [&](const Operation &Op) {
        return rankOf(Op.Object->getType()) == Rank;
      });
  const bool IsOverwritten = llvm::any_of(
      AtRank, [](const Operation &Op) { return Op.What == Effect::Overwrite; });

  llvm::MapVector<const VarDecl *, Extent> Added;
  for (const Operation &Op : AtRank) {
    if (Op.What != Effect::Grow)
      continue;
    if (const std::optional<Extent> Guard = guardOf(Op)) {
      allow(Rank, *Guard);
      continue;
    }
    const VarDecl *Variable = variableOf(Op.Object);
    std::optional<Extent> Times;
    if (Variable && !IsOverwritten && startsAfresh(*Variable, Group) &&
        Variable->getParentFunctionOrMethod() == Op.In)
      Times = timesRun(Op);
    if (!Times) {
      Blocked = {cast<Expr>(Op.Site)->getExprLoc(),
                 "the container grows without a bound that is known at compile "
                 "time; use a 'cuda::std::inplace_vector' of the largest size"};
      return;
    }
    Added[Variable] = Added[Variable] + Op.Count * *Times;
  }
  // Each sum covers the first size, whatever its value.
  const Extent Initial = Levels[Rank - 1].Capacity;
  if (!Added.empty())
    Levels[Rank - 1].Capacity = 0;
  for (const auto &[Variable, Count] : Added)
    allow(Rank, Initial + Count);
}

/// The `K` if \p Test is `Variable.size() Kind K`.
static std::optional<Extent> sizeLimit(const Expr &Test,
                                       BinaryOperatorKind Kind,
                                       const VarDecl *Variable,
                                       const FunctionDecl &In) {
  const auto *Comparison = dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
  if (!Comparison || Comparison->getOpcode() != Kind ||
      variableOf(objectOfCall(*Comparison->getLHS()->IgnoreParenCasts(),
                              {"size"})) != Variable)
    return std::nullopt;
  return Extent::of(*Comparison->getRHS(), In);
}

/// The limit that \p Parent checks before it runs its part \p Child.
static std::optional<Extent> limitBefore(const Stmt &Parent, const Stmt &Child,
                                         const VarDecl *Variable,
                                         const FunctionDecl &In) {
  const auto *If = dyn_cast<IfStmt>(&Parent);
  const LoopParts Loop(Parent);
  const Expr *Condition = If && If->getThen() == &Child ? If->getCond()
                          : Loop.Body == &Child         ? Loop.Condition
                                                        : nullptr;
  for (const Expr *Test : conjunctsOf(Condition))
    if (std::optional<Extent> Limit = sizeLimit(*Test, BO_LT, Variable, In))
      return Limit;

  if (isa<CompoundStmt>(Parent))
    for (const Stmt *Earlier : Parent.children()) {
      if (Earlier == &Child)
        break;
      const auto *Test = dyn_cast<IfStmt>(Earlier);
      const Stmt *Exit = Test ? Test->getThen() : nullptr;
      if (const auto *Block = dyn_cast_if_present<CompoundStmt>(Exit))
        Exit = Block->body_back();
      if (isa_and_present<BreakStmt, ContinueStmt, ReturnStmt>(Exit))
        if (auto Limit = sizeLimit(*Test->getCond(), BO_GE, Variable, In))
          return Limit;
    }
  return std::nullopt;
}

/// The size that a test keeps \p Growth from going beyond. Only a group with
/// no other growth qualifies: that could come between the test and this one.
std::optional<Extent> GroupSizes::guardOf(const Operation &Growth) const {
  const VarDecl *Variable = variableOf(Growth.Object);
  if (!Variable || Growth.Count.value() != 1 ||
      Unit.get<CallGraph>().isRecursive(*Growth.In) ||
      containsNode<LabelStmt>(*Growth.In) ||
      llvm::count_if(Group.Operations, [](const Operation &Op) {
        return llvm::is_contained(
            {Effect::Grow, Effect::Resize, Effect::Overwrite}, Op.What);
      }) != 1)
    return std::nullopt;
  const ParentMap &Parents = Unit.get<UserCode>().parents(*Growth.In);
  const Stmt *Child = Growth.Site;
  for (const Stmt *Parent; (Parent = Parents.getParent(Child));
       Child = Parent) {
    if (auto Limit = limitBefore(*Parent, *Child, Variable, *Growth.In))
      return Limit;
    if (isLoop(Parent) || isa<SwitchCase>(Parent))
      break;
  }
  return std::nullopt;
}

/// How often \p Growth can run in one lifetime of its variable.
std::optional<Extent> GroupSizes::timesRun(const Operation &Growth) const {
  if (containsNode<LabelStmt>(*Growth.In))
    return std::nullopt;
  const ParentMap &Parents = Unit.get<UserCode>().parents(*Growth.In);
  const Stmt *Declaration =
      Parents.getParent(variableOf(Growth.Object)->getInit());
  const Stmt *Scope = Parents.getParent(Declaration);
  while (isa_and_present<SwitchCase>(Scope))
    Scope = Parents.getParent(Scope);

  Extent Times(1);
  for (const Stmt *Child = Growth.Site; Child && Child != Scope;
       Child = Parents.getParent(Child)) {
    const Stmt *Parent = Parents.getParent(Child);
    if (!Parent || !isLoop(Parent))
      continue;
    const std::optional<Extent> Count = iterationsOf(*Parent, *Growth.In);
    if (LoopParts(*Parent).Body != Child || !Count)
      return std::nullopt;
    Times = Times * *Count;
  }
  return Times;
}

std::optional<Extent> GroupSizes::iterationsOf(const Stmt &Loop,
                                               const FunctionDecl &In) const {
  if (const std::optional<LoopBound> Bound = boundOf(Loop, Unit))
    return Bound->Limit ? Extent::of(*Bound->Limit, In)
                        : Extent::derived(Bound->Iterations, Bound->Inputs, In);

  const Expr *Range = rangeCountedBy(Loop, Unit);
  if (!Range || !rankOf(Range->getType()) || Depth == MaxDepth ||
      Group.Values.contains({Range, &In}))
    return std::nullopt;
  const ContainerGroup Other({Range, &In}, Unit);
  const GroupSizes OtherSizes(Other, Unit, Depth + 1);
  if (OtherSizes.obstacle())
    return std::nullopt;
  return OtherSizes.of(Range->getType()).Capacity;
}

} // namespace clang::cutidy::array_literal
