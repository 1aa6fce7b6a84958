//===- LoopFixes.cpp - Chooses one fix for all the calls that share a text ===//

#include "LoopFixes.h"
#include "Rewrite.h"
#include "RuntimeCalls.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy::vectorized_copy {

LoopFixes::LoopFixes(Analyses &Unit) : Unit(Unit) {
  llvm::StringSet<> Known = {typedMemcpy().Name, typedMemset().Name};
  for (const Algorithm &Row : standardAlgorithms())
    Known.insert(Row.Name);
  for (const FunctionDecl *Function : Unit.get<UserCode>().functions())
    forEach<CallExpr>(*Function, [&](const CallExpr &Call) {
      const DeclRefExpr *Name = calleeName(Call);
      if (Name && Known.contains(Name->getDecl()->getName()))
        SitesByText[textOf(Call)].push_back({&Call, Function});
    });
}

SourceLocation LoopFixes::textOf(const CallExpr &Call) const {
  const DeclRefExpr *Name = calleeName(Call);
  const std::optional<CharSourceRange> Range =
      editableRange(SourceText(Unit.getASTContext()), Name->getSourceRange());
  return Range ? Range->getBegin() : Name->getLocation();
}

Fix LoopFixes::newFix() const {
  return Fix(Unit.getASTContext(), "write an explicit loop");
}

/// Refuses \p F if the row's code would not mean what \p Call does.
static void refuseOddOperands(Fix &F, const AlgorithmCall &Call) {
  const SourceLocation Loc = Call.Call->getBeginLoc();
  if (Call.Callee->hasExplicitTemplateArgs())
    F.refuse(Loc, "explicit template arguments may convert the operands; "
                  "remove them");
  const bool NeedsBothEnds =
      Call.Row->Over == Walk::Custom || Call.Row->mentions("$distance");
  for (const Operand &O : Call.Operands) {
    if (!O.Arg)
      continue;
    const SourceLocation At = O.Arg->getBeginLoc();
    if (O.Type.isNull())
      return F.refuse(At, "this range has no 'begin' and 'end' members; pass "
                          "two iterators");
    if (O.is(Parameter::Kind::Count) &&
        !O.Type->isIntegralOrUnscopedEnumerationType())
      F.refuse(At, "the count is not an integer; convert it");
    if (O.isEnd() && NeedsBothEnds &&
        !ASTContext::hasSameUnqualifiedType(O.Type, std::prev(&O)->Type))
      F.refuse(At, "this loop needs an iterator for the end, not a sentinel");
    if (isa<InitListExpr>(O.Arg->IgnoreImplicit()))
      F.refuse(At, "a braced list has no type of its own; name the type");
  }
}

std::optional<Fix> LoopFixes::tryStatements(ArrayRef<AlgorithmCall> Calls,
                                            Generality Level) {
  const FunctionDecl &Function = *Calls.front().In;
  FreshNames &Shared = Names
                           .try_emplace(Function.getBody()->getBeginLoc(),
                                        Function, Unit.getPreprocessor())
                           .first->second;
  std::optional<Fix> Agreed;
  FreshNames After = Shared;
  for (const AlgorithmCall &Call : Calls) {
    const std::optional<Placement> Place =
        findPlacement(Call, Unit.get<UserCode>());
    if (!Place)
      return std::nullopt;
    Fix F = newFix();
    After = Shared;
    rewriteAsStatements(F, Call, *Place, Level, After, Unit);
    if (F.isRefused() || (Agreed && Agreed->edits() != F.edits()))
      return std::nullopt;
    Agreed = std::move(F);
  }
  Shared = std::move(After);
  return Agreed;
}

Fix LoopFixes::tryLambda(ArrayRef<AlgorithmCall> Calls, Generality Level) {
  Fix F = newFix();
  std::string Agreed;
  for (const AlgorithmCall &Call : Calls) {
    Fix Part = newFix();
    const std::string Lambda = rewriteAsLambda(Part, Call, Level, Unit);
    if (!Agreed.empty() && Lambda != Agreed)
      Part.refuse(Call.Call->getBeginLoc(),
                  "this use of the same text needs another loop; give each "
                  "use a call of its own");
    Agreed = Lambda;
    F.append(Part);
  }
  return F;
}

Fix LoopFixes::fixAlgorithm(ArrayRef<Site> Sites) {
  Fix Refusal = newFix();
  SmallVector<AlgorithmCall, 1> Calls;
  for (const auto [Call, In] : Sites) {
    std::optional<AlgorithmCall> Match = matchAlgorithm(*Call, *In);
    if (!Match || !Match->Row) {
      Refusal.refuse(Call->getBeginLoc(),
                     Match ? "there is no loop for this overload"
                           : "the same text also calls another function");
      return Refusal;
    }
    refuseOddOperands(Refusal, *Match);
    if (Unit.get<DeviceCode>().contains(*In))
      refuseHostOnlyOperands(Refusal, *Match, Unit);
    Calls.push_back(std::move(*Match));
  }
  if (Refusal.isRefused())
    return Refusal;

  for (Generality Level : {Generality::TheseTypes, Generality::AnyTypes})
    if (std::optional<Fix> F = tryStatements(Calls, Level))
      return *F;
  // A macro may be expanded in other files too, with other types.
  if (isWrittenOut(Refusal.source(), *Calls.front().Call))
    if (Fix F = tryLambda(Calls, Generality::TheseTypes); !F.isRefused())
      return F;
  return tryLambda(Calls, Generality::AnyTypes);
}

Fix LoopFixes::fixRuntimeCall(ArrayRef<Site> Sites) {
  Fix F(Unit.getASTContext(), "use the device's own byte operation");
  SmallVector<AlgorithmCall, 1> Typed;
  bool OnHost = false;
  for (const auto [Call, In] : Sites) {
    if (!isRuntimeCall(*Call)) {
      F.refuse(Call->getBeginLoc(),
               "the same text also calls another function");
      return F;
    }
    refuseTransfers(F, *Call, *In);
    OnHost |= mayRunOnHost(*In);
    if (std::optional<AlgorithmCall> Match = matchTypedRuntimeCall(*Call, *In))
      Typed.push_back(std::move(*Match));
  }
  if (!F.isRefused() && !OnHost && Typed.size() == Sites.size())
    if (std::optional<Fix> Loop = tryStatements(Typed, Generality::TheseTypes))
      return *Loop;
  for (const auto [Call, In] : Sites)
    (OnHost ? rewriteForDeviceOnly : rewriteAsBytes)(F, *Call, *In, Unit);
  return F;
}

Fix LoopFixes::fixFor(const CallExpr &Call, const FunctionDecl &In) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  if (!SM.isPointWithin(SM.getExpansionLoc(Call.getBeginLoc()),
                        SM.getExpansionLoc(In.getBeginLoc()),
                        SM.getExpansionRange(In.getEndLoc()).getEnd()) ||
      !SitesByText.contains(textOf(Call))) {
    Fix F = newFix();
    F.refuse(Call.getBeginLoc(), "a loop cannot stand in a default argument or "
                                 "initialiser; move the call into a function");
    return F;
  }
  const SourceLocation Text = textOf(Call);
  if (!Fixes.contains(Text)) {
    const ArrayRef<Site> Sites = SitesByText.at(Text);
    Fixes.try_emplace(Text, isRuntimeCall(Call) ? fixRuntimeCall(Sites)
                                                : fixAlgorithm(Sites));
  }
  return Fixes.at(Text);
}

} // namespace clang::cutidy::vectorized_copy
