//===- HeapBlock.cpp - Heap blocks that could be local arrays -------------===//

#include "HeapBlock.h"
#include "cutidy/Analysis/Flow/AddressEscape.h"
#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Matchers.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::array_literal {

/// new float[16]
/// new (std::nothrow) int[]{1, 2}
/// (float *)malloc(16 * sizeof(float))
static matchers::StatementMatcher allocation() {
  using namespace matchers;
  const auto IsNothrow = hasType(cxxRecordDecl(hasName("::std::nothrow_t")));
  const auto New = cxxNewExpr(
      isArray(), hasArraySize(expr()),
      hasDeclaration(functionDecl(unless(cxxMethodDecl()),
                                  anyOf(isImplicit(), unless(isInUserCode())))),
      anyOf(unless(hasAnyPlacementArg(expr())), hasPlacementArg(0, IsNothrow)));
  // Clang's headers give the device a `std::malloc` of its own.
  const auto Malloc = callExpr(
      argumentCountIs(1),
      callee(functionDecl(hasAnyName("::malloc", "::std::malloc"),
                          unless(allOf(isDefinition(), isInUserCode())))));
  return anyOf(New, Malloc);
}

/// How many of \p Element fit exactly in \p Bytes.
static std::optional<Extent> countIn(const Expr &Bytes, QualType Element,
                                     const FunctionDecl &In) {
  const ASTContext &Context = In.getASTContext();
  const std::optional<Extent> Total = Extent::of(Bytes, In);
  const uint64_t Size = Context.getTypeSizeInChars(Element).getQuantity();
  if (!Total || Size == 0 || Total->value() % Size != 0)
    return std::nullopt;

  // The product of the factors other than `sizeof(Element)`.
  SmallVector<const Expr *> Factors = {&Bytes};
  Extent Count(1);
  bool HasElementSize = false;
  while (!Factors.empty()) {
    const Expr *Factor = Factors.pop_back_val();
    const Expr *Bare = Factor->IgnoreImpCasts();
    const auto *Product = dyn_cast<BinaryOperator>(Bare);
    const auto *SizeOf = dyn_cast<UnaryExprOrTypeTraitExpr>(Bare);
    if (Product && Product->getOpcode() == BO_Mul)
      Factors.append({Product->getRHS(), Product->getLHS()});
    else if (SizeOf && !HasElementSize && SizeOf->getKind() == UETT_SizeOf &&
             Context.hasSameUnqualifiedType(SizeOf->getTypeOfArgument(),
                                            Element))
      HasElementSize = true;
    else
      Count = Count * Extent::of(*Factor, In).value_or(Extent(0));
  }
  if (HasElementSize ? Count.value() * Size == Total->value() : Size == 1)
    return HasElementSize ? Count : Total;
  return Total->dividedBy(Size);
}

/// Fills in what \p Block allocates, and says whether its size is a constant.
static bool describeAllocation(HeapBlock &Block) {
  const Expr *Source = Block.Allocation->IgnoreImplicit()->IgnoreParenCasts();
  static const matchers::StatementMatcher Allocation = allocation();
  if (!matchers::matchNode(Allocation, Source, Block.In->getASTContext()))
    return false;
  std::optional<Extent> Count;
  if (const auto *New = dyn_cast<CXXNewExpr>(Source)) {
    Block.New = New;
    Block.Element = New->getAllocatedTypeSourceInfo()->getTypeLoc();
    // `new int[]{1, 2}` has no size of its own.
    if (const auto Unbounded = Block.Element.getAs<IncompleteArrayTypeLoc>())
      Block.Element = Unbounded.getElementLoc();
    Count = Extent::of(**New->getArraySize(), *Block.In);
  } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(
                 Block.Allocation->IgnoreParenImpCasts())) {
    const auto Pointer =
        Cast->getTypeInfoAsWritten()->getTypeLoc().getAs<PointerTypeLoc>();
    if (!Pointer)
      return false;
    Block.Element = Pointer.getPointeeLoc();
    const QualType Element = Block.Element.getType();
    if (Element->isIncompleteType() ||
        !Element.isTrivialType(Block.In->getASTContext()))
      return false;
    Count = countIn(*cast<CallExpr>(Source)->getArg(0), Element, *Block.In);
  }
  Block.Count = Count.value_or(Extent(0));
  return Block.Count.value() > 0;
}

/// Whether the pointer never holds anything but the block, or null.
static bool holdsNothingElse(const HeapBlock &Block, Analyses &Unit) {
  const UserCode &Code = Unit.get<UserCode>();
  return llvm::all_of(Code.referencesTo(*Block.Pointer), [&](Occurrence Name) {
    if (const Mutation What = mutationAt(Name, Code); What != Mutation::Writes)
      return What == Mutation::Reads;
    const auto *Store = dyn_cast<BinaryOperator>(
        consumerOf(*Name.Site, Code.parents(*Name.In)));
    return Store && Store->getOpcode() == BO_Assign &&
           (Store == Block.Definition ||
            isNull(*Store->getRHS(), Unit.getASTContext()));
  });
}

static bool staysLocal(HeapBlock &Block, Analyses &Unit) {
  AddressEscape Address(Unit, Block.Element.getType());
  Address.follow(*Block.Pointer);
  if (Address.escape())
    return false;

  // A copy in an outer scope would outlive the array.
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  for (const VarDecl *Holder : Address.holders())
    if (Holder->getDeclContext()->Encloses(Block.In) &&
        SM.isBeforeInTranslationUnit(Holder->getLocation(),
                                     Block.Pointer->getLocation()))
      return false;

  Block.Releases.assign(Address.releases());
  Block.Holders.assign(Address.holders());
  return llvm::all_of(Block.Releases, [&](Occurrence Release) {
    const auto *Delete = dyn_cast<CXXDeleteExpr>(Release.Site);
    const Expr *Operand = Delete ? Delete->getArgument()
                                 : cast<CallExpr>(Release.Site)->getArg(0);
    return variableOf(Operand->IgnoreParenCasts()) == Block.Pointer;
  });
}

SmallVector<HeapBlock, 0> findHeapBlocks(const FunctionDecl &Function,
                                         Analyses &Unit) {
  SmallVector<HeapBlock, 0> Blocks;
  const auto Consider = [&](const VarDecl &Pointer, const Stmt &Definition,
                            const Expr *Value) {
    HeapBlock Block{&Function, &Pointer, &Definition, Value, nullptr, {}, {}};
    if (Value && Pointer.hasLocalStorage() &&
        Pointer.getType()->isPointerType() && describeAllocation(Block) &&
        holdsNothingElse(Block, Unit) && staysLocal(Block, Unit))
      Blocks.push_back(std::move(Block));
  };

  forEach<CompoundStmt>(Function, [&](const CompoundStmt &Scope) {
    llvm::SmallPtrSet<const VarDecl *, 8> Declared;
    for (const Stmt *S : Scope.body()) {
      if (const auto *Declaration = dyn_cast<DeclStmt>(S))
        for (const Decl *D : Declaration->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(D)) {
            Consider(*Variable, *S, Variable->getInit());
            if (!Variable->hasInit() ||
                isNull(*Variable->getInit(), Unit.getASTContext()))
              Declared.insert(Variable);
          }
      if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
          Assignment && Assignment->getOpcode() == BO_Assign)
        if (const VarDecl *Variable = variableOf(Assignment->getLHS());
            Declared.contains(Variable))
          Consider(*Variable, *S, Assignment->getRHS());
    }
  });
  return Blocks;
}

} // namespace clang::cutidy::array_literal
