//===- OutgoingCalls.cpp - The sizes that go to other files ---------------===//

#include "../Symbolic/Evaluator.h"
#include "Growth.h"
#include "cutidy/Analysis/Launch/OutgoingCalls.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/Limits.h"

namespace clang::cutidy {

/// The members of a parameter that can hold a size; "" stands for the whole.
static SmallVector<std::pair<StringRef, QualType>, 3>
numbersIn(const ParmVarDecl &Parameter) {
  SmallVector<std::pair<StringRef, QualType>, 3> Numbers;
  if (Parameter.getType()->isIntegerType())
    Numbers.emplace_back("", Parameter.getType());
  else if (const RecordDecl *Class = Parameter.getType()->getAsRecordDecl())
    for (const FieldDecl *Field : Class->fields())
      if (Field->getType()->isIntegerType() && Field->getAccess() != AS_private)
        Numbers.emplace_back(Field->getName(), Field->getType());
  return Numbers;
}

static bool takesSizesElsewhere(const FunctionDecl *Function) {
  return Function && !Function->isDefined() && !Function->isImplicit() &&
         Exposure::hasOneDefinition(*Function) &&
         !Function->hasAttr<CUDAGlobalAttr>() && isUserCode(*Function) &&
         llvm::any_of(Function->parameters(), [](const ParmVarDecl *P) {
           return !numbersIn(*P).empty();
         });
}

namespace {

class CallRecorder : public Evaluator::Client {
public:
  CallRecorder(Analyses &Unit, std::vector<OutgoingCall> &Calls)
      : Unit(Unit), Calls(Calls) {}

  /// A header's calls would cost every file that includes it.
  bool wants(const CallExpr &Call, const FunctionDecl &In) const override {
    const SourceManager &SM = Unit.getASTContext().getSourceManager();
    return takesSizesElsewhere(Call.getDirectCallee()) &&
           SM.isInMainFile(In.getLocation());
  }

  void call(const CallExpr &Call, const FunctionDecl &,
            Evaluator &Machine) override {
    constexpr unsigned MaxWays = 16;
    const FunctionDecl &Callee = *Call.getDirectCallee();
    Terms &T = Unit.get<TermPool>();
    std::map<std::string, const Term *> Sizes;
    for (const auto [Parameter, Value] :
         llvm::zip(Callee.parameters(), Machine.callUnseen(Call)))
      for (const auto &[Member, Type] : numbersIn(*Parameter))
        Sizes[(Twine(Parameter->getFunctionScopeIndex()) +
               (Member.empty() ? "" : ".") + Member)
                  .str()] =
            Member.empty() ? Value
                           : T.part(Value, T.field(Member),
                                    numberTypeOf(Type, Unit.getASTContext()));

    const auto Values = llvm::to_vector(llvm::make_second_range(Sizes));
    if (!Machine.isNew(Call, Values) || Ways[&Call] > MaxWays)
      return;
    // One call with any sizes stands for the rest.
    if (++Ways[&Call] > MaxWays)
      Sizes.clear();
    else
      Machine.noteProgress(Call, Values);
    for (const ParmVarDecl *Parameter : Callee.parameters())
      if (isDim3(Parameter->getType()))
        markGrowth(std::to_string(Parameter->getFunctionScopeIndex()) + ".",
                   Sizes, Machine.conditions());
    Calls.push_back(
        {&Callee, Call.getExprLoc(), Formula::of(Sizes, Machine.conditions())});
  }

  bool hasRecorded(const Expr *Call) const { return Ways.contains(Call); }

private:
  void markGrowth(const std::string &Grid,
                  std::map<std::string, const Term *> &Sizes,
                  const Path *Conditions) {
    LaunchInstance I = {};
    const Term *One = Unit.get<TermPool>().number(1);
    I.Grid = I.Block = {One, One, One};
    for (const Axis A : {1U, 2U}) {
      const std::string Name = Grid + axisName(A).str();
      if (!Sizes.contains(Name))
        continue;
      Violation V = {Violation::Kind::GridAxis, &I, Sizes[Name], MaxGrid[A], A};
      if (V.When.assume(Conditions) && findGrowth(V, Unit))
        Sizes[Name + GrowsSuffix.str()] = One;
    }
  }

  Analyses &Unit;
  std::vector<OutgoingCall> &Calls;
  llvm::DenseMap<const Expr *, unsigned> Ways;
};

} // namespace

std::vector<OutgoingCall> findOutgoingCalls(Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  SmallVector<const FunctionDecl *> Callees;
  for (const Decl *D : Code.referenced())
    if (takesSizesElsewhere(dyn_cast<FunctionDecl>(D)))
      Callees.push_back(cast<FunctionDecl>(D));
  if (Callees.empty())
    return {};

  std::vector<OutgoingCall> Calls;
  std::deque<Path> Paths;
  CallRecorder Recorder(Unit, Calls);
  Evaluator(Unit, Paths, Recorder).run();
  for (const FunctionDecl *Callee : Callees)
    for (const Occurrence Name : Code.referencesTo(*Callee))
      if (!Name.In ||
          !Recorder.hasRecorded(Unit.get<CallGraph>().callAt(Name))) {
        Calls.push_back({Callee, Name.Site->getExprLoc(), {}});
        break;
      }
  return Calls;
}

} // namespace clang::cutidy
