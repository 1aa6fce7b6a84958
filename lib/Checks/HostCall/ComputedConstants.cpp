//===- ComputedConstants.cpp - Constants that take code to set up ---------===//

#include "ComputedConstants.h"
#include "Tables.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Index/Uses.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Edit/Snippet.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy::host_call {

/// How many constants may be computed one from another.
static constexpr unsigned MaxDepth = 8;

/// Whether \p Constant never changes, and its value needs only arithmetic on
/// constants, without loops. Those that are computed too go into \p Inputs.
static bool isFoldable(const VarDecl &Constant, const FunctionDecl &User,
                       SmallVectorImpl<const Expr *> &Inputs, Analyses &Unit) {
  const Expr *Init = Constant.getInit();
  const QualType Type = Constant.getType();
  if (!Init || Type->isArrayType() || Type->isPointerOrReferenceType() ||
      Type.isVolatileQualified() || Constant.getTLSKind() ||
      !Type.isTriviallyCopyableType(Unit.getASTContext()) ||
      hasEffects(*Init) || !isDeclaredAlone(Constant) ||
      !isNeverModified(Constant, Unit.get<UserCode>()) ||
      anyStmt(Init, [&](const Stmt &S) {
        const auto *Name = dyn_cast<DeclRefExpr>(&S);
        const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
        return isa<CXXThisExpr, LambdaExpr>(S) ||
               (Local && Local->isLocalVarDeclOrParm() &&
                !Local->isUsableInConstantExpressions(Unit.getASTContext()) &&
                !(Local->isStaticLocal() &&
                  Local->getType().isConstQualified()));
      }))
    return false;

  const auto IsPlainCall = [&](const Use &U) {
    const FunctionDecl *Callee = U.function();
    return U.What == Use::Kind::Call &&
           (isUserCode(*Callee)
                ? !anyStmt(*Callee, [](const Stmt &S) { return isLoop(&S); }) &&
                      !Unit.get<CallGraph>().isRecursive(*Callee)
                : isMathFunction(*Callee) || Callee->isConstexpr());
  };
  for (const Use &U : findUses(*Init, User)) {
    if (U.What == Use::Kind::Variable) {
      Inputs.push_back(cast<Expr>(U.Site));
      continue;
    }
    if (!IsPlainCall(U))
      return false;
    for (const FunctionDecl *Callee : Unit.get<CallGraph>().callees(
             U.function(), [](const FunctionDecl &, const Use &Next) {
               return isUserCode(*Next.function());
             }))
      if (isUserCode(*Callee) &&
          !llvm::all_of(Unit.get<Uses>().in(*Callee), IsPlainCall))
        return false;
  }
  return true;
}

/// The device's math may differ from the host's in the last bit, and a step
/// such as rounding down makes that a whole unit.
static void needNoSteps(Fix &F, const VarDecl &Constant,
                        const FunctionDecl &User, Analyses &Unit) {
  bool IsInexact = false, Steps = false;
  const auto Look = [&](const Stmt &S) {
    const auto *Cast = dyn_cast<CastExpr>(&S);
    const auto *Test = dyn_cast<BinaryOperator>(&S);
    const FunctionDecl *Callee = calleeOf(S);
    const bool Rounds =
        Callee && isMathFunction(*Callee) &&
        !isListed(
            nameOf(Callee),
            "sin sinf sinh* sinpi* cos* tan* asin* acos* atan* exp* log logf "
            "log2* log10* log1p* pow* sqrt* rsqrt* cbrt* hypot* erf* tgamma* "
            "lgamma* fabs* abs fmin* fmax* fma fmaf ldexp* min max");
    const VarDecl *Input =
        isa<DeclRefExpr>(S) ? variableOf(cast<Expr>(&S)) : nullptr;
    IsInexact |= (Callee && !Rounds && isMathFunction(*Callee)) ||
                 (Input && !Input->hasLocalStorage() && !Input->isConstexpr() &&
                  Input->getType()->isFloatingType());
    Steps |= Rounds ||
             (Cast &&
              llvm::is_contained({CK_FloatingToIntegral, CK_FloatingToBoolean},
                                 Cast->getCastKind())) ||
             (Test && Test->isComparisonOp() &&
              Test->getLHS()->getType()->isFloatingType());
  };
  forEachStmt(Constant.getInit(), Look);
  for (const Use &U : findUses(*Constant.getInit(), User))
    if (U.function() && isUserCode(*U.function()))
      for (const FunctionDecl *Callee : Unit.get<CallGraph>().callees(
               U.function(), [](const FunctionDecl &, const Use &Next) {
                 return isUserCode(*Next.function());
               }))
        forEachStmt(*Callee, Look);
  if (IsInexact && Steps)
    F.assume("the device's math gives " + quotedName(Constant) +
             " the value that the host's does");
}

/// Makes \p Read call a function that computes its constant. The function's
/// definition goes into \p F, and the call into \p Edit.
///
///   __host__ __device__ static inline double kStepValue() { return ...; }
///   const double kStep = kStepValue();
static bool callInstead(Fix &F, Fix &Edit, const Expr &Read,
                        const FunctionDecl &User, unsigned Depth,
                        Analyses &Unit) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Read);
  const VarDecl *Constant = Name ? variableOf(Name) : nullptr;
  SmallVector<const Expr *> Inputs;
  if (Depth == MaxDepth || !Constant || Name->getFoundDecl() != Constant ||
      !isUserCode(*Constant) ||
      !Constant->getDeclContext()->getRedeclContext()->isFileContext() ||
      Constant->isOutOfLine() || Constant->getTemplateInstantiationPattern() ||
      !isFoldable(*Constant, User, Inputs, Unit))
    return false;
  needNoSteps(F, *Constant, User, Unit);
  const CharSourceRange Written = Edit.whereWritten(Name->getLocation());

  // An earlier fix may have written the function.
  const auto *Call =
      dyn_cast<CallExpr>(Constant->getInit()->IgnoreUnlessSpelledInSource());
  if (const FunctionDecl *Maker =
          Call && !Call->getNumArgs() ? Call->getDirectCallee() : nullptr;
      Maker && Maker->getDeclContext() == Constant->getDeclContext() &&
      !Maker->isTemplateInstantiation() &&
      ASTContext::hasSameUnqualifiedType(Maker->getReturnType(),
                                         Constant->getType())) {
    Edit.replace(Written, Maker->getName() + "()");
    return true;
  }

  const StringRef Own = Constant->getName();
  std::string Function = Own.str() + (Own == Own.upper()  ? "_VALUE"
                                      : Own.contains('_') ? "_value"
                                                          : "Value");
  while (findIdentifier(Function, Unit.getASTContext().Idents))
    Function += '_';
  Edit.replace(Written, Function + "()");

  Fix Draft(Unit.getASTContext());
  for (const Expr *Input : Inputs)
    if (!callInstead(F, Draft, *Input, User, Depth + 1, Unit))
      return false;
  const SourceText &Source = F.source();
  const auto Whole = Source.fileRange(Constant->getSourceRange()),
             Declarator = Source.fileRange(Constant->getLocation());
  if (!Whole || !Declarator ||
      (Constant->getInitStyle() == VarDecl::CallInit &&
       !classOf(Constant->getType())))
    return false;
  const auto Tail =
      CharSourceRange::getCharRange(Declarator->getEnd(), Whole->getEnd());
  const std::string Type = F.text(Constant->getTypeSourceInfo()
                                      ->getTypeLoc()
                                      .getUnqualifiedLoc()
                                      .getSourceRange());
  const std::string Value = editedText(F, Draft, Tail);
  const bool NamesType = Constant->getInitStyle() != VarDecl::CInit &&
                         classOf(Constant->getType());
  const SourceLocation Start = Whole->getBegin();
  F.insertAt(Start,
             Snippet()
                     .open(hostDeviceAnnotation(F, Start, Unit) +
                           " static inline " + Type + " " + Function + "()")
                     .line("return " + (NamesType ? Type : "") +
                           StringRef(Value).ltrim("= \t\r\n") + ";")
                     .close()
                     .render(Source, Start) +
                 "\n" + Source.indentAt(Start));
  F.replace(Tail, " = " + Function + "()");
  if (!Constant->getType().isConstQualified())
    needAllUses(F, *Constant, Unit);
  return true;
}

std::optional<Fix> recomputeConstant(Occurrence Read, Analyses &Unit) {
  Fix F(Unit.getASTContext(), "compute the constant where it is used",
        {Precondition::Effects});
  if (!callInstead(F, F, *Read.Site, *Read.In, 0, Unit))
    return std::nullopt;
  F.shown(Precondition::Effects);
  return F;
}

std::optional<Fix> dropCache(const VarDecl &Cache, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const auto &In = *cast<FunctionDecl>(Cache.getParentFunctionOrMethod());
  SmallVector<const Expr *> Inputs;
  const auto IsValue = [&](Occurrence Name) {
    const Stmt *Parent =
        Name.In ? Code.parents(In).getParentIgnoreParens(Name.Site) : nullptr;
    const auto *Cast = dyn_cast_if_present<CastExpr>(Parent);
    const auto *Result = dyn_cast_if_present<Expr>(
        Parent ? consumerOf(*Name.Site, Code.parents(In)) : nullptr);
    // No reference may outlive the call, and a lambda would have to capture it.
    return Name.In == &In &&
           ((Cast && Cast->getCastKind() == CK_LValueToRValue) ||
            (Result && !isa<UnaryOperator>(Result) &&
             !In.getReturnType()->isPointerOrReferenceType()));
  };
  // A constant of the host's that it reads could be set before or after.
  if (!isFoldable(Cache, In, Inputs, Unit) ||
      !llvm::all_of(Code.referencesTo(Cache), IsValue) ||
      containsNode<LabelStmt, SwitchStmt>(In) ||
      llvm::any_of(Inputs,
                   [](const Expr *Input) {
                     return !Input->getType().isConstQualified();
                   }) ||
      anyStmt(Cache.getInit(), [&](const Stmt &S) {
        const VarDecl *Other =
            isa<DeclRefExpr>(S) ? variableOf(cast<Expr>(&S)) : nullptr;
        return Other && Other->isStaticLocal() &&
               !Other->hasConstantInitialization() &&
               (Other == &Cache || !dropCache(*Other, Unit));
      }))
    return std::nullopt;

  Fix F(Unit.getASTContext(), "compute " + quotedName(Cache) + " in each call",
        {Precondition::Effects});
  const CharSourceRange Text = F.whereWritten(Cache.getSourceRange());
  if (F.isRefused())
    return F;
  for (const Token &Word :
       Code.directives(Text.getBegin()).identifiersIn(Text.getAsRange()))
    if (Word.getRawIdentifier() == "static")
      F.replace(CharSourceRange::getCharRange(
                    Word.getLocation(),
                    Word.getEndLoc().getLocWithOffset(
                        *F.source().getSourceManager().getCharacterData(
                            Word.getEndLoc()) == ' ')),
                "");
  needNoSteps(F, Cache, In, Unit);
  needAllUses(F, Cache, Unit);
  F.shown(Precondition::Effects);
  return F.edits().empty() ? std::nullopt : std::optional(F);
}

} // namespace clang::cutidy::host_call
