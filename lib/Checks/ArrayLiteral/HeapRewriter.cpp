//===- HeapRewriter.cpp - Replacing a heap block with an array ------------===//

#include "HeapRewriter.h"
#include "NullTests.h"
#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Statements.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::array_literal {
namespace {

class HeapRewriter {
public:
  HeapRewriter(const HeapBlock &Block, Analyses &Unit, const Twine &Title)
      : F(Unit.getASTContext(), Title), Block(Block), Unit(Unit),
        Context(Unit.getASTContext()), Code(Unit.get<UserCode>()) {}

  /// Makes the variable itself an array, or a tuple.
  Fix replacePointer(bool AsTuple) {
    if (!canReplacePointer() || (AsTuple && !allowsTuple()))
      F.refuse(Block.Pointer->getLocation(), "the pointer is needed");
    const QualType Pointee = Block.Pointer->getType()->getPointeeType();
    const SourceRange Declarator(
        Block.Definition->getBeginLoc(),
        F.source().rangeOf(*Block.Allocation).getEnd());
    F.replace(Declarator, (Pointee.isConstQualified() ? "const " : "") +
                              declaration(Block.Pointer->getName(), AsTuple));
    drop(Block.Allocation);

    SmallVector<std::pair<const Stmt *, const FunctionDecl *>> Cleanups =
        cleanups(/*WithResets=*/true);
    SmallVector<Reference> Tests;
    for (Reference Use : Code.referencesTo(*Block.Pointer))
      if (!Gone.contains(Use.Site) && testOf(Use))
        Tests.push_back(Use);
    // What a test takes with it needs no edit, and what it keeps is edited
    // before it is re-indented.
    for (Reference Use : Tests) {
      Fix Draft(Context, "");
      if (!Gone.contains(Use.Site))
        drop(foldNullTest(Draft, *testOf(Use), Code.parents(*Use.In)),
             Use.Site);
    }
    for (auto [Cleanup, In] : Cleanups)
      if (!Gone.contains(Code.parents(*In).getParent(Cleanup)) &&
          !Branches.contains(Cleanup))
        removeStatement(F, *Cleanup, Code.parents(*In));
    for (Reference Use : Code.referencesTo(*Block.Pointer))
      if (!Gone.contains(Use.Site) && !testOf(Use))
        rewriteUse(Use, AsTuple);
    for (Reference Use : Tests)
      if (!Gone.contains(Use.Site))
        foldNullTest(F, *testOf(Use), Code.parents(*Use.In));
    return F;
  }

  /// Keeps the variable, and points it at a new array.
  Fix addStorage() {
    const std::string Name =
        FreshNames(*Block.In, Unit.getPreprocessor())
            .take({Block.Pointer->getNameAsString() + "_storage"});
    const auto *Declaration = dyn_cast<DeclStmt>(Block.Definition);
    if (Declaration && *Declaration->decl_begin() != Block.Pointer &&
        initializer() && !initializer()->isEvaluatable(Context))
      F.refuse(Block.Pointer->getLocation(),
               "declare '" + Block.Pointer->getName() + "' on its own first");
    insertBeforeStatement(F, *Block.Definition, Code.parents(*Block.In),
                          Snippet(declaration(Name, /*AsTuple=*/false) + ";"));
    const Expr *Replaced = Block.New ? Block.New : Block.Allocation;
    F.replace(F.source().rangeOf(*Replaced), Name + ".data()");
    for (auto [Cleanup, In] : cleanups(/*WithResets=*/false))
      removeStatement(F, *Cleanup, Code.parents(*In));
    return F;
  }

private:
  QualType elementType() const { return Block.Element.getType(); }

  /// The initialiser of the `new` expression, if one is written.
  const Expr *initializer() const {
    return Block.New && Block.New->getInitializationStyle() !=
                            CXXNewInitializationStyle::None
               ? Block.New->getInitializer()
               : nullptr;
  }

  const InitListExpr *list() const {
    const auto *List = dyn_cast_if_present<InitListExpr>(initializer());
    return List && List->getSyntacticForm() ? List->getSyntacticForm() : List;
  }

  std::optional<NullTest> testOf(Reference Use) const {
    return nullTestAround(*Use.Site, Code.parents(*Use.In), Context);
  }

  /// Notes that \p S is removed, but for the test \p Except that removes it.
  void drop(const Stmt *S, const Stmt *Except = nullptr) {
    if (Except)
      Branches.insert(S);
    forEachStmt(S, [&](const Stmt &Part) {
      if (&Part != Except)
        Gone.insert(&Part);
    });
  }

  std::string declaration(StringRef Name, bool AsTuple) {
    const SourceLocation Loc = Block.Definition->getBeginLoc();
    const std::string Element = elementText();
    const std::optional<std::string> Count = Block.Count.spell(*Block.In, Loc);
    if (!Count)
      F.refuse(Block.Allocation->getBeginLoc(),
               "the number of elements depends on a template argument; write "
               "the size as a count times 'sizeof' an element");
    const std::string Type =
        AsTuple ? tupleText(F, Loc, Element, Block.Count.value(), Unit)
                : deviceName(F, Loc, "array", "cuda/std/array", Unit) + "<" +
                      Element + ", " + Count.value_or("") + ">";

    std::string Values = initializer() ? "{}" : "";
    if (const InitListExpr *List = list(); List && List->getNumInits() > 0) {
      Values = F.text(List->getSourceRange());
      if (!AsTuple &&
          (!elementType()->isScalarType() ||
           llvm::any_of(List->inits(), llvm::IsaPred<InitListExpr>)))
        Values = "{" + Values + "}";
    } else if (isa_and_present<CXXParenListInitExpr, StringLiteral>(
                   initializer())) {
      F.refuse(initializer()->getBeginLoc(), "write the values in braces");
    }
    return Type + " " + Name.str() + Values;
  }

  std::string elementText() {
    const std::optional<StringRef> Text =
        F.source().text(Block.Element.getSourceRange());
    const QualType Element = elementType();
    if (Text && !Element->isArrayType() && !Element->isPointerType())
      return Text->str();
    if (isInstantiated(*Block.In))
      F.refuse(Block.Element.getBeginLoc(),
               "the type of the elements cannot be written here; give it a "
               "name with 'using'");
    return printType(Element.getUnqualifiedType(), Context);
  }

  bool canReplacePointer() const {
    const auto *Declaration = dyn_cast<DeclStmt>(Block.Definition);
    const QualType Pointee = Block.Pointer->getType()->getPointeeType();
    if (!Declaration || !Declaration->isSingleDecl() ||
        Block.Pointer->getInitStyle() != VarDecl::CInit ||
        !Context.hasSameUnqualifiedType(Pointee, elementType()) ||
        Pointee.isVolatileQualified() ||
        (Pointee.isConstQualified() && !initializer()))
      return false;
    return llvm::none_of(Code.referencesTo(*Block.Pointer), [&](Reference Use) {
      return Use.In != Block.In && isCapturedByCopy(*Use.In);
    });
  }

  /// A lambda that copies the pointer shares the elements; a copy of an array
  /// would not.
  bool isCapturedByCopy(const FunctionDecl &Inner) const {
    for (const DeclContext *Scope = &Inner; Scope && Scope != Block.In;
         Scope = Scope->getParent())
      if (const auto *Closure = dyn_cast<CXXRecordDecl>(Scope))
        for (const LambdaCapture &Capture : Closure->captures())
          if (Capture.getCaptureKind() == LCK_ByCopy &&
              Capture.getCapturedVar() == Block.Pointer)
            return true;
    return false;
  }

  /// A tuple has no partial lists, and would zero what the block leaves alone.
  bool allowsTuple() const {
    return Block.Count.isLiteral() && elementType()->isScalarType() &&
           (!list() || list()->getNumInits() == 0 ||
            list()->getNumInits() == Block.Count.value());
  }

  /// Whether \p S does nothing but release the block and clear the pointer.
  bool isCleanup(const Stmt *S, bool WithResets) const {
    if (const auto *E = dyn_cast<Expr>(S)) {
      const auto Is = [&](Reference R) { return R.Site == E->IgnoreParens(); };
      return llvm::any_of(Block.Releases, Is) ||
             (WithResets && llvm::any_of(Block.Resets, Is));
    }
    const auto IsPart = [&](const Stmt *Part) {
      return isCleanup(Part, WithResets);
    };
    if (const auto *Group = dyn_cast<CompoundStmt>(S))
      return !Group->body_empty() && llvm::all_of(Group->body(), IsPart);
    if (const auto *Once = dyn_cast<DoStmt>(S))
      return constantValue(*Once->getCond(), Context) == 0 &&
             IsPart(Once->getBody());
    const auto *If = dyn_cast<IfStmt>(S);
    return If && !If->getElse() && !If->getInit() &&
           !If->getConditionVariable() && IsPart(If->getThen()) &&
           !If->getCond()->HasSideEffects(Context);
  }

  /// The largest statements that are cleanups. They count as gone.
  SmallVector<std::pair<const Stmt *, const FunctionDecl *>>
  cleanups(bool WithResets) {
    SmallVector<Reference> Parts = Block.Releases;
    if (WithResets)
      Parts.append(Block.Resets);
    SmallVector<std::pair<const Stmt *, const FunctionDecl *>> Found;
    for (auto [Site, In] : Parts) {
      const ParentMap &Parents = Code.parents(*In);
      if (!isStatement(*Site, Parents))
        F.refuse(Site->getBeginLoc(), "the block is released inside a larger "
                                      "expression; make that a statement");
      const Stmt *Largest = Site;
      for (const Stmt *S = Site;
           S && S != In->getBody() && isCleanup(S, WithResets);
           S = Parents.getParent(S))
        if (!isa<CompoundStmt>(S))
          Largest = S;
      if (!llvm::is_contained(Found, std::pair(Largest, In)))
        Found.emplace_back(Largest, In);
    }
    for (auto [Cleanup, In] : Found)
      forEachStmt(Cleanup, [&](const Stmt &Part) { Gone.insert(&Part); });

    // After a reset, a test may find the pointer null.
    if (WithResets && !Block.Resets.empty() &&
        llvm::any_of(Code.referencesTo(*Block.Pointer), [&](Reference Use) {
          return !Gone.contains(Use.Site) && testOf(Use) &&
                 !precedesResets(Use);
        }))
      F.refuse(Block.Resets[0].Site->getBeginLoc(), "the pointer is needed");
    return Found;
  }

  /// Whether \p Use cannot run after the pointer has been cleared.
  bool precedesResets(Reference Use) const {
    const SourceManager &SM = Context.getSourceManager();
    const ParentMap &Parents = Code.parents(*Use.In);
    bool MayRepeat = Use.In != Block.In;
    forEach<LabelStmt>(*Block.In, [&](const LabelStmt &) { MayRepeat = true; });
    for (const Stmt *S = Use.Site;
         S && S != Parents.getParent(Block.Definition);
         S = Parents.getParent(S))
      MayRepeat |= isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(S);
    return llvm::all_of(Block.Resets, [&](Reference Reset) {
      return !MayRepeat && Reset.In == Block.In &&
             SM.isBeforeInTranslationUnit(Use.Site->getBeginLoc(),
                                          Reset.Site->getBeginLoc());
    });
  }

  void rewriteUse(Reference Use, bool AsTuple) {
    const ParentMap &Parents = Code.parents(*Use.In);
    const Stmt *User =
        Parents.getParentIgnoreParenImpCasts(const_cast<Expr *>(Use.Site));
    if (isa_and_present<LambdaExpr>(User))
      return;
    const auto *Subscript = dyn_cast_if_present<ArraySubscriptExpr>(User);
    if (Subscript && Subscript->getLHS()->IgnoreParenImpCasts() != Use.Site)
      Subscript = nullptr;
    const auto *Unary = dyn_cast_if_present<UnaryOperator>(User);
    const bool IsFirst = Unary && Unary->getOpcode() == UO_Deref;
    const std::string Name = Block.Pointer->getNameAsString();

    if (AsTuple)
      rewriteTupleUse(Use, Subscript, IsFirst ? Unary : nullptr);
    else if (!User || isa<MemberExpr>(User) ||
             (!Subscript && Use.Site->getBeginLoc().isMacroID() &&
              !F.source().fileRange(Use.Site->getSourceRange())))
      F.refuse(Use.Site->getBeginLoc(), "the pointer is needed");
    else if (IsFirst && Unary->getBeginLoc().isFileID())
      F.replace(Unary->getSourceRange(), Name + "[0]");
    else if (!Subscript)
      F.replace(Use.Site->getSourceRange(), Name + ".data()");
  }

  void rewriteTupleUse(Reference Use, const ArraySubscriptExpr *Subscript,
                       const Expr *First) {
    const Expr *Access = Subscript ? Subscript : First;
    const std::optional<Extent> Index =
        Subscript ? Extent::of(*Subscript->getIdx(), *Use.In) : Extent(0);
    if (!Access || !Index || Index->value() >= Block.Count.value() ||
        !isElementUsedAlone(*Access, Code.parents(*Use.In)))
      return F.refuse(Use.Site->getBeginLoc(), "the array is needed");
    F.replace(
        Access->getSourceRange(),
        deviceName(F, Access->getBeginLoc(), "get", "cuda/std/tuple", Unit) +
            "<" +
            (Subscript ? F.text(*Subscript->getIdx(), Binding::Sum) : "0") +
            ">(" + Block.Pointer->getName() + ")");
  }

  Fix F;
  const HeapBlock &Block;
  Analyses &Unit;
  ASTContext &Context;
  const UserCode &Code;
  /// What is removed or replaced as a whole.
  llvm::DenseSet<const Stmt *> Gone;
  /// The outermost statements that tests take with them.
  llvm::DenseSet<const Stmt *> Branches;
};

} // namespace

static Fix rewriteAs(const HeapBlock &Block, Analyses &Unit, bool PreferTuple) {
  if (PreferTuple)
    if (Fix F = HeapRewriter(Block, Unit, "use 'cuda::std::tuple'")
                    .replacePointer(/*AsTuple=*/true);
        !F.isRefused())
      return F;
  const StringRef Title = "use 'cuda::std::array'";
  Fix F = HeapRewriter(Block, Unit, Title).replacePointer(/*AsTuple=*/false);
  return F.isRefused() ? HeapRewriter(Block, Unit, Title).addStorage() : F;
}

Fix rewriteHeapBlock(const HeapBlock &Block, Analyses &Unit,
                     const RewriteOptions &Options) {
  Fix F = rewriteAs(Block, Unit, Options.PreferTuple);
  const QualType Element = Block.Element.getType();
  if (Element.isDestructedType())
    F.assume("the elements may be destroyed at the end of the scope instead");
  if (llvm::any_of(Unit.get<UserCode>().referencesTo(*Block.In),
                   [&](Reference Call) { return Call.In == Block.In; }))
    F.assume("the stack has room for one array in each recursive call");
  limitArraySize(
      F,
      llvm::SaturatingMultiply<uint64_t>(
          Block.Count.value(),
          Unit.getASTContext().getTypeSizeInChars(Element).getQuantity()),
      Options);
  return F;
}

} // namespace clang::cutidy::array_literal
