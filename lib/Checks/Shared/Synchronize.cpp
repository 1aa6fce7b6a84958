//===- Synchronize.cpp - Waiting for the device before the host goes on ---===//

#include "KnownControl.h"
#include "RuntimeLifetime.h"
#include "Synchronize.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Edit/Snippet.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy {

static constexpr StringRef WaitText = "cudaDeviceSynchronize();";

namespace {
class Planner {
public:
  Planner(Fix &F, const BlockFlow &Flow, const BlockUsers &Users,
          Analyses &Unit)
      : F(F), Flow(Flow), Users(Users), Code(Unit.get<UserCode>()),
        Device(Unit.get<DeviceCode>()), Builds(Unit.get<OtherBuilds>()) {}

  /// \p Stream is null for the default stream.
  /// Says whether it has added a wait.
  bool waitAfter(Occurrence Start, const Expr *Stream);
  void waitAfterAlgorithms();

private:
  const Directive *directiveIn(SourceLocation Begin, SourceLocation End) const;
  void waitAbove(SourceLocation First, const Stmt &Like);
  bool waitAtEnd(const CompoundStmt &Block);
  bool waitInBraces(const Stmt &S, const ParentMap &Parents);
  bool endsLifetimes(const Stmt &Scope) const;
  bool mayChange(const Stmt &S, const FunctionDecl &In,
                 const Expr *Stream) const;
  bool isWait(const Stmt &S, const FunctionDecl &In, const Expr *Stream,
              unsigned Depth) const;
  bool isHarmless(const Stmt &S, const FunctionDecl &In) const;
  bool waitsFirst(const Stmt &S, const FunctionDecl &In, const Expr *Stream,
                  unsigned Depth = 0) const;

  Fix &F;
  const BlockFlow &Flow;
  const BlockUsers &Users;
  const UserCode &Code;
  const DeviceCode &Device;
  OtherBuilds &Builds;

  /// Whether an error may now be that of a later launch.
  bool HasLaunchedAgain = false;
};
} // namespace

/// The first one between two places of a file, or null.
const Directive *Planner::directiveIn(SourceLocation Begin,
                                      SourceLocation End) const {
  const SourceManager &SM = F.source().getSourceManager();
  const std::deque<Directive> &All = Code.directives(Begin).all();
  const auto Next = llvm::partition_point(All, [&](const Directive &D) {
    return D.Range.getBegin() < SM.getExpansionLoc(Begin);
  });
  return Next != All.end() && Next->Range.getBegin() < SM.getExpansionLoc(End)
             ? &*Next
             : nullptr;
}

/// The status that \p Condition compares with `cudaSuccess` by \p Op, or null.
static const Expr *statusIn(const Expr &Condition, BinaryOperatorKind Op) {
  const auto *Test = dyn_cast<BinaryOperator>(Condition.IgnoreParenImpCasts());
  if (Test && Test->getOpcode() == Op)
    for (const auto &[Status, Other] :
         {std::pair(Test->getLHS(), Test->getRHS()),
          {Test->getRHS(), Test->getLHS()}})
      if (const auto *Name = dyn_cast<DeclRefExpr>(Other->IgnoreImpCasts());
          Name && nameOf(Name->getDecl()) == "cudaSuccess")
        return Status->IgnoreParenImpCasts();
  return nullptr;
}

static bool testsLaunch(const Stmt &S) {
  return runtimeCallOf(calleeOf(S)) == RuntimeCall::LastError;
}

static bool leavesOnlyOnError(const Stmt *S) {
  if (!S || !exitsOf(S).any())
    return true;
  if (const auto *If = dyn_cast<IfStmt>(S))
    return If->getCond() && statusIn(*If->getCond(), BO_NE) &&
           leavesOnlyOnError(If->getElse());
  return (isa<CompoundStmt>(S) || runsOnce(*S)) &&
         llvm::all_of(S->children(), leavesOnlyOnError);
}

bool Planner::isHarmless(const Stmt &S, const FunctionDecl &In) const {
  // After a launch that has failed there is nothing to wait for. The error may
  // be an older one, so no caller may be left to read the memory.
  const Exits Ways = exitsOf(&S);
  return (!Ways.any() || (In.isMain() && !HasLaunchedAgain && !Ways.Breaks &&
                          !Ways.Continues && !containsNode<GotoStmt>(&S) &&
                          !containsNode<CUDAKernelCallExpr>(&S) &&
                          anyStmt(&S, testsLaunch) && leavesOnlyOnError(&S))) &&
         !directiveIn(S.getBeginLoc(), S.getEndLoc()) &&
         !anyStmt(&S,
                  [&](const Stmt &Part) { return Users.touches(Part, In); });
}

/// Whether a call may change the variable or member \p Stream.
static bool isExposed(const ValueDecl &Stream, const UserCode &Code) {
  return !Stream.getParentFunctionOrMethod() ||
         Stream.getType()->isReferenceType() ||
         llvm::any_of(Code.referencesTo(Stream), [&](Occurrence Name) {
           if (onlyReads(Name, Code))
             return false;
           const Stmt *User = Name.Site;
           do
             User = Name.In == Stream.getParentFunctionOrMethod()
                        ? consumerOf(*User, Code.parents(*Name.In))
                        : nullptr;
           while (isa_and_present<UnaryOperator, ArraySubscriptExpr>(User));
           return !User || runtimeCallOf(calleeOf(*User)) == RuntimeCall::None;
         });
}

/// Whether \p Stream may be another one after \p S.
bool Planner::mayChange(const Stmt &S, const FunctionDecl &In,
                        const Expr *Stream) const {
  return anyStmt(&S, [&](const Stmt &Part) {
    const auto *E = dyn_cast<Expr>(&Part);
    const DeclaratorDecl *D =
        isa<DeclRefExpr, MemberExpr>(Part) ? declarationNamedBy(*E) : nullptr;
    const FunctionDecl *Callee = calleeOf(Part);
    const bool MayStore = isa<CallExpr>(Part)
                              ? !isa<CUDAKernelCallExpr>(Part) &&
                                    (!Callee || isUserCode(*Callee) ||
                                     isInHostStandardLibrary(*Callee))
                              : storesBeyondLocals(Part);
    if (MayStore && containsNode<CallExpr, UnaryOperator>(Stream))
      return true;
    return (D || MayStore) && anyStmt(Stream, [&](const Stmt &Operand) {
             const DeclaratorDecl *Named =
                 declarationNamedBy(cast<Expr>(Operand));
             return Named && (D ? Named == D && !onlyReads({E, &In}, Code)
                                : isExposed(*Named, Code));
           });
  });
}

bool Planner::isWait(const Stmt &S, const FunctionDecl &In, const Expr *Stream,
                     unsigned Depth) const {
  constexpr int64_t DeviceToHost = 2;
  ASTContext &Context = In.getASTContext();
  const auto [Callee, Object, Arguments] = partsOf(S);
  const RuntimeCall What = runtimeCallOf(Callee);
  if (!Callee || Builds.mayLeaveOut(S.getBeginLoc()))
    return false;
  if (What == RuntimeCall::SyncStream)
    return Stream ? isSameExpr(*Stream, *Arguments[0], Context) &&
                        !hasEffects(*Stream)
                  : isNull(*Arguments[0], Context);
  // A copy of no bytes returns at once.
  if (nameOf(Callee) == "cudaMemcpy")
    return !Stream && constantValue(*Arguments[2], Context) > 0 &&
           constantValue(*Arguments[3], Context) == DeviceToHost &&
           !Flow.Transfers.contains({cast<Expr>(&S), &In});
  return What == RuntimeCall::SyncDevice ||
         (!Depth && isUserCode(*Callee) && Callee->getBody() &&
          !isa<CXXMethodDecl>(Callee) &&
          Builds.variantsOf(definitionOf(*Callee)).empty() &&
          waitsFirst(*Callee->getBody(), definitionOf(*Callee), Stream, 1));
}

/// Whether \p S surely waits before it does any harm.
bool Planner::waitsFirst(const Stmt &S, const FunctionDecl &In,
                         const Expr *Stream, unsigned Depth) const {
  const auto Waits = [&](const Stmt *Part) {
    return Part && waitsFirst(*Part, In, Stream, Depth);
  };
  const auto IsHarmless = [&](const Stmt *Part) {
    return !Part || (isHarmless(*Part, In) && !mayChange(*Part, In, Stream));
  };
  if (const auto *Op = dyn_cast<BinaryOperator>(&S); Op && Op->isLogicalOp()) {
    const Expr *Status =
        statusIn(*Op->getLHS(), Op->getOpcode() == BO_LAnd ? BO_EQ : BO_NE);
    return Waits(Op->getLHS()) ||
           (Status && testsLaunch(*Status) && Waits(Op->getRHS()));
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&S))
    return Waits(Choice->getCond());
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    // An older error skips the wait, so the program must not go on regardless.
    const auto *Either = dyn_cast_if_present<BinaryOperator>(If->getCond());
    const bool GoesOn =
        Either && Either->getOpcode() == BO_LOr &&
        !anyStmt(If->getThen(), [](const Stmt &Part) {
          return isa<ReturnStmt, CXXThrowExpr>(Part) ||
                 (calleeOf(Part) && calleeOf(Part)->isNoReturn());
        });
    return If->getInit() ? Waits(If->getInit())
                         : Waits(GoesOn ? Either->getLHS() : If->getCond());
  }
  if (isa<CompoundStmt, DeclStmt, ReturnStmt>(S) || runsOnce(S)) {
    for (const Stmt *Part : S.children())
      if (const bool Found = Waits(Part); Found || !IsHarmless(Part))
        return Found;
    return false;
  }
  if (!isa<Expr>(S) || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(S))
    return false;
  // Operands come first, and in any order.
  bool Found = isWait(S, In, Stream, Depth);
  for (const Stmt *Operand : S.children())
    if (Waits(Operand))
      Found = true;
    else if (!IsHarmless(Operand))
      return false;
  return Found;
}

/// Whether leaving \p Scope runs a destructor, or ends the block itself.
bool Planner::endsLifetimes(const Stmt &Scope) const {
  const auto Ends = [&](const Decl *D) {
    const auto *Local = dyn_cast<VarDecl>(D);
    return Local &&
           (Local->getType().getNonReferenceType().isDestructedType() ||
            (Flow.Carriers.contains(Local) &&
             !Local->getType()->isPointerType()));
  };
  return llvm::any_of(Scope.children(), [&](const Stmt *S) {
    const auto *Declaration = dyn_cast_if_present<DeclStmt>(S);
    return Declaration && llvm::any_of(Declaration->decls(), Ends);
  });
}

/// Adds a line above the one that \p First starts, indented as \p Like is.
void Planner::waitAbove(SourceLocation First, const Stmt &Like) {
  const SourceText &Source = F.source();
  F.insertAt(
      First.getLocWithOffset(-static_cast<int>(Source.indentAt(First).size())),
      Snippet(WaitText).renderLines(Source, First,
                                    Source.indentAt(Like.getBeginLoc()).str()));
}

bool Planner::waitAtEnd(const CompoundStmt &Block) {
  const SourceLocation Last =
      F.source().withSemicolon(*Block.body_back()).getEnd();
  if (Last.isInvalid() || Block.getRBracLoc().isMacroID())
    return false;
  if (F.source().startsLine(Block.getRBracLoc()))
    waitAbove(Block.getRBracLoc(), *Block.body_back());
  else
    F.insertAfter(Last, " " + WaitText);
  return true;
}

bool Planner::waitInBraces(const Stmt &S, const ParentMap &Parents) {
  if (!isa<Expr>(S) || !isStatement(S, Parents) ||
      !F.source().fileRange(S.getSourceRange()))
    return false;
  F.insertBefore(S.getBeginLoc(), "{ ");
  F.insertAfter(F.source().withSemicolon(S).getEnd(), " " + WaitText + " }");
  return true;
}

bool Planner::waitAfter(Occurrence Start, const Expr *Stream) {
  const FunctionDecl &In = *Start.In;
  const ParentMap &Parents = Code.parents(In);
  // nvcc would drop the device's code around the wait, with a warning.
  if (executionSpaceOf(In) == ExecutionSpace::HostDevice ||
      Device.contains(In)) {
    F.refuse(Start.Site->getBeginLoc(), "the host would have to wait after "
                                        "this, and the device may run it too");
    return false;
  }

  HasLaunchedAgain = false;
  const Stmt *Done = enclosingStatement(*Start.Site, Parents);
  // A copy of pageable memory held the host up, and other code may rely on
  // that.
  const bool Blocked = isListed(nameOf(calleeOf(*Start.Site)), "cudaMemcpy*");
  const auto Refuse = [&] {
    F.refuse(Start.Site->getBeginLoc(),
             "the host would have to wait after this; give it a statement of "
             "its own in a block");
    return false;
  };
  // One transfer waits for another, and operands come before their call. A
  // call that only gets the status may do what it likes. A temporary ends last.
  const auto IsInTheWay = [&](const Stmt &S) {
    const auto Holds = [](const Stmt &Whole, const Stmt *Part) {
      return anyStmt(&Whole, [&](const Stmt &Each) { return &Each == Part; });
    };
    const auto *E = dyn_cast<Expr>(&S);
    if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S);
        Temporary &&
        Users.isUsedBy(*Temporary->getTemporary()->getDestructor()))
      return true;
    if (!Users.touches(S, In) || Holds(*Start.Site, &S) ||
        Flow.Transfers.contains({E, &In}))
      return false;
    return !Holds(S, Start.Site) || Flow.Accesses.contains({E, &In}) ||
           (calleeOf(S) && Users.contains(*calleeOf(S)));
  };
  // Only the branch for an error may run before such a copy has ended.
  const auto *If = dyn_cast_if_present<IfStmt>(Done);
  if (!isa_and_present<Expr, DeclStmt, IfStmt>(Done) ||
      (Blocked && If && (If->getElse() || !statusIn(*If->getCond(), BO_NE))) ||
      !leavesOnlyOnError(Done) || anyStmt(Done, IsInTheWay))
    return Refuse();
  // No stream is the same as this.
  if (isa<CUDAKernelCallExpr>(Start.Site) &&
      llvm::any_of(partsOf(*Start.Site).Arguments, [&](const Expr *Each) {
        return mayChange(*Each, In, Stream);
      }))
    Stream = Start.Site;

  // What follows a directive may be another build's, or belong to a pragma.
  const auto WaitsAtDirective = [&](SourceLocation End) {
    const Directive *D = directiveIn(Done->getEndLoc(), End);
    if (D)
      waitAbove(D->Range.getBegin(), *Done);
    return D != nullptr;
  };
  for (;;) {
    const Stmt *Parent = Parents.getParent(Done);
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent)) {
      for (const Stmt *Next : llvm::make_range(
               llvm::find(Block->body(), Done) + 1, Block->body_end())) {
        if (WaitsAtDirective(Next->getBeginLoc()))
          return true;
        if (!directiveIn(Next->getBeginLoc(), Next->getEndLoc()) &&
            waitsFirst(*Next, In, Stream))
          return false;
        if (Blocked || !isHarmless(*Next, In)) {
          insertBeforeStatement(F, *Next, Parents, Snippet(WaitText));
          return true;
        }
        HasLaunchedAgain |=
            anyStmt(Next, [&](const Stmt &S) { return Users.launches(S); });
        if (mayChange(*Next, In, Stream))
          Stream = Start.Site;
      }
      if (WaitsAtDirective(Block->getRBracLoc()))
        return true;
      const Stmt *Outer = Parents.getParent(Block);
      if (isa_and_present<StmtExpr>(Outer))
        return Refuse();
      if (Blocked || !Outer || endsLifetimes(*Block) ||
          (!isa<CompoundStmt>(Outer) && endsLifetimes(*Outer)) ||
          !(isa<IfStmt, CompoundStmt>(Outer) || runsOnce(*Outer) ||
            (isLoop(Outer) && isHarmless(*Outer, In))))
        return waitAtEnd(*Block) || Refuse();
    } else if (endsLifetimes(*Parent) ||
               (!isa<IfStmt, AttributedStmt>(Parent) && !runsOnce(*Parent) &&
                !(isLoop(Parent) && isHarmless(*Parent, In)))) {
      return waitInBraces(*Done, Parents) || Refuse();
    }
    if (isLoop(Parent) && mayChange(*Parent, In, Stream))
      Stream = Start.Site;
    Done = Parent;
  }
}

/// An algorithm of CUB or Thrust may launch a function object or an iterator
/// that uses the memory, and no argument of the call need point to that.
void Planner::waitAfterAlgorithms() {
  if (!Users.hasDeviceHooks())
    return;
  for (const FunctionDecl *In : Code.functions())
    forEach<CallExpr>(*In, [&](const CallExpr &Call) {
      const FunctionDecl *Callee = calleeOf(Call);
      if (Callee && !runsOnlyOnDevice(*In) && isParallelAlgorithm(*Callee) &&
          !Flow.Transfers.contains({&Call, In}))
        waitAfter({&Call, In}, &Call);
    });
}

void synchronize(Fix &F, const BlockFlow &Flow, Analyses &Unit) {
  const BlockUsers Users(Flow, Unit);
  Planner Plan(F, Flow, Users, Unit);
  needLiveRuntime(F, Flow, Users, Unit.get<UserCode>());
  needKnownControl(F, Flow, Unit);
  for (const LaunchSite &Launch : Unit.get<LaunchSites>().all()) {
    if (runsOnlyOnDevice(*Launch.In))
      continue;
    // A new wait, and a release too, waits for every kernel.
    const bool IsWaitedFor =
        (Launch.Kernel && !Users.isUsedBy(*Launch.Kernel)) ||
        Plan.waitAfter({Launch.Call, Launch.In},
                       Launch.How == LaunchSite::Form::Extended
                           ? Launch.Config
                           : Launch.Stream);
    if (IsWaitedFor)
      needEnd(F, Launch, Unit);
  }
  Plan.waitAfterAlgorithms();
  for (const auto &[Call, In] : Flow.Transfers)
    if (const FunctionDecl *Callee = calleeOf(*Call); !runsOnlyOnDevice(*In))
      Plan.waitAfter({Call, In},
                     isListed(nameOf(Callee), "cudaMemcpy cudaMemset") ? nullptr
                                                                       : Call);
}

} // namespace clang::cutidy
