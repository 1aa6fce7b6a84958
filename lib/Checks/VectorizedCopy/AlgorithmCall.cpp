//===- AlgorithmCall.cpp - A call matched with its row --------------------===//

#include "AlgorithmCall.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Matchers.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {

const AlgorithmOperand *AlgorithmCall::operand(StringRef Name) const {
  const auto *Found = llvm::find_if(
      Operands, [&](const AlgorithmOperand &O) { return O.name() == Name; });
  return Found == Operands.end() ? nullptr : Found;
}

SmallVector<StringRef> AlgorithmCall::resultParts() const {
  const bool Differs = IsRanges && !Row->RangesResult.empty();
  SmallVector<StringRef> Parts;
  llvm::SplitString(Differs ? Row->RangesResult : Row->Result, Parts);
  return Parts;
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

/// The type of the beginning or the end of a range of type \p Range. The range
/// stands in for one that only a call would tell.
static QualType boundOf(QualType Range, bool End, ASTContext &Context) {
  if (Range->isArrayType())
    return Context.getArrayDecayedType(Range);
  const CXXRecordDecl *Record = Range->getAsCXXRecordDecl();
  if (!Record)
    return {};
  const auto Methods =
      methodsNamed(*Record, &Context.Idents.get(End ? "end" : "begin"));
  for (const FunctionDecl *Method : Methods) {
    const QualType Result = Method->getReturnType();
    if (!Result->isUndeducedType() && !Result->isDependentType())
      return Result;
  }
  return Methods.empty() ? QualType() : Range;
}

/// Whether \p Arg only spells out the default, as `{}` does for a comparison.
static bool isDefault(const Expr &Arg) {
  const Expr *Inner = Arg.IgnoreImplicit();
  if (const auto *List = dyn_cast<InitListExpr>(Inner))
    return List->getNumInits() == 0;
  return isNamed(Arg.getType()->getAsCXXRecordDecl(), "std::identity") &&
         !hasEffects(Arg);
}

static bool isExecutionPolicy(const Expr &Arg) {
  const CXXRecordDecl *Record = Arg.getType()->getAsCXXRecordDecl();
  return Record && Record->getName().ends_with("_policy") &&
         (isInHostStandardLibrary(*Record) ||
          outermostNamespace(*Record) == "__pstl");
}

/// The type of \p Arg as its author sees it, and not as the callee's parameter.
static QualType passedTypeOf(const Expr &Arg, const ASTContext &Context) {
  const QualType Type = Arg.IgnoreUnlessSpelledInSource()->getType();
  return Type->isArrayType() || Type->isFunctionType()
             ? Context.getAdjustedParameterType(Type).getDesugaredType(Context)
             : Type.getUnqualifiedType();
}

/// Pairs the arguments of \p Match with the parameters of \p Row.
static bool bindOperands(AlgorithmCall &Match, const Algorithm &Row) {
  ASTContext &Context = Match.In->getASTContext();
  const FunctionDecl *Function = Match.Call->getDirectCallee();
  ArrayRef<const Expr *> Args = partsOf(*Match.Call).Arguments;
  if (!Args.empty() && isExecutionPolicy(*Args.front()))
    Args = Args.drop_front();
  // Iterators are passed by value, and ranges by reference.
  const bool TakesRanges =
      Match.IsRanges && Function->getNumParams() > 0 &&
      Function->getParamDecl(0)->getType()->isReferenceType();

  Match.Operands.clear();
  for (StringRef Word : llvm::split(Row.Parameters, ' ')) {
    AlgorithmOperand &O = Match.Operands.emplace_back(
        AlgorithmOperand{.Param = &parameterNamed(Word.rtrim("?")),
                         .IsOptional = Word.ends_with("?")});
    if (O.is(Parameter::Kind::Projection) && !Match.IsRanges)
      continue;
    if (Args.empty()) {
      if (!O.IsOptional)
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
  const AlgorithmOperand *Second = Match.operand("first2");
  const AlgorithmOperand *Predicate = Match.operand("eq");
  return Second && Predicate && Predicate->Arg && !Match.operand("last2") &&
         ASTContext::hasSameType(Second->Type, Predicate->Type);
}

/// std::copy(first, last, out)
/// std::ranges::copy(range, out)
static matchers::StatementMatcher algorithmCall() {
  using namespace matchers;
  const auto Names = llvm::map_to_vector(
      standardAlgorithms(), [](const Algorithm &Row) { return Row.Name; });
  const auto Name = ignoringParenImpCasts(
      declRefExpr(to(namedDecl(isInHostLibrary(), hasAnyName(Names)))));
  // One argument is too few for most, and `std::move(x)` is only a cast.
  return callExpr(argumentCountAtLeast(2), callee(functionDecl()),
                  anyOf(callee(expr(Name)),
                        cxxOperatorCallExpr(hasOverloadedOperatorName("()"),
                                            hasArgument(0, Name))));
}

std::optional<AlgorithmCall> matchAlgorithm(const CallExpr &Call,
                                            const FunctionDecl &In) {
  static const auto IsAlgorithm = algorithmCall();
  if (!matchers::matchNode(IsAlgorithm, &Call, In.getASTContext()))
    return std::nullopt;
  const DeclRefExpr *Callee = calleeName(Call);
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
  for (const Expr *Arg : partsOf(Call).Arguments)
    if (!isa<CXXDefaultArgExpr>(Arg))
      Match.Written.push_back(Arg);
  return Match;
}

bool isWrittenOut(const SourceText &Source, const CallExpr &Call) {
  return Source.fileRange(calleeName(Call)->getSourceRange()) &&
         Source.fileRange(Call.getRParenLoc());
}

void removeArgument(Fix &F, const CallExpr &Call, const Expr &Arg) {
  const SourceText &Source = F.source();
  // What a macro's user wrote may be an argument of the macro, not of the call.
  const std::optional<CharSourceRange> Range =
      isWrittenOut(Source, Call) ? Source.fileRange(Arg.getSourceRange())
                                 : Source.macroBodyRange(Arg.getSourceRange());
  if (Range) {
    const SourceManager &SM = Source.getSourceManager();
    const auto [File, Begin] = SM.getDecomposedLoc(Range->getBegin());
    const StringRef Before = SM.getBufferData(File).take_front(Begin);
    const StringRef After =
        SM.getBufferData(File).drop_front(SM.getFileOffset(Range->getEnd()));
    CharSourceRange Whole = *Range;
    if (const StringRef Rest = Before.rtrim(); Rest.ends_with(","))
      Whole.setBegin(Whole.getBegin().getLocWithOffset(
          -static_cast<int>(Before.size() - Rest.size() + 1)));
    else if (After.starts_with(","))
      Whole.setEnd(Whole.getEnd().getLocWithOffset(
          static_cast<int>(After.size() - After.drop_front().ltrim().size())));
    if (Whole.getAsRange() != Range->getAsRange())
      return F.replace(Whole, "");
  }
  F.refuse(Arg.getBeginLoc(), "this argument has to go, and cannot be removed "
                              "on its own; write the loop by hand");
}

} // namespace clang::cutidy::vectorized_copy
