//===- WriterFirst.cpp - Moving a writer before its waiter ----------------===//

#include "Dependence.h"
#include "WriterFirst.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Reorder.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/BitVector.h"

namespace clang::cutidy::cross_kernel_wait {

using namespace trace;

/// Statements are compared in pairs, so their number has a limit.
static constexpr unsigned MaxSpan = 200;

WriterFirst::WriterFirst(Trace &Run, ArrayRef<StuckLaunch> Launches)
    : Run(Run), Launches(Launches) {
  for (const Step &S : Run.steps())
    Executions[S.statement().getBeginLoc()].push_back(&S);
}

static bool holds(const Step &S, const Access &A) {
  return S.Begin.Time < A.At.Time && A.At.Time <= S.End;
}

SmallVector<const Step *>
WriterFirst::findSpan(const StuckLaunch &Waiter) const {
  const Access *First = Waiter.Loops.front().Signals.front();
  const Access *Last = First;
  for (const StuckLoop &Loop : Waiter.Loops) {
    First = std::min(First, Loop.Signals.front());
    Last = std::max(Last, Loop.Signals.back());
  }
  const ArrayRef<Step> Steps = Run.steps();
  for (unsigned Own = Waiter.Step; Own != None && !holds(Steps[Own], *First);
       Own = Steps[Own].Parent) {
    SmallVector<const Step *> Span;
    for (unsigned S = Own; S != None && Span.size() < MaxSpan;
         S = Steps[S].Next) {
      Span.push_back(&Steps[S]);
      if (holds(Steps[S], *Last))
        return Span;
    }
  }
  return {};
}

class WriterFirst::Planner {
public:
  Planner(const WriterFirst &Owner, Fix &F, const StuckLaunch &Waiter,
          ArrayRef<const Step *> Span)
      : Owner(Owner), Run(Owner.Run), F(F), Waiter(Waiter), Span(Span),
        Moved(Span.size()), Order(Run, Owner.Launches, Waiter) {}

  void plan();

private:
  using SitePairs = llvm::DenseSet<std::pair<SourceLocation, SourceLocation>>;

  ArrayRef<Operation> operationsOf(const Step &S) const {
    return Run.operationsIn(S.Begin.Time, S.End);
  }
  std::string waiterName() const {
    return quotedName(*Run.operations()[Waiter.Launch].Callee);
  }

  void chooseWriters();
  void addWhatTheyNeed();
  void addErrorCheck();
  void checkControlFlow();
  void checkHiddenNames();
  void checkFinalValues();
  void checkOtherExecutions();
  SitePairs findConflicts(ArrayRef<const Step *> Steps) const;

  const WriterFirst &Owner;
  Trace &Run;
  Fix &F;
  const StuckLaunch &Waiter;
  SmallVector<const Step *> Span;
  /// The members of `Span` that go to its front.
  llvm::BitVector Moved;
  Dependences Order;
};

/// Data that is written ahead of the flag is published with it.
void WriterFirst::Planner::chooseWriters() {
  for (unsigned I = 1; I < Span.size(); ++I) {
    const auto Signals = [&](const StuckLoop &Loop) {
      return llvm::any_of(Loop.Signals,
                          [&](const Access *A) { return holds(*Span[I], *A); });
    };
    Moved[I] = llvm::any_of(Waiter.Loops, Signals) ||
               Order.feedsWaiter(*Span.front(), *Span[I]);
  }
}

void WriterFirst::Planner::addWhatTheyNeed() {
  for (unsigned Later = Span.size() - 1; Later > 0; --Later)
    for (unsigned Earlier = 0; Earlier < Later && Moved[Later]; ++Earlier) {
      const std::optional<Dependence> Reason =
          Moved[Earlier] ? std::nullopt
                         : Order.between(*Span[Earlier], *Span[Later]);
      if (Reason && Earlier == 0)
        return F.refuse(Reason->Loc, "the writer cannot go first, since this " +
                                         Reason->Relation + " " + waiterName());
      if (Reason)
        Moved.set(Earlier);
    }
}

/// If each launch is followed by its own error check, that stays so.
void WriterFirst::Planner::addErrorCheck() {
  const auto OnlyChecks = [&](const Step &S) {
    const ArrayRef<Operation> Calls = operationsOf(S);
    return Calls.size() == 1 && Calls[0].What == Operation::Kind::LastError;
  };
  if (Span.back()->Next == None || !OnlyChecks(*Span[1]))
    return;
  const Step &Check = Run.steps()[Span.back()->Next];
  if (!OnlyChecks(Check) || Check.MayJump ||
      llvm::any_of(llvm::seq(Span.size()), [&](size_t I) {
        return !Moved[I] && Order.between(*Span[I], Check);
      }))
    return;
  Span.push_back(&Check);
  Moved.push_back(true);
}

void WriterFirst::Planner::checkControlFlow() {
  for (const auto &[Index, S] : llvm::enumerate(Span)) {
    if (isa<SwitchCase, LabelStmt>(S->statement()) ||
        S->Position != Span.front()->Position + Index)
      F.refuse(S->statement().getBeginLoc(),
               "the writer would have to move across a label");
    if (S->MayJump)
      F.assume("no early exit is taken between the two");
    for (const Operation &Op : operationsOf(*S))
      if (Op.What == Operation::Kind::Unseen)
        F.assume("the order does not matter to " +
                 (Op.Callee ? quotedName(*Op.Callee)
                            : "the code that could not be followed"));
  }
}

/// A declaration that moves up must not capture a name in what it passes.
void WriterFirst::Planner::checkHiddenNames() {
  llvm::SmallDenseSet<DeclarationName> Used;
  for (const auto &[Index, S] : llvm::enumerate(Span)) {
    if (!Moved[Index]) {
      forEach<DeclRefExpr>(&S->statement(), [&](const DeclRefExpr &Name) {
        Used.insert(Name.getDecl()->getDeclName());
      });
      forEach<MemberExpr>(&S->statement(), [&](const MemberExpr &Name) {
        if (Name.isImplicitAccess())
          Used.insert(Name.getMemberDecl()->getDeclName());
      });
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S->statement())) {
      for (const Decl *D : Declaration->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(D);
            Named && Used.contains(Named->getDeclName()))
          F.refuse(D->getLocation(), "moved up with the writer, " +
                                         quotedName(*Named) +
                                         " would hide another name; rename it");
    }
  }
}

/// The waiter may now start after all that the writers do.
void WriterFirst::Planner::checkFinalValues() {
  for (const StuckLoop &Loop : Waiter.Loops) {
    SmallVector<Access> Made(Loop.Assumed.begin(), Loop.Assumed.end());
    for (const unsigned Index : Moved.set_bits())
      llvm::copy_if(Run.accessesIn(Span[Index]->Begin.Time, Span[Index]->End),
                    std::back_inserter(Made), [&](const Access &A) {
                      return A.Stored && Loop.polls(A.Where);
                    });
    if (Run.replay(*Loop.Run, Made).stays() || !Run.canReplay())
      F.refuse(Made.back().Loc, "this write changes the value again, so " +
                                    waiterName() +
                                    " would miss it if the writer went first");
  }
}

/// The conflicts whose order is reversed when \p Steps move as `Span` does.
WriterFirst::Planner::SitePairs
WriterFirst::Planner::findConflicts(ArrayRef<const Step *> Steps) const {
  SitePairs Result;
  for (unsigned Later = 1; Later < Steps.size(); ++Later)
    for (unsigned Earlier = 0; Earlier < Later && Moved[Later]; ++Earlier)
      if (!Moved[Earlier])
        Order.forEachConflict(*Steps[Earlier], *Steps[Later],
                              [&](const Access &A, const Access &B) {
                                Result.insert({A.Loc, B.Loc});
                              });
  return Result;
}

/// The same statements may also run with other arguments.
void WriterFirst::Planner::checkOtherExecutions() {
  const SitePairs Judged = findConflicts(Span);
  for (const Step *Other :
       Owner.Executions.at(Span.front()->statement().getBeginLoc())) {
    SmallVector<const Step *> Steps = {Other};
    while (Steps.size() < Span.size() && Steps.back()->Next != None)
      Steps.push_back(&Run.steps()[Steps.back()->Next]);
    if (llvm::any_of(findConflicts(Steps),
                     [&](const auto &Pair) { return !Judged.contains(Pair); }))
      return F.refuse(Other->statement().getBeginLoc(),
                      "these statements also run with other arguments, for "
                      "which their order matters");
  }
}

void WriterFirst::Planner::plan() {
  chooseWriters();
  addWhatTheyNeed();
  if (F.isRefused())
    return;
  addErrorCheck();
  checkControlFlow();
  checkHiddenNames();
  checkFinalValues();
  checkOtherExecutions();
  if (Order.assumesNoAliasing())
    F.assume("the pointers that come from outside do not overlap");

  SmallVector<unsigned> Indices =
      llvm::to_vector(llvm::seq<unsigned>(Span.size()));
  std::stable_partition(Indices.begin(), Indices.end(),
                        [&](unsigned I) { return Moved.test(I); });
  const SmallVector<const Step *> Reordered = llvm::to_vector(
      llvm::map_range(Indices, [&](unsigned I) { return Span[I]; }));
  if (const Access *Lost = Order.findLostOrder(Span, Reordered))
    F.refuse(Lost->Loc, "with the writer first, this would no longer wait for "
                        "the work that it depends on");
  if (!F.isRefused())
    reorderStatements(F, *Span.front()->Block, Span.front()->Position, Indices);
}

void WriterFirst::plan(Fix &F, const StuckLaunch &Waiter,
                       ArrayRef<const Step *> Span) const {
  if (Span.empty())
    return F.refuse(Run.operations()[Waiter.Launch].Loc,
                    "the launch and the write are not separate statements of "
                    "one block, so they cannot simply change places");
  Planner(*this, F, Waiter, Span).plan();
}

} // namespace clang::cutidy::cross_kernel_wait
