//===- InlineLoop.cpp - An indexed loop in place of a statement -----------===//

#include "Loops.h"
#include "Notation.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cutidy::vectorized_copy {

/// Whether \p Call is a statement that has no text but its name and its
/// arguments: no comment, directive or pack expansion would be lost with it.
static bool isBareStatement(const CallExpr &Call, const ParentMap &Parents,
                            Fix &F) {
  std::string Parts = F.text(calleeName(Call)->getSourceRange()) + "(";
  llvm::ListSeparator Comma(",");
  for (const Expr *Argument : partsOf(Call).Arguments)
    Parts += StringRef(Comma).str() + F.text(Argument->getSourceRange());
  std::string Whole = F.text(outermostForm(Call, Parents).getSourceRange());
  llvm::erase_if(Parts, isWhitespace);
  llvm::erase_if(Whole, isWhitespace);
  return Whole == Parts + ")" && Call.getBeginLoc().isFileID() &&
         isStatement(Call, Parents);
}

/// The `n` of `copy_n(first, n, ...)` or `copy(first, first + n, ...)`.
static const Expr *countOf(const AlgorithmCall &Call) {
  if (const AlgorithmOperand *Count = Call.operand("n"))
    return Count->Arg;
  const auto *Sum = dyn_cast<BinaryOperator>(
      Call.operand("last")->Arg->IgnoreParenImpCasts());
  return Sum && Sum->getOpcode() == BO_Add &&
                 isSameExpr(*Sum->getLHS(), *Call.operand("first")->Arg,
                            Call.In->getASTContext())
             ? Sum->getRHS()
             : nullptr;
}

/// The `p` of `p + a - b`.
static const Expr &baseOf(const Expr &Pointer) {
  const auto *Sum = dyn_cast<BinaryOperator>(Pointer.IgnoreImpCasts());
  return Sum && Sum->isAdditiveOp() && Sum->getLHS()->getType()->isPointerType()
             ? baseOf(*Sum->getLHS())
             : Pointer;
}

/// The type of an index below \p Count, or "" if that has no plain name.
static StringRef indexTypeFor(const Expr &Count, bool IsWide,
                              const ASTContext &Context) {
  const QualType Type = Count.IgnoreParenImpCasts()->getType();
  if (!Type->isBuiltinType() || !Type->isIntegerType() ||
      isTemplateParameter(Type) || Context.getIntWidth(Type) > 64)
    return "";
  const bool IsUnsigned = Type->isUnsignedIntegerType();
  if (Context.getIntWidth(Type) > 32)
    return IsUnsigned ? "size_t" : "ptrdiff_t";
  return IsWide                                                 ? "ptrdiff_t"
         : IsUnsigned && !Context.isPromotableIntegerType(Type) ? "unsigned"
                                                                : "int";
}

static std::optional<Fix> writeLoop(const AlgorithmCall &Call, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const ParentMap &Parents = Code.parents(*Call.In);
  Fix F(Unit.getASTContext(), "write an explicit loop",
        {Precondition::Effects, Precondition::Meaning});
  if (!isListed(Call.Row->Name,
                "copy copy_n fill fill_n cudaMemcpy cudaMemset") ||
      !isBareStatement(*Call.Call, Parents, F))
    return std::nullopt;

  FreshNames Names(*Call.In, Unit);
  const std::string Index = Names.take({"i", "j", "k"});
  Notation Text(Names);
  bool HasOffset = false;
  for (const AlgorithmOperand &O : Call.Operands) {
    if (!O.Arg || O.IsRange || !isInvariant(*O.Arg, Code))
      return std::nullopt;
    Text.bind("$" + O.name(), F.text(*O.Arg));
    if (!O.is(Parameter::Kind::Iterator) || O.isEnd())
      continue;
    if (!O.Type->isPointerType() || isTemplateParameter(O.Type))
      return std::nullopt;
    // With a wide index in front, the offsets add up as they did on the
    // pointer.
    const Expr &Base = baseOf(*O.Arg);
    const std::string Offsets =
        StringRef(F.text(*O.Arg)).substr(F.text(Base).size()).str();
    HasOffset |= !Offsets.empty();
    Text.bind("@" + O.name(),
              F.text(Base, Binding::Postfix) + "[" + Index + Offsets + "]");
  }
  F.shown(Precondition::Effects);
  const Expr *Count = countOf(Call);
  const StringRef Type =
      Count ? indexTypeFor(*Count, HasOffset, Unit.getASTContext()) : "";
  if (Type.empty())
    return std::nullopt;
  F.shown(Precondition::Meaning);
  replaceStatement(
      F, *Call.Call, Parents,
      Snippet().nest(llvm::formatv("for ({0} {1} = 0; {1} < {2}; ++{1})", Type,
                                   Index, F.text(*Count, Binding::Comparison)),
                     Text.statements(Call.Row->Step)));
  return F;
}

std::optional<Fix> writeInlineLoop(ArrayRef<AlgorithmCall> Calls,
                                   Analyses &Unit) {
  std::optional<Fix> Agreed;
  for (const AlgorithmCall &Call : Calls) {
    std::optional<Fix> F = writeLoop(Call, Unit);
    if (!F || F->isRefused() || (Agreed && Agreed->edits() != F->edits()))
      return std::nullopt;
    Agreed = std::move(F);
  }
  return Agreed;
}

} // namespace clang::cutidy::vectorized_copy
