//===- TypeFlow.cpp - Where values of library types meet ------------------===//
//
// A carrier is an expression or declaration whose type mentions a library type.
// One rule does most of the work: a carrier is joined to the carrier that it is
// written in. The visitors add the flows that are not nesting.
//
//===----------------------------------------------------------------------===//

#include "TypeFlow.h"
#include "TypeMentions.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {
namespace {

class FlowFinder : public ConstDynamicRecursiveASTVisitor {
  using Base = ConstDynamicRecursiveASTVisitor;
  using Node = TypeFlow::Node;

public:
  FlowFinder(const ASTContext &Context, TypeFlow &Flow)
      : Context(Context), Flow(Flow) {
    ShouldVisitImplicitCode = true;
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  /// A type that is named apart from any value, as in a trait or a
  /// specialisation, is only right if all values of that type follow it.
  void joinLooseSpellings() {
    for (auto [Spelling, Key] : Loose) {
      for (Node Carrier : CarriersOf.lookup(Key))
        join(Spelling, Carrier);
      CarriersOf[Key] = {Spelling};
    }
  }

  bool TraverseDecl(const Decl *D) override {
    if (!D)
      return true;
    const Node Self = carrier(*D);
    if (Self && !D->isImplicit())
      Flow.Declarations.emplace_back(Self, cast<NamedDecl>(D));
    llvm::SaveAndRestore InInstantiation(Instantiation);
    if (isa<FunctionDecl, CXXRecordDecl>(D) &&
        !Mentions.inTemplateArguments(*D).empty()) {
      join(Instantiation, node(*D));
      Instantiation = node(*D);
    }
    if (isa<ParmVarDecl, BindingDecl>(D))
      join(Parent, Self);
    join(Instantiation, Self);
    llvm::SaveAndRestore InParent(Parent, Self);
    llvm::SaveAndRestore InOwner(Owner, D);
    llvm::SaveAndRestore InBinding(IsInBinding,
                                   IsInBinding || isa<BindingDecl>(D));
    llvm::SaveAndRestore InFunction(
        Function, isa<FunctionDecl>(D) ? cast<FunctionDecl>(D) : Function);
    return Base::TraverseDecl(D);
  }

  bool TraverseStmt(const Stmt *S) override {
    const Node Self = carrier(dyn_cast_if_present<Expr>(S));
    join(Parent, Self);
    join(Instantiation, Self);
    llvm::SaveAndRestore InParent(Parent, Self);
    return Base::TraverseStmt(S);
  }

  bool TraverseCXXBaseSpecifier(const CXXBaseSpecifier &B) override {
    llvm::SaveAndRestore InParent(Parent, node(*Owner));
    return Base::TraverseCXXBaseSpecifier(B);
  }

  bool TraverseConstructorInitializer(const CXXCtorInitializer *I) override {
    const Decl *Target = I->getAnyMember();
    if (!Target)
      Target = cast<CXXMethodDecl>(Function)->getParent();
    llvm::SaveAndRestore InParent(Parent, node(*Target));
    return Base::TraverseConstructorInitializer(I);
  }

  /// A size goes with the values whose bytes are copied.
  bool
  TraverseUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *E) override {
    llvm::SaveAndRestore InParent(Parent, bytesOf(E->getTypeOfArgument()));
    return Base::TraverseUnaryExprOrTypeTraitExpr(E);
  }

  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc TL) override {
    visitTemplateName(TL, TL.getTypePtr()->getTemplateName());
    return true;
  }

  bool VisitDeducedTemplateSpecializationTypeLoc(
      DeducedTemplateSpecializationTypeLoc TL) override {
    visitTemplateName(TL, TL.getTypePtr()->getTemplateName());
    return true;
  }

  bool VisitTypedefTypeLoc(TypedefTypeLoc TL) override {
    if (!Parent || Mentions.in(TL.getType()).empty())
      return true;
    const TypedefNameDecl &Alias = *TL.getDecl();
    if (isUserCode(Alias))
      join(Parent, node(Alias));
    else if (!isGeneric(Alias, TL.getType()))
      pin(Parent, TL.getBeginLoc(), Alias);
    return true;
  }

  bool VisitFunctionDecl(const FunctionDecl *F) override {
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F); Method && Parent)
      for (const CXXMethodDecl *Overridden : Method->overridden_methods())
        join(Parent, node(*Overridden));
    return true;
  }

  bool VisitRecordDecl(const RecordDecl *Class) override {
    if (Class->isUnion() || Class->hasAttr<PackedAttr>() ||
        Class->hasAttr<MaxFieldAlignmentAttr>())
      pinLayout(*Class, Class->getLocation());
    return true;
  }

  bool VisitDeclStmt(const DeclStmt *S) override {
    for (const Decl *D : S->decls())
      join(S, carrier(*D));
    return true;
  }

  bool VisitReturnStmt(const ReturnStmt *S) override {
    if (Function)
      join(carrier(S->getRetValue()), node(*Function));
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    visitReference(Parent, *E->getDecl(), E->getLocation());
    return true;
  }

  bool VisitMemberExpr(const MemberExpr *E) override {
    const ValueDecl &Member = *E->getMemberDecl();
    if (isUserCode(Member) && !Mentions.inTemplateArguments(Member).empty())
      join(carrier(E->getBase()), node(*cast<Decl>(Member.getDeclContext())));
    visitReference(Parent, Member, E->getMemberLoc());
    return true;
  }

  bool VisitCXXConstructExpr(const CXXConstructExpr *E) override {
    if (Parent || carrier(*E->getConstructor()))
      visitReference(E, *E->getConstructor(), E->getLocation());
    for (const Expr *Argument : E->arguments())
      visitArgument(*E, *Argument);
    return true;
  }

  bool VisitCallExpr(const CallExpr *E) override {
    join(E, carrier(E->getCallee()));
    if (const auto *Method = dyn_cast<MemberExpr>(E->getCallee()))
      join(E, carrier(Method->getBase()));
    SmallVector<const Expr *, 2> Untyped;
    for (const Expr *Argument : E->arguments()) {
      visitArgument(*E, *Argument);
      if (Argument->getType()->isVoidPointerType())
        Untyped.push_back(Argument->IgnoreParenCasts());
    }
    // A copy of bytes, as by `cudaMemcpy`.
    if (Untyped.size() == 2) {
      visitOverlay(Untyped[0]->getType(), Untyped[1]->getType(),
                   E->getBeginLoc());
      for (const bool Which : {false, true})
        visitBytes(*Untyped[Which], Untyped[!Which]->getType());
    }
    // The calls behind a structured binding are found by ADL, and not written.
    if (!IsInBinding)
      spellCallee(*E);
    return true;
  }

  bool VisitBinaryOperator(const BinaryOperator *E) override {
    if (!E->isCommaOp())
      join(carrier(E->getLHS()), carrier(E->getRHS()));
    return true;
  }

  bool VisitInitListExpr(const InitListExpr *E) override {
    if (E->isSemanticForm() && !E->isTransparent())
      visitAggregate(*E, E->inits(), E->getInitializedFieldInUnion());
    return true;
  }

  bool VisitCXXParenListInitExpr(const CXXParenListInitExpr *E) override {
    visitAggregate(*E, E->getInitExprs(), E->getInitializedFieldInUnion());
    return true;
  }

  bool VisitCastExpr(const CastExpr *E) override {
    const QualType From = E->getSubExpr()->getType();
    if (Parent && !E->path_empty()) {
      const auto *Derived = From->isPointerType()
                                ? From->getPointeeCXXRecordDecl()
                                : From->getAsCXXRecordDecl();
      for (const CXXBaseSpecifier *Step : E->path()) {
        if (Derived)
          join(Parent, node(*Derived));
        Derived = Step->getType()->getAsCXXRecordDecl();
      }
    } else if (llvm::is_contained({CK_BitCast, CK_LValueBitCast},
                                  E->getCastKind())) {
      visitBytes(*E, E->getType());
      visitBytes(*E->getSubExpr(), E->getType());
      // Only an allocation is known to be aligned for any type.
      const FunctionDecl *Source = calleeOf(*E->getSubExpr()->IgnoreParens());
      visitBytes(*E, From, /*TrustsUntyped=*/Source && !isUserCode(*Source));
      visitOverlay(From, E->getType(), E->getBeginLoc());
    }
    return true;
  }

private:
  static Node node(const Decl &D) { return D.getCanonicalDecl(); }

  void join(Node A, Node B) {
    if (A && B)
      Flow.Classes.unionSets(A, B);
  }

  Node carrier(Node Self, QualType T, const Decl *Named) {
    TypeMentions::List Found = Mentions.in(T);
    if (Named && isa<FunctionDecl>(Named))
      llvm::append_range(Found, Mentions.inTemplateArguments(*Named));
    if (Found.empty())
      return nullptr;
    if (Registered.insert(Self).second) {
      Flow.Classes.insert(Self);
      for (const Type *Mention : Found) {
        CarriersOf[Mention].push_back(Self);
        CarriersOf[libraryTypeOf(QualType(Mention, 0))].push_back(Self);
      }
    }
    return Self;
  }

  Node carrier(const Expr *E) {
    if (!E)
      return nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return carrier(E, Member->getMemberDecl()->getType(),
                     Member->getMemberDecl());
    const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
    return carrier(E, E->getType(), Name ? Name->getDecl() : nullptr);
  }

  Node carrier(const Decl &D) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
      return carrier(node(D), Alias->getUnderlyingType(), &D);
    const auto *Value = dyn_cast<ValueDecl>(&D);
    return Value ? carrier(node(D), Value->getType(), &D) : nullptr;
  }

  /// The node for all raw memory that holds a \p T.
  Node bytesOf(QualType T) {
    const TypeMentions::List Found = Mentions.in(T);
    return Found.empty() ? nullptr : Found.front();
  }

  /// Whether every library type in \p T, the type of \p D, comes from a
  /// template argument, so that \p D follows when the argument changes.
  bool isGeneric(const Decl &D, QualType T) {
    const TypeMentions::List Given = Mentions.inTemplateArguments(D);
    return llvm::all_of(Mentions.in(T), [&](const Type *Mention) {
      return llvm::is_contained(Given, Mention);
    });
  }

  void pin(Node N, SourceLocation Loc, const NamedDecl &D) {
    Flow.Obstacles.push_back(
        {N,
         {Loc, isUserCode(D)
                   ? quotedName(D) + " is defined in another file"
                   : quotedName(D) + " only works with the standard type"}});
  }

  void visitReference(Node Site, const ValueDecl &D, SourceLocation Loc) {
    if (!Site)
      return;
    if (!isUserCode(D)) {
      const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
      if (!libraryTypeOf(Class) && !libraryTypeServedBy(D) &&
          !isGeneric(D, D.getType()))
        pin(Site, Loc, D);
      return;
    }
    join(Site, node(D));
    if (!Mentions.in(D.getType()).empty() && isDefinedElsewhere(D))
      pin(Site, Loc, D);
  }

  static bool isDefinedElsewhere(const ValueDecl &D) {
    if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
      if (const FunctionDecl *Pattern = F->getTemplateInstantiationPattern())
        F = Pattern;
      return !F->isDefined() && !F->isPureVirtual() && !F->isDefaulted();
    }
    const auto *Variable = dyn_cast<VarDecl>(&D);
    return Variable && Variable->hasExternalStorage() &&
           !Variable->getDefinition() &&
           !isDeclared(*Variable, Specifier::Shared);
  }

  void visitArgument(const Expr &Call, const Expr &Argument) {
    join(&Call, carrier(&Argument));
    const Expr *Written = Argument.IgnoreUnlessSpelledInSource();
    if (const auto *Tag = dyn_cast<DeclRefExpr>(Written);
        Tag && isa<VarDecl>(Tag->getDecl()))
      if (const LibraryType *Type = companionOwner(*Tag->getDecl())) {
        join(&Call, Tag);
        spell(Tag, {Tag->getBeginLoc(), Tag->getLocation()},
              Tag->getDecl()->getName(), Type->Header);
      }

    // A library that is handed a functor calls it with the other arguments.
    const CXXRecordDecl *Functor = Argument.getType()->getAsCXXRecordDecl();
    if (!Functor || !Functor->hasDefinition() || !isUserCode(*Functor))
      return;
    for (const NamedDecl *Operator : Functor->getDefinition()->lookup(
             Context.DeclarationNames.getCXXOperatorName(OO_Call))) {
      join(&Call, carrier(*Operator));
      if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(Operator))
        for (const FunctionDecl *Instance : Generic->specializations())
          join(&Call, carrier(*Instance));
    }
  }

  void visitAggregate(const Expr &E, ArrayRef<const Expr *> Inits,
                      const FieldDecl *UnionField) {
    const CXXRecordDecl *Class = E.getType()->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || !isUserCode(*Class))
      return;
    SmallVector<const Decl *> Targets(Class->getNumBases(), Class);
    if (UnionField)
      Targets.push_back(UnionField);
    for (const FieldDecl *Field : Class->fields())
      if (!Field->isUnnamedBitField())
        Targets.push_back(Field);
    for (auto [Target, Init] : llvm::zip(Targets, Inits))
      join(carrier(Init), node(*Target));
  }

  /// Memory that holds \p Value is also seen as \p Other.
  void visitBytes(const Expr &Value, QualType Other,
                  bool TrustsUntyped = true) {
    const TypeMentions::List Found = Mentions.in(Value.getType());
    const auto *Moved = llvm::find_if(Found, [](const Type *Mention) {
      return !libraryTypeOf(QualType(Mention, 0))->HasSameLayout;
    });
    if (Moved == Found.end())
      return;
    join(&Value, Found.front());
    while (Other->isPointerType())
      Other = Other->getPointeeType();
    const LibraryType &Type = *libraryTypeOf(QualType(*Moved, 0));
    if (!(TrustsUntyped && (Other->isVoidType() || Other->isCharType())) &&
        Mentions.in(Other).empty())
      Flow.Reinterpretations.push_back(
          {&Value, {Value.getBeginLoc(), Type.Name.str()}});
  }

  /// Notes that \p Loc relies on where the members of \p Class lie.
  void pinLayout(const RecordDecl &Class, SourceLocation Loc) {
    if (!isUserCode(Class) || !Pinned.insert(&Class).second)
      return;
    for (const FieldDecl *Field : Class.fields()) {
      for (const Type *Mention : Mentions.in(Field->getType()))
        if (const LibraryType &Row = *libraryTypeOf(QualType(Mention, 0));
            !Row.HasSameLayout && !Field->getType()->isPointerType())
          Flow.Reinterpretations.push_back(
              {carrier(*Field), {Loc, Row.Name.str()}});
      if (const RecordDecl *Inner =
              Field->getType()->getBaseElementTypeUnsafe()->getAsRecordDecl())
        pinLayout(*Inner, Loc);
    }
    if (const auto *Derived = dyn_cast<CXXRecordDecl>(&Class);
        Derived && Derived->hasDefinition())
      for (const CXXBaseSpecifier &Base : Derived->bases())
        if (const RecordDecl *Inner = Base.getType()->getAsRecordDecl())
          pinLayout(*Inner, Loc);
  }

  /// One piece of memory is reached as both \p A and \p B.
  void visitOverlay(QualType A, QualType B, SourceLocation Loc) {
    const auto Element = [](QualType T) {
      const Type *Inner = T.getCanonicalType().getTypePtr();
      while (Inner != Inner->getPointeeOrArrayElementType())
        Inner = Inner->getPointeeOrArrayElementType();
      return Inner;
    };
    const Type *First = Element(A), *Second = Element(B);
    if (First != Second && !First->isVoidType() && !Second->isVoidType())
      for (const Type *Each : {First, Second})
        if (const RecordDecl *Class = Each->getAsRecordDecl())
          pinLayout(*Class, Loc);
  }

  template <typename TypeLocT>
  void visitTemplateName(TypeLocT TL, TemplateName Name) {
    const TemplateDecl *Template = Name.getAsTemplateDecl();
    const LibraryType *Type = libraryTypeOf(Template);
    if (!Type) {
      // An alias template, or a class whose members follow its arguments.
      if (Template && isUserCode(*Template) && Template->getTemplatedDecl())
        join(Parent, carrier(*Template->getTemplatedDecl()));
      return;
    }
    const NestedNameSpecifierLoc Qualifier = TL.getQualifierLoc();
    const SourceRange Range(Qualifier ? Qualifier.getBeginLoc()
                                      : TL.getTemplateNameLoc(),
                            TL.getTemplateNameLoc());
    const Node Self = Parent ? Parent : TL.getOpaqueData();
    spell(Self, Range, Type->Name, Type->Header);
    if (Parent)
      return;
    if (TL.getType()->isDependentType())
      Loose.emplace_back(Self, Type);
    else
      Loose.emplace_back(Self, TL.getType().getCanonicalType().getTypePtr());
  }

  void spellCallee(const CallExpr &Call) {
    const Expr *Callee = Call.getCallee()->IgnoreParenImpCasts();
    const NamedDecl *Target = nullptr;
    const LibraryType *Type = nullptr;
    SourceLocation NameLoc;
    if (const auto *Name = dyn_cast<DeclRefExpr>(Callee)) {
      Target = Name->getDecl();
      NameLoc = Name->getLocation();
      Type = libraryTypeServedBy(*Name->getDecl());
    } else if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Callee);
               Lookup && Lookup->getQualifier() && Lookup->getNumDecls()) {
      Target = Lookup->decls_begin()->getUnderlyingDecl();
      NameLoc = Lookup->getNameLoc();
      if (Call.getNumArgs())
        Type = libraryTypeOf(Call.getArg(0)->getType());
    }
    if (StringRef Header = Type ? companionHeader(*Target, *Type) : "";
        !Header.empty())
      spell(&Call, {Callee->getBeginLoc(), NameLoc}, Target->getName(), Header);
  }

  void spell(Node N, SourceRange Range, StringRef Name, StringRef Header) {
    if (Range.isInvalid() || (Owner->isImplicit() && isa<FunctionDecl>(Owner)))
      return;
    // Instantiations and macro expansions share one piece of text.
    const SourceManager &SM = Context.getSourceManager();
    join(N, SM.getCharacterData(SM.getSpellingLoc(Range.getEnd())));
    Flow.Spellings.push_back({N, {Range, Name, Header, Owner}});
  }

  const ASTContext &Context;
  TypeFlow &Flow;
  TypeMentions Mentions;
  llvm::DenseSet<Node> Registered, Pinned;
  /// By specialisation and by `LibraryType`.
  llvm::DenseMap<const void *, std::vector<Node>> CarriersOf;
  TypeFlow::PerNode<const void *> Loose;

  /// The node being traversed, if it is a carrier.
  Node Parent = nullptr;
  /// The instantiation being traversed, if its arguments are carriers.
  Node Instantiation = nullptr;
  const Decl *Owner = nullptr;
  const FunctionDecl *Function = nullptr;
  bool IsInBinding = false;
};

} // namespace

TypeFlow findTypeFlow(Analyses &Unit) {
  TypeFlow Flow;
  FlowFinder Finder(Unit.getASTContext(), Flow);
  for (const Decl *D : Unit.get<UserCode>().topLevelDecls())
    Finder.TraverseDecl(D);
  Finder.joinLooseSpellings();
  return Flow;
}

} // namespace clang::cutidy
