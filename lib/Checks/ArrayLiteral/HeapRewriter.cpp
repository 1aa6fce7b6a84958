//===- HeapRewriter.cpp - Moving a heap block into a local array ----------===//

#include "HeapRewriter.h"
#include "TypeWriter.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"

namespace clang::cutidy::array_literal {

static std::string elementText(Fix &F, const HeapBlock &Block) {
  const QualType Element = Block.Element.getType();
  const std::optional<StringRef> Text =
      F.source().text(Block.Element.getSourceRange());
  if (Text && !Element->isArrayType() && !Element->isPointerType())
    return Text->str();
  if (isInstantiated(*Block.In))
    F.refuse(Block.Element.getBeginLoc(),
             "the type of the elements cannot be written here; give it a name "
             "with 'using'");
  return printType(Element.getUnqualifiedType(), Block.In->getASTContext());
}

/// What follows the array's name, to give it the first values of \p Block.
static std::string initializerText(Fix &F, const HeapBlock &Block) {
  if (!Block.New ||
      Block.New->getInitializationStyle() == CXXNewInitializationStyle::None)
    return "";
  const Expr &Init = *Block.New->getInitializer();
  const auto *Declaration = dyn_cast<DeclStmt>(Block.Definition);
  if (Declaration && *Declaration->decl_begin() != Block.Pointer &&
      !Init.isEvaluatable(Block.In->getASTContext()))
    F.refuse(Block.Pointer->getLocation(),
             "declare " + quotedName(*Block.Pointer) + " on its own first");
  if (isa<CXXParenListInitExpr, StringLiteral>(Init))
    F.refuse(Init.getBeginLoc(), "write the values in braces");
  const auto *List = dyn_cast<InitListExpr>(&Init);
  if (List && List->getSyntacticForm())
    List = List->getSyntacticForm();
  if (!List || List->getNumInits() == 0)
    return "{}";
  const std::string Values = F.text(List->getSourceRange());
  return !Block.Element.getType()->isScalarType() ||
                 llvm::any_of(List->inits(), llvm::IsaPred<InitListExpr>)
             ? "{" + Values + "}"
             : Values;
}

/// `HeapBlock` allows no assignment to its pointer but that of null.
static bool clearsPointer(const Stmt *S, const HeapBlock &Block) {
  return anyStmt(S, [&](const Stmt &Part) {
    const auto *Store = dyn_cast<BinaryOperator>(&Part);
    return Store && Store != Block.Definition &&
           Store->getOpcode() == BO_Assign &&
           variableOf(Store->getLHS()) == Block.Pointer;
  });
}

/// Whether \p S does nothing but release \p Block. A macro, which has to go as
/// a whole, may also leave the pointer null.
static bool onlyReleases(const Stmt *S, const HeapBlock &Block) {
  const auto IsPart = [&](const Stmt *Part) {
    return onlyReleases(Part, Block);
  };
  if (const auto *E = dyn_cast<Expr>(S))
    return llvm::any_of(Block.Releases,
                        [&](Occurrence Release) {
                          return Release.Site == E->IgnoreParens();
                        }) ||
           (E->getExprLoc().isMacroID() && isa<BinaryOperator>(E) &&
            variableOf(cast<BinaryOperator>(E)->getLHS()) == Block.Pointer &&
            clearsPointer(E, Block));
  if (const auto *Group = dyn_cast<CompoundStmt>(S))
    return !Group->body_empty() && llvm::all_of(Group->body(), IsPart);
  if (runsOnce(*S))
    return IsPart(LoopParts(*S).Body);
  const auto *If = dyn_cast<IfStmt>(S);
  if (!If || If->getElse() || If->getInit() || If->getConditionVariable() ||
      !IsPart(If->getThen()) || hasEffects(*If->getCond()))
    return false;
  const Expr *Tested = If->getCond()->IgnoreParenImpCasts();
  if (const auto *Unequal = dyn_cast<BinaryOperator>(Tested);
      Unequal && Unequal->getOpcode() == BO_NE &&
      isNull(*Unequal->getRHS(), Block.In->getASTContext()))
    Tested = Unequal->getLHS();
  return variableOf(Tested) == Block.Pointer || !clearsPointer(If, Block);
}

static void removeReleases(Fix &F, const HeapBlock &Block,
                           const UserCode &Code) {
  for (auto [Site, In] : Block.Releases) {
    const ParentMap &Parents = Code.parents(*In);
    if (!isStatement(*Site, Parents))
      F.refuse(Site->getBeginLoc(), "the block is released inside a larger "
                                    "expression; make that a statement");
    const Stmt *Largest = Site;
    for (const Stmt *S = Site;
         S && S != In->getBody() && onlyReleases(S, Block);
         S = Parents.getParent(S))
      if (!isa<CompoundStmt>(S))
        Largest = S;
    replaceStatement(F, *Largest, Parents,
                     clearsPointer(Largest, Block)
                         ? Snippet(Block.Pointer->getName() + " = nullptr;")
                         : Snippet());
  }
}

Fix rewriteHeapBlock(const HeapBlock &Block, Analyses &Unit,
                     const RewriteOptions &Options) {
  const ASTContext &Context = Unit.getASTContext();
  const UserCode &Code = Unit.get<UserCode>();
  Fix F(Context, "use 'cuda::std::array'",
        {Precondition::Uses, Precondition::Effects, Precondition::Resources});
  const SourceLocation Loc = Block.Definition->getBeginLoc();
  const std::optional<std::string> Count =
      Block.Count.spell(*Block.In, Loc, Unit);
  if (!Count)
    F.refuse(Block.Allocation->getBeginLoc(),
             "the number of elements depends on a template argument or on the "
             "build; write the size as a count times 'sizeof' an element");
  const std::string Name =
      FreshNames(*Block.In, Unit)
          .take({Block.Pointer->getNameAsString() + "_storage"});
  const std::string Array = deviceName(F, Loc, "array", "cuda/std/array", Unit);
  insertBeforeStatement(F, *Block.Definition, Code.parents(*Block.In),
                        Snippet(Array + "<" + elementText(F, Block) + ", " +
                                Count.value_or("") + "> " + Name +
                                initializerText(F, Block) + ";"));
  F.replace(F.source().rangeOf(Block.New ? *Block.New : *Block.Allocation),
            Name + ".data()");
  removeReleases(F, Block, Code);
  for (const VarDecl *Holder : Block.Holders)
    needAllUses(F, *Holder, Unit);
  // `findHeapBlocks` has followed the address.
  F.shown(Precondition::Uses);

  const QualType Element = Block.Element.getType();
  if (Element.isDestructedType())
    F.assume("the elements may be destroyed at the end of the scope instead");
  F.shown(Precondition::Effects);
  showRoom(F,
           llvm::SaturatingMultiply<uint64_t>(
               Block.Count.value(),
               Context.getTypeSizeInChars(Element).getQuantity()),
           Block.In, Options, Unit);
  return F;
}

} // namespace clang::cutidy::array_literal
