//===- AlgorithmCall.cpp - A call matched with its row --------------------===//

#include "AlgorithmCall.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {

const Operand *AlgorithmCall::operand(StringRef Name) const {
  const auto *Found = llvm::find_if(
      Operands, [&](const Operand &O) { return O.name() == Name; });
  return Found == Operands.end() ? nullptr : Found;
}

SmallVector<StringRef> AlgorithmCall::resultParts() const {
  const bool Differs = IsRanges && !Row->RangesResult.empty();
  SmallVector<StringRef> Parts;
  llvm::SplitString(Differs ? Row->RangesResult : Row->Result, Parts);
  return Parts;
}

const Expr *spelled(const Expr &E) { return E.IgnoreUnlessSpelledInSource(); }

bool isTemplateArgument(QualType Type) {
  return Type->getAs<SubstTemplateTypeParmType>() != nullptr;
}

SmallVector<const FunctionDecl *> methodsNamed(const CXXRecordDecl &Record,
                                               DeclarationName Name) {
  SmallVector<const FunctionDecl *> Methods;
  const auto Collect = [&](const CXXRecordDecl *Class) {
    for (const NamedDecl *Found : Class->lookup(Name))
      if (const FunctionDecl *Method =
              Found->getUnderlyingDecl()->getAsFunction())
        Methods.push_back(Method);
    return true;
  };
  if (const CXXRecordDecl *Definition = Record.getDefinition()) {
    Collect(Definition);
    Definition->forallBases(Collect);
  }
  return Methods;
}

const DeclRefExpr *calleeName(const CallExpr &Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Operator && Operator->getOperator() != OO_Call)
    return nullptr;
  const Expr *Callee = Operator ? Call.getArg(0) : Call.getCallee();
  const auto *Name = dyn_cast<DeclRefExpr>(Callee->IgnoreParenImpCasts());
  return Name && Name->getDecl()->getIdentifier() ? Name : nullptr;
}

/// The type of the beginning or the end of a range of type \p Range.
static QualType boundOf(QualType Range, bool End, ASTContext &Context) {
  if (Range->isArrayType())
    return Context.getArrayDecayedType(Range);
  const CXXRecordDecl *Record = Range->getAsCXXRecordDecl();
  if (!Record)
    return {};
  for (const FunctionDecl *Method :
       methodsNamed(*Record, &Context.Idents.get(End ? "end" : "begin"))) {
    const QualType Result = Method->getReturnType();
    if (!Result->isUndeducedType() && !Result->isDependentType())
      return Result;
  }
  return {};
}

/// Whether \p Arg only spells out the default, as `{}` does for a comparison.
static bool isDefault(const Expr &Arg) {
  const Expr *Inner = Arg.IgnoreImplicit();
  if (const auto *List = dyn_cast<InitListExpr>(Inner))
    return List->getNumInits() == 0;
  return isNamed(Arg.getType()->getAsCXXRecordDecl(), "std::identity") &&
         !Arg.HasSideEffects(
             Arg.getType()->getAsCXXRecordDecl()->getASTContext());
}

static bool isExecutionPolicy(const Expr &Arg) {
  const CXXRecordDecl *Record = Arg.getType()->getAsCXXRecordDecl();
  return Record && Record->getName().ends_with("_policy") &&
         (isInHostStandardLibrary(*Record) ||
          outermostNamespace(*Record) == "__pstl");
}

/// The type of \p Arg as its author sees it, and not as the callee's parameter.
static QualType passedTypeOf(const Expr &Arg, const ASTContext &Context) {
  const QualType Type = spelled(Arg)->getType();
  return Type->isArrayType() || Type->isFunctionType()
             ? Context.getAdjustedParameterType(Type).getDesugaredType(Context)
             : Type.getUnqualifiedType();
}

/// Pairs the arguments of \p Match with the parameters of \p Row.
static bool bindOperands(AlgorithmCall &Match, const Algorithm &Row) {
  ASTContext &Context = Match.In->getASTContext();
  const FunctionDecl *Function = Match.Call->getDirectCallee();
  ArrayRef<const Expr *> Args(Match.Call->getArgs(), Match.Call->getNumArgs());
  if (isa<CXXOperatorCallExpr>(Match.Call) ||
      (!Args.empty() && isExecutionPolicy(*Args.front())))
    Args = Args.drop_front();
  // Iterators are passed by value, and ranges by reference.
  const bool TakesRanges =
      Match.IsRanges && Function->getNumParams() > 0 &&
      Function->getParamDecl(0)->getType()->isReferenceType();

  Match.Operands.clear();
  for (StringRef Word : llvm::split(Row.Parameters, ' ')) {
    Operand &O = Match.Operands.emplace_back(
        Operand{.Param = &parameterNamed(Word.rtrim("&?")),
                .IsChanged = Word.contains('&')});
    if (O.is(Parameter::Kind::Projection) && !Match.IsRanges)
      continue;
    if (Args.empty()) {
      if (!Word.ends_with("?"))
        return false;
      continue;
    }
    const Expr *Arg = Args.front();
    O.IsRange = TakesRanges && (O.isEnd() || O.name().starts_with("first"));
    if (!O.IsRange || O.isEnd())
      Args = Args.drop_front();
    if (isa<CXXDefaultArgExpr>(Arg) || (O.isCallable() && isDefault(*Arg)))
      continue;
    O.Arg = Arg;
    O.Type = O.IsRange ? boundOf(Arg->getType(), O.isEnd(), Context)
                       : passedTypeOf(*Arg, Context);
  }
  return Args.empty();
}

/// Tells `equal(a, b, c, d)` from `equal(a, b, c, predicate)`.
static bool takesAnEndAsFunctor(const AlgorithmCall &Match) {
  const Operand *Second = Match.operand("first2");
  const Operand *Predicate = Match.operand("eq");
  return Second && Predicate && Predicate->Arg && !Match.operand("last2") &&
         ASTContext::hasSameType(Second->Type, Predicate->Type);
}

std::optional<AlgorithmCall> matchAlgorithm(const CallExpr &Call,
                                            const FunctionDecl &In) {
  const DeclRefExpr *Callee = calleeName(Call);
  // One argument is too few for most, and `std::move(x)` is only a cast.
  if (!Callee || !Call.getDirectCallee() || Call.getNumArgs() < 2)
    return std::nullopt;
  const ValueDecl &Target = *Callee->getDecl();
  const bool IsRanges = isInNamespace(Target, "std::ranges");
  if (!IsRanges && !isInNamespace(Target, "std"))
    return std::nullopt;

  AlgorithmCall Match{
      .Call = &Call, .In = &In, .Callee = Callee, .IsRanges = IsRanges};
  const Family Other = IsRanges ? Family::Classic : Family::Ranges;
  bool Known = false;
  for (const Algorithm &Row : standardAlgorithms()) {
    if (Row.Name != Target.getName() || Row.In == Other)
      continue;
    Known = true;
    if (bindOperands(Match, Row) && !takesAnEndAsFunctor(Match)) {
      Match.Row = &Row;
      break;
    }
  }
  if (!Known)
    return std::nullopt;
  for (const Expr *Arg : llvm::drop_begin(
           Call.arguments(), isa<CXXOperatorCallExpr>(Call) ? 1 : 0))
    if (!isa<CXXDefaultArgExpr>(Arg))
      Match.Written.push_back(Arg);
  return Match;
}

} // namespace clang::cutidy::vectorized_copy
