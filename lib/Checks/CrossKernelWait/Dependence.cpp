//===- Dependence.cpp - Which statements have to keep their order ---------===//

#include "Dependence.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Trace/StreamOrder.h"

namespace clang::cutidy::cross_kernel_wait {

using namespace trace;
using Kind = Operation::Kind;

/// How many operations before the moved statements are taken to be in flight.
static constexpr unsigned MaxInFlight = 64;

Dependences::Dependences(const Trace &Run, ArrayRef<StuckLaunch> Launches,
                         const StuckLaunch &Waiter)
    : Run(Run), Launches(Launches), Waiter(Waiter) {
  for (const StuckLoop &Loop : Waiter.Loops)
    if (!LastSignal || LastSignal < Loop.Signals.back())
      LastSignal = Loop.Signals.back();
}

bool Dependences::conflict(const Access &A, const Access &B) const {
  if (!A.Stored && !B.Stored)
    return false;
  if (A.Where.isKnown() && B.Where.isKnown())
    return A.Where.mayOverlap(B.Where);
  const unsigned Time = std::max(A.At.Time, B.At.Time);
  return Run.memory().escapedAt(A.Where.Object) <= Time &&
         Run.memory().escapedAt(B.Where.Object) <= Time;
}

bool Dependences::mayAlias(const Access &A, const Access &B) const {
  const auto IsExternal = [&](const Access &X) {
    return X.Operation != None &&
           Run.memory().storageOf(X.Where.Object) == Storage::External;
  };
  return (A.Stored || B.Stored) && A.Where.Object != B.Where.Object &&
         IsExternal(A) && IsExternal(B);
}

/// Whether \p Read, which comes before the loop, is only its first poll. A
/// kernel that keeps the value, to compare against it, has to see the old one.
bool Dependences::primesLoop(const Access &Read, const StuckLoop &Loop) const {
  const LoopRun &Wait = *Loop.Run;
  const ArrayRef<Access> Inside = Run.accessesIn(Wait.Begin.Time, Wait.End);
  const ArrayRef<Access> FromLoopOn =
      Run.accessesIn(Wait.Begin.Time, Memory::Never)
          .take_while(
              [&](const Access &A) { return A.Operation == Wait.Launch; });
  const auto IsKept = [&](const Access &Copy) {
    if (!Copy.Stored)
      return false;
    if (Run.memory().storageOf(Copy.Where.Object) != Storage::Local)
      return !Copy.Stored->isInteger();
    const auto Reads = [&](const Access &A) {
      return !A.Stored && A.Where == Copy.Where;
    };
    const auto Writes = [&](const Access &A) {
      return A.Stored && A.Where == Copy.Where;
    };
    return llvm::any_of(FromLoopOn, Reads) && llvm::none_of(Inside, Writes);
  };
  return llvm::none_of(Run.accessesIn(Read.At.Time, Wait.Begin.Time), IsKept);
}

/// Whether \p A, though it is first in the trace, is meant to come after \p B.
bool Dependences::isMeantToFollow(const Access &A, const Access &B) const {
  const auto *Stuck = llvm::partition_point(
      Launches, [&](const StuckLaunch &L) { return L.Launch < A.Operation; });
  if (Stuck == Launches.end() || Stuck->Launch != A.Operation)
    return false;
  const bool PrecedesSignal = B.At.Time <= LastSignal->At.Time;
  const bool IsWriters =
      PrecedesSignal ||
      (B.Operation != None && B.Operation == LastSignal->Operation);

  return llvm::any_of(Stuck->Loops, [&](const StuckLoop &Loop) {
    const Access &Signal = *Loop.Signals.back();
    const bool IsAwaited = B.At.Time <= Signal.At.Time ||
                           (IsWriters && B.Operation == Signal.Operation);
    if (!IsAwaited)
      return false;
    const bool IsFlag = Loop.isFlag(A.Where);
    if (A.At.Time < Loop.Run->Begin.Time)
      return !A.Stored && IsFlag && primesLoop(A, Loop);
    if (!A.Stored)
      return true;
    return PrecedesSignal &&
           (IsFlag || (B.Stored && B.Operation == Signal.Operation));
  });
}

void Dependences::forEachConflict(const Step &Earlier, const Step &Later,
                                  Conflict Visit) const {
  // What a step has made for itself, nothing before it can touch.
  SmallVector<const Access *> Visible;
  for (const Access &B : accessesOf(Later))
    if (Run.memory().storageOf(B.Where.Object) != Storage::Local ||
        Run.memory().createdAt(B.Where.Object) < Later.Begin.Time)
      Visible.push_back(&B);
  for (const Access &A : accessesOf(Earlier))
    for (const Access *B : Visible)
      if (conflict(A, *B) || mayAlias(A, *B))
        Visit(A, *B);
}

std::optional<Dependence> Dependences::throughEvents(const Step &Earlier,
                                                     const Step &Later) const {
  const auto IsQueued = [](const Operation &Op) {
    return llvm::is_contained(
        {Kind::Launch, Kind::Transfer, Kind::RecordEvent, Kind::WaitForEvent},
        Op.What);
  };
  for (const Operation &B : Run.operationsIn(Later.Begin.Time, Later.End))
    for (const Operation &A :
         Run.operationsIn(Earlier.Begin.Time, Earlier.End)) {
      const bool MayWait = B.Queue.waitsFor(A.Queue) ||
                           A.Queue.What == Stream::Kind::Unknown ||
                           B.Queue.What == Stream::Kind::Unknown;
      if (IsQueued(A) && IsQueued(B) && MayWait &&
          (A.What == Kind::WaitForEvent || B.What == Kind::RecordEvent))
        return Dependence{B.Loc, "is ordered by an event after"};
    }
  return std::nullopt;
}

static std::optional<Dependence> throughNames(const Stmt &Earlier,
                                              const Stmt &Later) {
  const auto *Declaration = dyn_cast<DeclStmt>(&Earlier);
  if (!Declaration)
    return std::nullopt;
  bool IsNeeded = false;
  for (const Decl *D : Declaration->decls()) {
    // Uses of types and constants leave no sure mark in the AST.
    const auto *Variable = dyn_cast<VarDecl>(D);
    IsNeeded |= !Variable || isa<DecompositionDecl>(D) ||
                Variable->isUsableInConstantExpressions(D->getASTContext());
    forEach<DeclRefExpr>(&Later, [&](const DeclRefExpr &Name) {
      IsNeeded |= Name.getDecl() == D;
    });
  }
  if (!IsNeeded)
    return std::nullopt;
  return Dependence{Later.getBeginLoc(), "needs a name that is declared with"};
}

std::optional<Dependence> Dependences::between(const Step &Earlier,
                                               const Step &Later) {
  std::optional<Dependence> Result;
  forEachConflict(Earlier, Later, [&](const Access &A, const Access &B) {
    if (Result || isMeantToFollow(A, B))
      return;
    if (!conflict(A, B))
      AssumesNoAliasing = true;
    else if (!A.Where.isKnown() || !B.Where.isKnown())
      Result = {B.Loc, "may share memory with"};
    else
      Result = {B.Loc, !B.Stored  ? "reads memory that is written by"
                       : A.Stored ? "writes memory that is also written by"
                                  : "overwrites memory that is read by"};
  });
  if (!Result)
    Result = throughEvents(Earlier, Later);
  return Result ? Result : throughNames(Earlier.statement(), Later.statement());
}

bool Dependences::feedsWaiter(const Step &Holder, const Step &Later) const {
  bool Feeds = false;
  forEachConflict(Holder, Later, [&](const Access &A, const Access &B) {
    Feeds |= A.Operation == Waiter.Launch && !A.Stored && conflict(A, B) &&
             A.At.Time > Waiter.Loops.front().Run->Begin.Time;
  });
  return Feeds;
}

/// An access that waits for the operation \p Index only in the old order.
const Access *Dependences::findLostOrder(unsigned Index,
                                         ArrayRef<const Step *> Before,
                                         ArrayRef<const Step *> After) const {
  const unsigned Start = Run.operations()[Index].At.Time;
  const unsigned Begin = Before.front()->Begin.Time;
  unsigned End = Before.back()->End;
  // What is moved before the operation has been judged by `between`.
  const auto *Own = llvm::find_if(After, [&](const Step *S) {
    return S->Begin.Time < Start && Start <= S->End;
  });
  const ArrayRef<const Step *> Following(
      Own == After.end() ? After.begin() : Own, After.end());

  StreamOrder Old(Run, Index), New(Run, Index);
  Old.follow(Start, End);
  New.follow(Start, Begin);
  SmallVector<ArrayRef<Access>> Periods;
  for (const Step *S : Following) {
    New.follow(std::max(Start, S->Begin.Time), S->End);
    Periods.push_back(accessesOf(*S));
  }
  for (const Operation &Next : Run.operationsIn(End, Memory::Never)) {
    if (New.includes(Old))
      break;
    Old.follow(End, Next.At.Time);
    New.follow(End, Next.At.Time);
    End = Next.At.Time;
  }
  if (!New.includes(Old)) {
    Old.follow(End, Memory::Never);
    New.follow(End, Memory::Never);
    End = Memory::Never;
  }
  Periods.push_back(Run.accessesIn(Before.back()->End, End));

  const ArrayRef<Access> Made =
      Run.accessesIn(Start, Memory::Never).take_while([&](const Access &A) {
        return A.Operation == Index;
      });
  for (const ArrayRef<Access> Period : Periods)
    for (const Access &B : Period)
      if (B.Operation != Index && Old.holdsBack(B) && !New.holdsBack(B) &&
          llvm::any_of(Made, [&](const Access &A) { return conflict(A, B); }))
        return &B;
  return nullptr;
}

const Access *Dependences::findLostOrder(ArrayRef<const Step *> Before,
                                         ArrayRef<const Step *> After) const {
  const unsigned Begin = Before.front()->Begin.Time;
  const size_t First = Run.operationsIn(0, Begin).size();
  const size_t Last = Run.operationsIn(0, Before.back()->End).size();
  for (size_t Index = First - std::min<size_t>(First, MaxInFlight);
       Index < Last; ++Index)
    if (const Kind What = Run.operations()[Index].What;
        What == Kind::Launch || What == Kind::Transfer)
      if (const Access *Lost = findLostOrder(Index, Before, After))
        return Lost;
  return nullptr;
}

} // namespace clang::cutidy::cross_kernel_wait
