//===- ErrorPaths.cpp - Messages and exits in device code -----------------===//

#include "ErrorPaths.h"
#include "StreamFormat.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy::host_call {

static bool isLibraryCall(const Expr &E, StringRef Names) {
  const FunctionDecl *Callee = isa<CallExpr>(E) ? calleeOf(E) : nullptr;
  return isListed(nameOf(Callee), Names) && !isUserCode(*Callee) &&
         (isInNamespace(*Callee, "") || isInNamespace(*Callee, "std"));
}

static bool stops(const Expr &E) {
  return isLibraryCall(E, "exit _exit _Exit quick_exit abort terminate "
                          "__builtin_trap __builtin_abort");
}

/// Whether \p Step is a whole message, or ends the program.
static bool isErrorStep(Occurrence Step, const UserCode &Code) {
  const Expr &E = *Step.Site;
  if (stops(E))
    return true;
  const bool Prints =
      isStreamOutput(E) || isLibraryCall(E, "puts") ||
      (isLibraryCall(E, "fprintf fflush fputs") &&
       isStandardStream(*cast<CallExpr>(E).getArg(isLibraryCall(E, "fputs"))));
  if (!Prints)
    return false;
  const auto *Whole = dyn_cast<Expr>(&outermostForm(E, Code.parents(*Step.In)));
  return !Whole || nextStep({Whole, Step.In}, Code).What == FlowStep::Dropped;
}

/// Whether \p Status is shown not to be 0: it is such a constant, a variable
/// that has just been tested, or a parameter for which each caller passes one.
static bool isFailure(Occurrence Status, Analyses &Unit, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  const auto &Code = Unit.get<UserCode>();
  const ASTContext &Context = Unit.getASTContext();
  if (const std::optional<int64_t> Value = constantValue(*Status.Site, Context))
    return *Value != 0;
  const VarDecl *Variable = variableOf(Status.Site->IgnoreParenCasts());
  if (!Variable || !Status.In || Depth == MaxDepth ||
      !isNeverModified(*Variable, Code))
    return false;
  const auto Excludes = [&](const Expr *Test) {
    const auto *Unequal = dyn_cast<BinaryOperator>(Test->IgnoreParenImpCasts());
    return Unequal ? llvm::is_contained({BO_NE, BO_LT, BO_GT},
                                        Unequal->getOpcode()) &&
                         variableOf(Unequal->getLHS()) == Variable &&
                         constantValue(*Unequal->getRHS(), Context) == 0
                   : variableOf(Test) == Variable;
  };
  const ParentMap &Parents = Code.parents(*Status.In);
  for (const Stmt *S = Status.Site; S; S = Parents.getParent(S))
    if (const auto *If = dyn_cast_if_present<IfStmt>(Parents.getParent(S));
        If && If->getThen() == S &&
        llvm::any_of(conjunctsOf(If->getCond()), Excludes))
      return true;
  const auto *Parameter = dyn_cast<ParmVarDecl>(Variable);
  return Parameter &&
         llvm::all_of(
             Code.referencesTo(
                 *cast<FunctionDecl>(Parameter->getDeclContext())),
             [&](Occurrence Name) {
               const Expr *Call = Unit.get<CallGraph>().callAt(Name);
               return Call &&
                      isFailure(
                          {partsOf(*Call)
                               .Arguments[Parameter->getFunctionScopeIndex()],
                           Name.In},
                          Unit, Depth + 1);
             });
}

/// What the device does in place of \p Step, which \p Range spells.
static std::string deviceText(Fix &F, Occurrence Step, CharSourceRange Range,
                              Analyses &Unit) {
  const Expr &E = *Step.Site;
  if (isStreamOutput(E)) {
    F.include(Range.getBegin(), "cstdio", Unit);
    return streamAsPrintf(F, Step, Range, Unit);
  }
  const StringRef Operands =
      F.source().text(Range).split('(').second.rsplit(')').first;
  const auto &Call = cast<CallExpr>(E);
  if (stops(E)) {
    const std::optional<int64_t> Status =
        Call.getNumArgs() ? constantValue(*Call.getArg(0), Unit.getASTContext())
                          : 1;
    if (Call.getNumArgs() && !isFailure({Call.getArg(0), Step.In}, Unit))
      F.assume("the kernel may fail where the program would have ended with "
               "success");
    // The operand may have an effect, or be all that a lambda captures.
    const bool IsFixed =
        !Call.getNumArgs() ||
        (Status && !F.source().getSourceManager().isMacroArgExpansion(
                       Call.getArg(0)->getBeginLoc()));
    return IsFixed ? "__trap()"
                   : ("((void)(" + Operands + "), __trap())").str();
  }
  if (isLibraryCall(E, "puts"))
    return ("printf(\"%s\\n\", " + Operands + ")").str();
  const bool IsStreamLast = isLibraryCall(E, "fputs");
  const auto [First, Second] =
      IsStreamLast ? Operands.rsplit(',') : Operands.split(',');
  if (!isListed((IsStreamLast ? Second : First).trim(" \t\r\n\\"),
                "stderr stdout"))
    F.refuse(E.getExprLoc(), "a macro supplies this stream; print with "
                             "'printf' under '#ifdef __CUDA_ARCH__'");
  if (isLibraryCall(E, "fflush"))
    return "(void)0";
  return (IsStreamLast ? "printf(\"%s\", " + First + ")"
                       : "printf(" + Second.ltrim(" \t") + ")")
      .str();
}

/// The step that \p F is a fault of, rather than of one of its operands.
static const Expr *stepOf(const Fault &F, const UserCode &Code) {
  const auto *Site = dyn_cast_if_present<Expr>(F.Top.Site);
  if (!Site || !F.Top.Target)
    return nullptr;
  const bool IsPart = isStandardStream(*Site) || isStreamOutput(*Site) ||
                      isListed(nameOf(F.Top.Target), "endl flush");
  for (const Expr *E = Site; E;
       E = IsPart ? dyn_cast_if_present<Expr>(Code.parents(*F.In).getParent(E))
                  : nullptr)
    if (isErrorStep({E, F.In}, Code))
      return E;
  return nullptr;
}

/// Rewrites in \p Draft each step of \p In that \p Locate finds inside \p
/// Range.
static void draftSteps(
    Fix &Draft, const FunctionDecl &In, CharSourceRange Range,
    llvm::function_ref<std::optional<CharSourceRange>(SourceRange)> Locate,
    Analyses &Unit) {
  forEach<CallExpr>(In, [&](const CallExpr &Each) {
    if (!isErrorStep({&Each, &In}, Unit.get<UserCode>()))
      return;
    if (const auto Own = Locate(Each.getSourceRange());
        Own && Range.getBegin() <= Own->getBegin() &&
        Own->getEnd() <= Range.getEnd())
      Draft.replace(*Own, deviceText(Draft, {&Each, &In}, *Own, Unit));
  });
}

/// \p Range, the statement of \p Step, with the steps just before and after it.
static CharSourceRange withNeighbours(CharSourceRange Range, Occurrence Step,
                                      const SourceText &Source,
                                      const UserCode &Code) {
  const ParentMap &Parents = Code.parents(*Step.In);
  const auto *Block =
      dyn_cast_if_present<CompoundStmt>(consumerOf(*Step.Site, Parents));
  if (!Block)
    return Range;
  const auto IsStep = [&](const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    return E && S->getBeginLoc().isFileID() &&
           isErrorStep({E->IgnoreImplicit(), Step.In}, Code);
  };
  const auto *Own =
      llvm::find(Block->body(), &outermostForm(*Step.Site, Parents));
  const Stmt *First =
      *std::find_if_not(std::reverse_iterator(Own), Block->body_rend(), IsStep)
           .base();
  const Stmt *Last = std::find_if_not(Own + 1, Block->body_end(), IsStep)[-1];
  const auto Run = Source.fileRange(
      {First->getBeginLoc(), Source.withSemicolon(*Last).getEnd()});
  return Run && !Source.hasDirective(*Run) ? *Run : Range;
}

std::optional<Fix> mendErrorPath(const Fault &Cause, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const Expr *Step = stepOf(Cause, Code);
  if (!Step)
    return std::nullopt;
  const FunctionDecl &In = *Cause.In;
  Fix F(Unit.getASTContext(),
        stops(*Step) ? "trap on the device"
                     : "print with 'printf' on the device",
        {Precondition::Effects});
  Fix Draft(Unit.getASTContext());
  const SourceText &Source = F.source();
  const auto InMacro = [&](SourceRange Range) {
    return Source.macroBodyRange(Range);
  };
  const auto InFile = [&](SourceRange Range) {
    return Source.fileRange(Range);
  };

  if (const std::optional<CharSourceRange> Body =
          InMacro(Step->getSourceRange())) {
    const Directive *Define =
        Code.directives(Body->getBegin()).at(Body->getBegin());
    if (!Define)
      return std::nullopt;
    draftSteps(Draft, In, Define->Range, InMacro, Unit);
    redefineForDevice(F, Draft, Define->Range, Unit);
  } else {
    std::optional<CharSourceRange> Range = rangeToSplit(*Step, In, Unit);
    if (!Range || !InFile(Step->getSourceRange()))
      return std::nullopt;
    Range = withNeighbours(*Range, {Step, &In}, Source, Code);
    draftSteps(Draft, In, *Range, InFile, Unit);
    const std::string Text = editedText(F, Draft, *Range);
    if (runsOnlyOnDevice(In))
      F.replace(*Range, Text);
    else
      splitBySide(F, *Range, Text, In.getBeginLoc(), Unit);
  }
  for (const Assumption &Needed : Draft.assumptions())
    F.assume(Needed);
  F.shown(Precondition::Effects);
  return F;
}

} // namespace clang::cutidy::host_call
