//===- WriterFirst.cpp - Launching the writer before the waiter -----------===//

#include "WriterFirst.h"
#include "cutidy/Analysis/Trace/StreamOrder.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::cross_kernel_wait {

using namespace trace;
using Kind = Operation::Kind;

/// Every place to cut a span at is tried, so its length has a limit.
static constexpr unsigned MaxSpan = 32;
/// How many operations before the span are taken to be in flight.
static constexpr unsigned MaxInFlight = 64;

static bool holds(const Step &S, Moment At) {
  return S.Begin.Time < At.Time && At.Time <= S.End;
}

SmallVector<const Step *> findSpan(const StuckLaunch &Waiter,
                                   const Trace &Run) {
  const Access *First = Waiter.Loops.front().Signals.front();
  const Access *Last = First;
  for (const StuckLoop &Loop : Waiter.Loops) {
    First = std::min(First, Loop.Signals.front());
    Last = std::max(Last, Loop.Signals.back());
  }
  const ArrayRef<Step> Steps = Run.steps();
  for (unsigned Own = Waiter.Step; Own != None && !holds(Steps[Own], First->At);
       Own = Steps[Own].Parent) {
    SmallVector<const Step *> Span;
    for (unsigned S = Own; S != None && Span.size() < MaxSpan;
         S = Steps[S].Next) {
      Span.push_back(&Steps[S]);
      if (holds(Steps[S], Last->At))
        return Span;
    }
  }
  return {};
}

/// Whether \p Read, which comes before the loop, is only its first poll. A
/// kernel that keeps the value, to compare against it, has to see the old one.
static bool primesLoop(const Access &Read, const StuckLoop &Loop,
                       const Trace &Run) {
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

/// Whether \p A is over by the time that one of the signals of \p Loop is.
static bool isPublished(const Access &A, const StuckLoop &Loop,
                        const Trace &Run) {
  return llvm::any_of(Loop.Signals, [&](const Access *Signal) {
    if (A.Operation == None || A.Operation == Signal->Operation)
      return A.Operation != None || A.At.Time <= Signal->At.Time;
    StreamOrder Order(Run, A.Operation);
    Order.follow(Run.operations()[A.Operation].At.Time, Signal->At.Time);
    return Run.operations()[A.Operation].Blocks ? A.At.Time <= Signal->At.Time
                                                : Order.holdsBack(*Signal);
  });
}

namespace {

/// Two runs of statements that are to change places. The first starts with the
/// waiter's launch, and the second has the writes that it waits for.
class Exchange {
public:
  Exchange(Fix &F, const StuckLaunch &Waiter, ArrayRef<const Step *> Span,
           size_t Cut, ArrayRef<StuckLaunch> Launches, Trace &Run)
      : F(F), Waiter(Waiter), Span(Span), Cut(Cut), Launches(Launches),
        Run(Run), Begin(Span.front()->Begin.Time),
        Middle(Span[Cut]->Begin.Time), End(Span.back()->End),
        Name(quotedName(*Run.operations()[Waiter.Launch].Callee)) {}

  void make();

private:
  const StuckLaunch *stuckLaunchOf(const Access &A) const;
  bool conflict(const Access &A, const Access &B) const;
  void forEachConflict(
      ArrayRef<const Step *> Steps,
      llvm::function_ref<void(const Access &, const Access &)> Visit);
  bool isMeantToFollow(const Access &A, const Access &B) const;
  void checkStatements(ArrayRef<Stmt *> First, ArrayRef<Stmt *> Second);
  void checkMemory();
  void checkWaits();
  void checkEvents();
  void checkOrderAfter(unsigned Index);

  void refuse(SourceLocation Loc, StringRef Relation) {
    F.refuse(Loc,
             "the writer cannot go first, since this " + Relation + " " + Name);
  }

  Fix &F;
  const StuckLaunch &Waiter;
  ArrayRef<const Step *> Span;
  size_t Cut;
  ArrayRef<StuckLaunch> Launches;
  Trace &Run;
  unsigned Begin, Middle, End;
  std::string Name;
};

} // namespace

const StuckLaunch *Exchange::stuckLaunchOf(const Access &A) const {
  const auto *Stuck = llvm::partition_point(
      Launches, [&](const StuckLaunch &L) { return L.Launch < A.Operation; });
  return Stuck != Launches.end() && Stuck->Launch == A.Operation ? Stuck
                                                                 : nullptr;
}

bool Exchange::conflict(const Access &A, const Access &B) const {
  if (!A.Stored && !B.Stored)
    return false;
  if (A.Where.isKnown() && B.Where.isKnown())
    return A.Where.mayOverlap(B.Where);
  const unsigned Time = std::max(A.At.Time, B.At.Time);
  return Run.memory().escapedAt(A.Where.Object) <= Time &&
         Run.memory().escapedAt(B.Where.Object) <= Time;
}

/// \p Steps are one execution of the statements, which may have ended early.
void Exchange::forEachConflict(
    ArrayRef<const Step *> Steps,
    llvm::function_ref<void(const Access &, const Access &)> Visit) {
  if (Steps.size() <= Cut)
    return;
  const Memory &History = Run.memory();
  const auto IsExternal = [&](const Access &A) {
    return A.Operation != None &&
           History.storageOf(A.Where.Object) == Storage::External;
  };
  const unsigned Between = Steps[Cut]->Begin.Time;
  for (const Access &B : Run.accessesIn(Between, Steps.back()->End)) {
    // What the second run has made for itself, the first cannot touch.
    if (History.storageOf(B.Where.Object) == Storage::Local &&
        History.createdAt(B.Where.Object) > Between)
      continue;
    for (const Access &A : Run.accessesIn(Steps.front()->Begin.Time, Between))
      if (conflict(A, B))
        Visit(A, B);
      else if ((A.Stored || B.Stored) && A.Where.Object != B.Where.Object &&
               IsExternal(A) && IsExternal(B) && !isMeantToFollow(A, B))
        F.assume("the pointers that come from outside do not overlap");
  }
}

/// Whether \p A, though it is first in the trace, is meant to come after \p B:
/// it is part of a wait, or follows one, for what publishes \p B.
bool Exchange::isMeantToFollow(const Access &A, const Access &B) const {
  const StuckLaunch *Stuck = stuckLaunchOf(A);
  return Stuck && llvm::any_of(Stuck->Loops, [&](const StuckLoop &Loop) {
           const bool IsFlag = Loop.isFlag(A.Where);
           if (!isPublished(B, Loop, Run))
             return false;
           if (A.At.Time < Loop.Run->Begin.Time)
             return !A.Stored && IsFlag && primesLoop(A, Loop, Run);
           return !A.Stored || (B.At.Time <= Loop.Signals.back()->At.Time &&
                                (IsFlag || B.Stored));
         });
}

void Exchange::checkMemory() {
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Judged;
  forEachConflict(Span, [&](const Access &A, const Access &B) {
    Judged.insert({A.Loc, B.Loc});
    if (!F.isRefused() && !isMeantToFollow(A, B))
      refuse(B.Loc, !A.Where.isKnown() || !B.Where.isKnown()
                        ? "may share memory with"
                    : !B.Stored ? "reads memory that is written by"
                    : A.Stored  ? "writes memory that is also written by"
                                : "overwrites memory that is read by");
  });
  for (const Step &Other : Run.steps()) {
    if (F.isRefused() || &Other == Span.front() ||
        Other.statement().getBeginLoc() !=
            Span.front()->statement().getBeginLoc())
      continue;
    SmallVector<const Step *> Steps = {&Other};
    while (Steps.size() < Span.size() && Steps.back()->Next != None)
      Steps.push_back(&Run.steps()[Steps.back()->Next]);
    forEachConflict(Steps, [&](const Access &A, const Access &B) {
      if (!Judged.contains({A.Loc, B.Loc}))
        F.refuse(Other.statement().getBeginLoc(),
                 "these statements also run with other arguments, for which "
                 "their order matters");
    });
  }
}

/// The waiter will find the flag set at once, and all the second run done.
void Exchange::checkWaits() {
  for (const StuckLoop &Loop : Waiter.Loops) {
    if (!Loop.OnlyWaits)
      F.refuse(Loop.Run->Loop->getBeginLoc(),
               "this loop works while it waits, and would not if the writer "
               "went first");
    SmallVector<Access> Made(Loop.Assumed.begin(), Loop.Assumed.end());
    llvm::copy_if(
        Run.accessesIn(Middle, End), std::back_inserter(Made),
        [&](const Access &A) { return A.Stored && Loop.polls(A.Where); });
    if (Run.replay(*Loop.Run, Made).stays() || !Run.canReplay())
      F.refuse(Made.back().Loc, "this write changes the value again, so " +
                                    Name +
                                    " would miss it if the writer went first");
  }
  const ArrayRef<Access> Rest =
      Run.accessesIn(Waiter.Loops.front().Run->Begin.Time, Middle);
  const ArrayRef<Access> Own = Rest.take_while(
      [&](const Access &A) { return A.Operation == Waiter.Launch; });
  for (const Access &Write : Rest.drop_front(Own.size()))
    if (Write.Stored && !stuckLaunchOf(Write) &&
        llvm::any_of(Own, [&](const Access &A) {
          return !A.Stored && conflict(A, Write);
        }))
      refuse(Write.Loc, "has to write its data before the wait ends in");
}

void Exchange::checkEvents() {
  const auto IsQueued = [](const Operation &Op) {
    return llvm::is_contained(
        {Kind::Launch, Kind::Transfer, Kind::RecordEvent, Kind::WaitForEvent},
        Op.What);
  };
  const auto WaitsForWaiter = [&](const Operation &Op) {
    StreamOrder Order(Run, Waiter.Launch);
    Order.follow(Run.operations()[Waiter.Launch].At.Time, Op.At.Time);
    return Order.blocker() != nullptr;
  };
  for (const Operation &A : Run.operationsIn(Begin, Middle)) {
    for (const Operation &B : Run.operationsIn(Middle, End))
      if (IsQueued(A) && IsQueued(B) &&
          (A.What == Kind::WaitForEvent || B.What == Kind::RecordEvent) &&
          (B.Queue.waitsFor(A.Queue) || A.Queue.What == Stream::Kind::Unknown ||
           B.Queue.What == Stream::Kind::Unknown))
        refuse(B.Loc, "is ordered by an event after");
    // A call that is not followed may have left work in any stream.
    if (A.Blocks)
      for (const Access &B : Run.accessesIn(Middle, End))
        if (B.Operation != None && B.Where.isKnown() &&
            (Run.memory().escapedAt(B.Where.Object) <= A.At.Time ||
             (A.What != Kind::Transfer && !WaitsForWaiter(A))))
          refuse(B.Loc, "may need the host to wait after it launches");
  }
}

/// Checks that all which waits for the operation \p Index, and has to, still
/// does in the new order.
void Exchange::checkOrderAfter(unsigned Index) {
  const unsigned Start = Run.operations()[Index].At.Time;
  StreamOrder Old(Run, Index), New(Run, Index);
  Old.follow(Start, End);
  New.follow(Start, Begin);
  // What overtakes the operation is for `checkMemory` to judge.
  const bool IsOvertaken = Begin < Start && Start <= Middle;
  if (!IsOvertaken)
    New.follow(std::max(Start, Middle), End);
  New.follow(IsOvertaken ? Start : Begin, Middle);
  unsigned Reached = End;
  for (const Operation &Next : Run.operationsIn(End, Memory::Never)) {
    if (New.includes(Old))
      break;
    Old.follow(Reached, Next.At.Time);
    New.follow(std::exchange(Reached, Next.At.Time), Next.At.Time);
  }
  if (!New.includes(Old)) {
    Old.follow(Reached, Memory::Never);
    New.follow(std::exchange(Reached, Memory::Never), Memory::Never);
  }
  const ArrayRef<Access> Made =
      Run.accessesIn(Start, Memory::Never).take_while([&](const Access &A) {
        return A.Operation == Index;
      });
  for (const Access &B : Run.accessesIn(Begin, Reached))
    if (B.Operation != Index &&
        !(IsOvertaken && Middle < B.At.Time && B.At.Time <= End) &&
        Old.holdsBack(B) && !New.holdsBack(B) &&
        llvm::any_of(Made, [&](const Access &A) { return conflict(A, B); }))
      return F.refuse(B.Loc, "with the writer first, this would no longer wait "
                             "for the work that it depends on");
}

/// The names that \p Statements use without a qualifier or an object.
static llvm::SmallDenseSet<DeclarationName>
namesIn(ArrayRef<Stmt *> Statements) {
  llvm::SmallDenseSet<DeclarationName> Names;
  for (const Stmt *S : Statements)
    forEachStmt(S, [&](const Stmt &Part) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(&Part))
        Names.insert(Name->getDecl()->getDeclName());
      if (const auto *Member = dyn_cast<MemberExpr>(&Part);
          Member && Member->isImplicitAccess())
        Names.insert(Member->getMemberDecl()->getDeclName());
    });
  return Names;
}

void Exchange::checkStatements(ArrayRef<Stmt *> First,
                               ArrayRef<Stmt *> Second) {
  const auto UsedFirst = namesIn(First), UsedSecond = namesIn(Second);
  for (const auto &[Index, S] : llvm::enumerate(Span)) {
    if (exitsOf(&S->statement()).HasLabel ||
        S->Position != Span.front()->Position + Index)
      F.refuse(S->statement().getBeginLoc(),
               "the writer would have to move across a label");
    if (S->MayJump)
      F.assume("no early exit is taken between the two");
    const auto *Declaration = dyn_cast<DeclStmt>(&S->statement());
    for (const Decl *D : Declaration ? Declaration->decls()
                                     : DeclStmt::decl_const_range({}, {})) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      // Uses of types and constants leave no sure mark in the AST.
      if (Index < Cut &&
          (!Variable || isa<DecompositionDecl>(D) ||
           Variable->isUsableInConstantExpressions(D->getASTContext()) ||
           UsedSecond.contains(Variable->getDeclName())))
        refuse(D->getLocation(), "declares a name after");
      if (Index >= Cut && Variable &&
          UsedFirst.contains(Variable->getDeclName()))
        F.refuse(D->getLocation(), "moved up with the writer, " +
                                       quotedName(*Variable) +
                                       " would hide another name; rename it");
    }
  }
}

void Exchange::make() {
  for (const Operation &Op : Run.operationsIn(Begin, End))
    if (Op.What == Kind::Unseen)
      F.assume("the order does not matter to " +
               (Op.Callee ? quotedName(*Op.Callee)
                          : "the code that could not be followed"));
  const ArrayRef<Stmt *> All(
      Span.front()->Block->body_begin() + Span.front()->Position, Span.size());
  checkMemory();
  checkEvents();
  checkStatements(All.take_front(Cut), All.drop_front(Cut));
  checkWaits();
  const size_t Earlier = Run.operationsIn(0, Begin).size();
  for (size_t Index = Earlier - std::min<size_t>(Earlier, MaxInFlight);
       !F.isRefused() && Index < Run.operationsIn(0, End).size(); ++Index)
    if (llvm::is_contained({Kind::Launch, Kind::Transfer},
                           Run.operations()[Index].What))
      checkOrderAfter(Index);
  swapStatements(F, All.take_front(Cut), All.drop_front(Cut));
}

void moveWriterFirst(Fix &F, const StuckLaunch &Waiter,
                     ArrayRef<const Step *> Span,
                     ArrayRef<StuckLaunch> Launches, Trace &Run) {
  if (Span.empty())
    return F.refuse(Run.operations()[Waiter.Launch].Loc,
                    "the launch and the write are not separate statements of "
                    "one block, so they cannot simply change places");
  const auto HasSignal = [&](const Step *S) {
    return llvm::any_of(Waiter.Loops, [&](const StuckLoop &Loop) {
      return holds(*S, Loop.Signals.front()->At);
    });
  };
  // The second run takes as little as it can, and never the call by which the
  // host waits for the waiter.
  const Operation *Blocker = Waiter.Loops.front().Blocker;
  for (size_t Cut = llvm::find_if(Span, HasSignal) - Span.begin();; --Cut) {
    Fix Attempt = F;
    Exchange(Attempt, Waiter, Span, Cut, Launches, Run).make();
    if (!Attempt.isRefused() || Cut == 1 ||
        (Blocker && Blocker->What != Kind::Transfer &&
         holds(*Span[Cut - 1], Blocker->At)))
      return F.append(Attempt);
  }
}

} // namespace clang::cutidy::cross_kernel_wait
