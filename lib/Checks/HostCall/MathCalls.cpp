//===- MathCalls.cpp - Math on integers and on mixed types ----------------===//

#include "InstalledLibrary.h"
#include "MathCalls.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy::host_call {

/// Whether nvcc has \p Function on the device for operands of type `double`.
static bool hasDoubleVersion(const FunctionDecl &Function) {
  const LibraryFamily *Family = familyOf(Function);
  if (!Family || !Family->Headers.ends_with("cmath"))
    return false;
  const StringRef Name = Function.getName();
  if (Name.starts_with("is"))
    return llvm::is_contained({"isfinite", "isinf", "isnan"}, Name);
  return Name != "fpclassify" && Name != "lerp" &&
         (Name != "hypot" || Function.getNumParams() == 2);
}

/// The operands that \p Function converts: those whose types it deduces. None
/// if it is not a promoting overload.
static SmallVector<unsigned> promotedOperands(const FunctionDecl &Function) {
  const FunctionTemplateDecl *Template = Function.getPrimaryTemplate();
  if (!Template || !hasDoubleVersion(Function))
    return {};
  SmallVector<unsigned> Operands;
  for (const auto [Index, Parameter] :
       llvm::enumerate(Template->getTemplatedDecl()->parameters())) {
    if (!Parameter->getType()->isDependentType())
      continue;
    const QualType Type = Function.getParamDecl(Index)->getType();
    if (!Type->isArithmeticType() ||
        Type->isSpecificBuiltinType(BuiltinType::LongDouble))
      return {};
    if (!Type->isSpecificBuiltinType(BuiltinType::Double))
      Operands.push_back(Index);
  }
  return Operands;
}

static void convertToDouble(Fix &F, const Expr &Operand) {
  const Expr *Written = Operand.IgnoreImpCasts();
  const std::optional<StringRef> Text =
      F.source().text(Written->getSourceRange());
  // `2` becomes `2.0`, but `010` is not ten.
  if (isa<IntegerLiteral>(Written) && Text &&
      llvm::all_of(*Text, llvm::isDigit) &&
      (Text->size() == 1 || Text->front() != '0'))
    F.insertAfter(Written->getEndLoc(), ".0");
  else
    surround(F, Operand.getSourceRange(), "static_cast<double>(", ")");
}

std::optional<Fix> convertMathOperands(const Mention &M, Analyses &Unit) {
  const SmallVector<unsigned> Operands = promotedOperands(M.function());
  if (Operands.empty() || !M.Call || M.Name->hasExplicitTemplateArgs())
    return std::nullopt;
  const SmallVector<Mention, 1> Others = M.sameText(Unit);
  Fix F(Unit.getASTContext(), "convert the operands to 'double'",
        {Precondition::Meaning});
  // A macro may use its argument elsewhere too, where it has to stay as it is.
  if (!F.source().fileRange(M.Name->getSourceRange()))
    return std::nullopt;
  const bool IsInSharedTemplate =
      M.Name->getLocation().isFileID() &&
      Unit.get<Exposure>().isSharedText(M.Name->getLocation()) &&
      llvm::any_of(Unit.get<SameText>().of(*M.Name), [](Occurrence Other) {
        return Other.In && &patternOf(*Other.In) != Other.In;
      });
  for (const unsigned Index : Operands) {
    const Expr &Operand = *M.Call->getArg(Index);
    // Another file may instantiate a template for `float`.
    if (!isa<IntegerLiteral>(Operand.IgnoreParenImpCasts()) &&
        IsInSharedTemplate)
      return std::nullopt;
    convertToDouble(F, Operand);
  }
  const bool AllAgree = llvm::all_of(Others, [&](const Mention &Other) {
    return promotedOperands(Other.function()) == Operands;
  });
  if (!AllAgree || F.isRefused())
    return std::nullopt;
  F.shown(Precondition::Meaning);
  return F;
}

} // namespace clang::cutidy::host_call
