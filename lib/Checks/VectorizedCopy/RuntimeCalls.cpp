//===- RuntimeCalls.cpp - cudaMemcpy and cudaMemset in device code --------===//

#include "RuntimeCalls.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Matchers.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ASTContext.h"

namespace clang::cutidy::vectorized_copy {

static bool isCopy(const CallExpr &Call) {
  return runtimeCallOf(Call.getDirectCallee()) == RuntimeCall::Copy;
}

/// cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)
/// cudaMemset(to, 0, bytes)
///
/// Their asynchronous forms have one more argument, and do exist on the device.
bool isRuntimeCall(const CallExpr &Call) {
  using namespace matchers;
  static const auto Blocking = callExpr(
      callee(functionDecl(unless(isInUserCode()))),
      anyOf(allOf(callee(functionDecl(isRuntimeFunction(RuntimeCall::Copy))),
                  argumentCountIs(4)),
            allOf(callee(functionDecl(isRuntimeFunction(RuntimeCall::Fill))),
                  argumentCountIs(3))));
  return calleeName(Call) &&
         matchNode(Blocking, &Call,
                   calleeName(Call)->getDecl()->getASTContext());
}

void refuseTransfers(Fix &F, const CallExpr &Call, const FunctionDecl &In) {
  if (!isCopy(Call))
    return;
  const Expr &Kind = *Call.getArg(3);
  const std::optional<llvm::APSInt> Value =
      Kind.getIntegerConstantExpr(In.getASTContext());
  const EnumDecl *Kinds = Kind.getType()->getAsEnumDecl();
  if (!Value || !Kinds)
    return F.refuse(Kind.getBeginLoc(),
                    "the direction is not a constant, and a kernel can copy "
                    "only within device memory");
  if (llvm::none_of(Kinds->enumerators(), [&](const EnumConstantDecl *Known) {
        return llvm::APSInt::isSameValue(Known->getInitVal(), *Value) &&
               (Known->getName() == "cudaMemcpyDeviceToDevice" ||
                Known->getName() == "cudaMemcpyDefault");
      }))
    F.refuse(Kind.getBeginLoc(),
             "a kernel cannot copy to or from host memory; copy on the host, "
             "before or after the launch, or use managed memory");
}

/// \p Arg before it became a `void *`, if that was its own type and not the
/// result of a cast, which need not be aligned.
static const Expr *typedPointer(const Expr &Arg) {
  const Expr *E = Arg.IgnoreParens();
  while (E->getType()->isVoidPointerType() && isa<CastExpr>(E))
    E = cast<CastExpr>(E)->getSubExpr()->IgnoreParens();
  return E->getType()->isPointerType() && !E->getType()->isVoidPointerType() &&
                 !isa<ExplicitCastExpr>(E->IgnoreImpCasts())
             ? E
             : nullptr;
}

/// The `n` of `n * sizeof(Element)`.
static const Expr *elementCount(const Expr &Bytes, QualType Element) {
  const auto *Product = dyn_cast<BinaryOperator>(Bytes.IgnoreParenImpCasts());
  if (!Product || Product->getOpcode() != BO_Mul)
    return nullptr;
  const auto IsSize = [&](const Expr *E) {
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E->IgnoreParens());
    return Size && Size->getKind() == UETT_SizeOf &&
           ASTContext::hasSameUnqualifiedType(Size->getTypeOfArgument(),
                                              Element) &&
           isTemplateParameter(Size->getTypeOfArgument()) ==
               isTemplateParameter(Element);
  };
  const Expr *Count = IsSize(Product->getRHS())   ? Product->getLHS()
                      : IsSize(Product->getLHS()) ? Product->getRHS()
                                                  : nullptr;
  if (!Count || !Count->getType()->isIntegerType())
    return nullptr;
  const auto *Parens = dyn_cast<ParenExpr>(Count->IgnoreImpCasts());
  return Parens && Parens->getLParen().isFileID() ? Parens->getSubExpr()
                                                  : Count;
}

std::optional<AlgorithmCall> matchTypedRuntimeCall(const CallExpr &Call,
                                                   const FunctionDecl &In) {
  const Expr *Target = typedPointer(*Call.getArg(0));
  if (!Target)
    return std::nullopt;
  const QualType Element = Target->getType()->getPointeeType();
  const Expr *Count = elementCount(*Call.getArg(2), Element);
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  if (!Count || Element.isConstQualified() || Element->isArrayType() ||
      (Record && !(Record->hasSimpleCopyAssignment() &&
                   Record->hasTrivialCopyAssignment())))
    return std::nullopt;

  const Expr *Second = Call.getArg(1);
  if (isCopy(Call)) {
    Second = typedPointer(*Second);
    if (!Second || !ASTContext::hasSameUnqualifiedType(
                       Second->getType()->getPointeeType(), Element))
      return std::nullopt;
  } else {
    // Zero is the only byte that is plainly also a number.
    const auto *Byte = dyn_cast<IntegerLiteral>(Second->IgnoreParenImpCasts());
    if (!Byte || Byte->getValue() != 0 || !Element->isBuiltinType() ||
        isTemplateParameter(Element))
      return std::nullopt;
  }
  if (isCopy(Call) && hasEffects(*Call.getArg(3)))
    return std::nullopt;

  AlgorithmCall Match{.Call = &Call,
                      .In = &In,
                      .Callee = calleeName(Call),
                      .Row = isCopy(Call) ? &typedMemcpy() : &typedMemset(),
                      .Written = {Target, Second, Count}};
  for (StringRef Name : llvm::split(Match.Row->Parameters, ' ')) {
    const Expr *Arg = Match.Written[Match.Operands.size()];
    Match.Operands.push_back({&parameterNamed(Name), Arg, Arg->getType()});
  }
  return Match;
}

static StringRef byteFunctionFor(const CallExpr &Call) {
  return isCopy(Call) ? "memcpy" : "memset";
}

void rewriteAsBytes(Fix &F, const CallExpr &Call, const FunctionDecl &In,
                    Analyses &Unit) {
  const SourceText &Source = F.source();
  const auto Name = Source.editableRange(calleeName(Call)->getSourceRange());
  const auto Whole = isWrittenOut(Source, Call)
                         ? Source.fileRange(Call.getSourceRange())
                         : Source.macroBodyRange(Call.getSourceRange());
  if (!Name || !Whole || Name->getBegin() != Whole->getBegin())
    return F.refuse(Call.getBeginLoc(), "a macro puts this call together; call "
                                        "'" +
                                            byteFunctionFor(Call) + "'");
  if (isCopy(Call))
    removeArgument(F, Call, *Call.getArg(3));
  if (!Call.getBeginLoc().isMacroID() &&
      isStatement(Call, Unit.get<UserCode>().parents(In)))
    return F.replace(*Name, byteFunctionFor(Call));
  F.replace(*Name, "(" + byteFunctionFor(Call));
  F.replace(CharSourceRange::getCharRange(Whole->getEnd(), Whole->getEnd()),
            ", cudaSuccess)");
}

void rewriteForDeviceOnly(Fix &F, const CallExpr &Call, const FunctionDecl &In,
                          Analyses &Unit) {
  const ParentMap &Parents = Unit.get<UserCode>().parents(In);
  if (!isStatement(Call, Parents) || Call.getBeginLoc().isMacroID())
    return F.refuse(Call.getBeginLoc(),
                    "the host may run this too, and needs the runtime's call; "
                    "use '" +
                        byteFunctionFor(Call) + "' under '__CUDA_ARCH__'");
  Snippet Code;
  Code.directive("#ifdef __CUDA_ARCH__")
      .line(byteFunctionFor(Call) + "(" + F.text(*Call.getArg(0)) + ", " +
            F.text(*Call.getArg(1)) + ", " + F.text(*Call.getArg(2)) + ");")
      .directive("#else")
      .line(F.text(Call.getSourceRange()) + ";")
      .directive("#endif");
  replaceStatement(F, Call, Parents, Code);
}

} // namespace clang::cutidy::vectorized_copy
