//===- Valarray.cpp - Arithmetic on whole valarrays -----------------------===//
//
// An array has no such operators, so each use becomes a loop.
//
//===----------------------------------------------------------------------===//

#include "ContainerRewriter.h"
#include "Valarray.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cutidy::array_literal {

static const Expr &bare(const Expr &E) {
  const Expr *Inner = E.IgnoreImplicit()->IgnoreParens();
  return Inner == &E ? E : bare(*Inner);
}

bool isElementwise(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&bare(E));
  return Call && !isa<CXXMemberCallExpr>(Call) && Call->getDirectCallee() &&
         Call->getDirectCallee()->getOverloadedOperator() != OO_Subscript &&
         isNamed(Call->getType()->getAsCXXRecordDecl(), "std::_Expr");
}

static bool isWhole(const Expr &E) {
  return isValarray(E.getType()) || isElementwise(E);
}

const Expr *reducedBy(const Expr &E) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&E);
  return Call && objectOfCall(E, {"sum", "min", "max"}) &&
                 isWhole(*Call->getImplicitObjectArgument())
             ? Call->getImplicitObjectArgument()
             : nullptr;
}

bool isElementwiseAssignment(const Expr &E) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&E);
  if (!Call || !Call->isAssignmentOp() ||
      !isValarray(Call->getArg(0)->getType()))
    return false;
  const Expr &Value = *Call->getArg(1);
  return Call->getOperator() != OO_Equal || isElementwise(Value) ||
         Value.getType()->isArithmeticType();
}

const Expr *arithmeticAround(const Expr &Array, const ParentMap &Parents) {
  const Expr *Found = nullptr;
  if (!isValarray(Array.getType()))
    return nullptr;
  for (const Expr *Inner = &Array;;) {
    const auto *Outer = dyn_cast_if_present<Expr>(Parents.getParent(Inner));
    if (!Outer)
      return Found;
    if (reducedBy(*Outer) || isElementwiseAssignment(*Outer))
      return Outer;
    if (isElementwise(*Outer))
      Found = Outer;
    else if (!isa<MemberExpr>(Outer))
      return Found && isa<CXXConstructExpr>(Outer) ? Outer : Found;
    Inner = Outer;
  }
}

SmallVector<const Expr *> arraysIn(const Expr &Arithmetic) {
  SmallVector<const Expr *> Arrays, Pending = {&Arithmetic};
  while (!Pending.empty()) {
    const Expr &E = *Pending.pop_back_val();
    if (const Expr *Operand = reducedBy(E))
      Pending.push_back(Operand);
    else if (isElementwise(E) ||
             (&E == &Arithmetic && isElementwiseAssignment(E)))
      llvm::copy_if(llvm::reverse(cast<CallExpr>(bare(E)).arguments()),
                    std::back_inserter(Pending),
                    [](const Expr *Operand) { return isWhole(*Operand); });
    else
      Arrays.push_back(&E);
  }
  return Arrays;
}

/// Whether \p Scalar has the same value each time that a loop evaluates it.
/// The loop changes elements, which only a call or a pointer can show.
bool ContainerRewriter::isRepeatable(const Expr &Scalar) const {
  return isInvariant(Scalar, Unit.get<UserCode>()) ||
         (Group.Holders.empty() && !hasEffects(Scalar) &&
          !containsNode<CallExpr>(&Scalar));
}

/// The text for the element \p Index of \p E, or for \p E if it is a scalar.
std::string ContainerRewriter::elementText(const Expr &E, StringRef Index) {
  if (const auto *Parens = dyn_cast<ParenExpr>(E.IgnoreImplicit());
      Parens && isWhole(E))
    return "(" + elementText(*Parens->getSubExpr(), Index) + ")";
  if (isValarray(E.getType())) {
    if (!variableOf(&E))
      F.refuse(E.getExprLoc(), "put this array in a variable first");
    const QualType Element = elementOf(E.getType());
    if (!Element->isArithmeticType() ||
        Context.isPromotableIntegerType(Element))
      F.refuse(E.getExprLoc(), "write this arithmetic as a loop");
    return F.text(E, Binding::Postfix) + "[" + Index.str() + "]";
  }
  if (!isElementwise(E)) {
    if (!isRepeatable(E))
      F.refuse(E.getExprLoc(), "put this value in a variable first");
    return convertsInList(E, E.getType())
               ? F.text(E.getSourceRange())
               : "static_cast<" +
                     printType(E.getType().getUnqualifiedType(), Context) +
                     ">(" + F.text(E) + ")";
  }

  const auto &Call = cast<CallExpr>(bare(E));
  SmallVector<std::string> Operands;
  for (const Expr *Operand : Call.arguments())
    Operands.push_back(elementText(*Operand, Index));
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (!Operator)
    return F.text(Call.getCallee()->getSourceRange()) + "(" +
           llvm::join(Operands, ", ") + ")";
  const std::string Sign = getOperatorSpelling(Operator->getOperator());
  if (Operands.size() == 2)
    return Operands[0] + " " + Sign + " " + Operands[1];
  // Two signs side by side would be one token.
  return Sign + (Operands[0].starts_with(Sign) ? " " : "") + Operands[0];
}

std::string ContainerRewriter::reductionText(Occurrence Reduction) {
  const auto &Call = *cast<CXXMemberCallExpr>(Reduction.Site);
  const Expr &Operand = bare(*reducedBy(Call));
  const StringRef Method = Call.getMethodDecl()->getName();
  const std::string Array = F.text(*arraysIn(Call).front(), Binding::Postfix);
  const std::string First = elementText(Operand, "0");
  if (Method == "sum" && !isElementwise(Operand))
    return llvm::formatv("{0}({1}.begin() + 1, {1}.end(), {2})",
                         deviceName(F, Call.getBeginLoc(), "accumulate",
                                    "cuda/std/numeric", Unit),
                         Array, First);

  checkLambdaPlace(Call.getBeginLoc(), *Reduction.In);
  const std::string I = freshName(*Reduction.In, {"i", "j", "k"});
  const std::string Result = freshName(*Reduction.In, {"result"});
  const std::string Next = elementText(Operand, I);
  const std::string Step =
      Method == "sum" ? Result + " += " + Next
                      : llvm::formatv("if ({0} {1} {2}) {2} = {0}", Next,
                                      Method == "min" ? "<" : ">", Result)
                            .str();
  return llvm::formatv("[&] {{ auto {0} = {1}; for (size_t {2} = 1; {2} < "
                       "{3}.size(); ++{2}) {4}; return {0}; }()",
                       Result, First, I, Array, Step);
}

/// The text of \p Scalar, with the reductions in it rewritten.
std::string ContainerRewriter::scalarText(const Expr &Scalar,
                                          const FunctionDecl &In) {
  Fix Draft(Context);
  forEach<Expr>(&Scalar, [&](const Expr &Part) {
    if (reducedBy(Part) && Group.Arithmetic.contains({&Part, &In}))
      Draft.replace(Part.getSourceRange(), reductionText({&Part, &In}));
  });
  const auto Range = F.source().fileRange(Scalar.getSourceRange());
  return Range ? editedText(F, Draft, *Range) : F.text(Scalar);
}

void ContainerRewriter::rewriteArithmetic(Occurrence Root) {
  if (reducedBy(*Root.Site)) {
    F.replace(Root.Site->getSourceRange(), reductionText(Root));
    return Dropped.push_back(Root.Site->getSourceRange());
  }
  const auto &Assignment = *cast<CXXOperatorCallExpr>(Root.Site);
  const ParentMap &Parents = Unit.get<UserCode>().parents(*Root.In);
  if (!isStatement(Assignment, Parents))
    F.refuse(Assignment.getExprLoc(), "make this assignment a statement");

  const Expr &Target = *Assignment.getArg(0), &Value = *Assignment.getArg(1);
  if (Sizes.of(Target.getType()).Varies && isWhole(Value))
    F.refuse(Assignment.getExprLoc(), "the arrays differ in size");
  const std::string I = freshName(*Root.In, {"i", "j", "k"});
  const bool IsHoisted = !isWhole(Value) && !isRepeatable(Value);
  const std::string Operand =
      IsHoisted ? freshName(*Root.In, {"value"}) : elementText(Value, I);
  Snippet Code;
  if (IsHoisted)
    Code.open().line("const " +
                     (isInstantiated(*Root.In)
                          ? "auto"
                          : printType(elementOf(Target.getType()), Context)) +
                     " " + Operand + " = " + scalarText(Value, *Root.In) + ";");
  Code.nest(llvm::formatv("for (size_t {0} = 0; {0} < {1}.size(); ++{0})", I,
                          F.text(Target, Binding::Postfix)),
            Snippet(elementText(Target, I) + " " +
                    getOperatorSpelling(Assignment.getOperator()) + " " +
                    Operand + ";"));
  if (IsHoisted)
    Code.close();
  replaceStatement(F, Assignment, Parents, Code);
  Dropped.push_back(Assignment.getSourceRange());
}

} // namespace clang::cutidy::array_literal
