//===- BlockFlow.cpp - All that is done with a block of memory ------------===//

#include "Puns.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/BlockFlow.h"
#include "cutidy/Analysis/Flow/PointerSources.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cutidy {

const DeclaratorDecl *declarationNamedBy(const Expr &E) {
  const auto *Member = dyn_cast<MemberExpr>(E.IgnoreParenImpCasts());
  return Member ? dyn_cast<FieldDecl>(Member->getMemberDecl())
                : static_cast<const DeclaratorDecl *>(variableOf(&E));
}

/// \p D if it is a function, or the instances if it is a template of one.
static SmallVector<const FunctionDecl *> functionsOf(const Decl &D) {
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D))
    return llvm::to_vector_of<const FunctionDecl *>(
        Template->specializations());
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return {Function};
  return {};
}

static bool convertsByCall(const Stmt &S) {
  const auto *Cast = dyn_cast<CastExpr>(&S);
  return Cast && Cast->getConversionFunction();
}

bool BlockFlow::isVector(QualType Type) {
  return containerKindOf(classOf(Type)) == ContainerKind::Vector;
}

BlockFlow::BlockFlow(Analyses &Unit) : Unit(Unit), Code(Unit.get<UserCode>()) {}

void BlockFlow::block(SourceLocation Loc, const Twine &Reason) {
  if (!Blocked)
    Blocked = {Loc, Reason.str()};
}

void BlockFlow::add(Occurrence Value, Role As) {
  if (!Value.In)
    block(Value.Site->getExprLoc(), "the memory is used outside a function");
  else if (Seen.insert({Value.Site, Value.In, llvm::to_underlying(As)}).second)
    Pending.emplace_back(Value, As);
}

void BlockFlow::run() {
  while (!Pending.empty()) {
    const auto [Value, As] = Pending.pop_back_val();
    step(Value, As);
  }
}

void BlockFlow::followAllocation(Occurrence Site) {
  addSource(Site);
  run();
}

void BlockFlow::followObject(const VarDecl &Object) {
  Carriers.insert(&Object);
  addLifetime(Object.getType());
  for (const Occurrence Name : Code.referencesTo(Object))
    add(Name, Role::Block);
  run();
}

void BlockFlow::followVector(const DeclaratorDecl &Vector) {
  addVector(Vector);
  run();
}

SmallVector<Occurrence> BlockFlow::callsOf(const FunctionDecl &Function) {
  Carriers.insert(&Function);
  if (!Unit.get<CallGraph>().hasOnlyCallsInView(Function))
    block(Function.getLocation(),
          "not all the callers of " + quotedName(Function) + " are in view");
  SmallVector<Occurrence> Calls;
  for (const Occurrence Name : Code.referencesTo(Function))
    if (const Expr *Call = Unit.get<CallGraph>().callAt(Name))
      Calls.push_back({Call, Name.In});
  return Calls;
}

/// \p Holder is a pointer or a reference to the block.
void BlockFlow::addHolder(const ValueDecl *Holder, SourceLocation Loc) {
  const auto *Field = dyn_cast_if_present<FieldDecl>(Holder);
  if (!Holder || !Holder->getType()->isPointerOrReferenceType() ||
      !isUserCode(*Holder) || Holder->hasAttr<CleanupAttr>() ||
      (Field && Field->getParent()->isUnion()))
    return block(Loc, "its address is stored where it cannot be followed");
  if (!Holders.insert(Holder).second)
    return;
  Carriers.insert(Holder);
  if (Field && Unit.get<Puns>().mayRenameMembersOf(*Field->getParent()))
    block(Loc, "a cast may give this member another name");
  for (const Decl *D : Code.referenced())
    if (const auto *Binding = dyn_cast<BindingDecl>(D);
        Field && Binding && Binding->getBinding() &&
        declarationNamedBy(*Binding->getBinding()) == Field)
      block(D->getLocation(), "this name for the pointer cannot be followed");
  for (const Occurrence Name : Code.referencesTo(*Holder))
    add(Name,
        Holder->getType()->isReferenceType() ? Role::Block : Role::Holder);
}

/// A loop or an algorithm initialises \p Name with each element of a \p Range.
void BlockFlow::addElementName(const VarDecl &Name, QualType Range) {
  const ArrayType *Rows = Range->getAsArrayTypeUnsafe();
  const QualType Element =
      Rows ? Rows->getElementType() : Range->getPointeeType();
  if (Name.getType()->isPointerType() && !Element.isNull() &&
      Element->isArrayType())
    return addHolder(&Name, Name.getLocation());
  if (!Name.getType()->isReferenceType())
    return;
  if (isa<DecompositionDecl>(Name))
    block(Name.getLocation(), "these names for the memory cannot be followed");
  addHolder(&Name, Name.getLocation());
}

void BlockFlow::addVectorSource(const Expr &Source) {
  const Expr *Bare = Source.IgnoreImplicit()->IgnoreParens();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Bare);
      Construct && !isa<CXXTemporaryObjectExpr>(Bare)) {
    for (const Expr *Argument : Construct->arguments())
      if (isVector(Argument->getType()))
        addVectorSource(*Argument);
  } else if (const DeclaratorDecl *Other = declarationNamedBy(*Bare)) {
    addVector(*Other);
  } else {
    block(Source.getExprLoc(), "this vector would need the same allocator");
  }
}

void BlockFlow::addVector(const DeclaratorDecl &Vector) {
  if (!isVector(Vector.getType()))
    return block(Vector.getLocation(),
                 quotedName(Vector) + " would need the same allocator");
  if (!Vectors.insert(&Vector))
    return;
  Carriers.insert(&Vector);
  for (const Occurrence Name : Code.referencesTo(Vector))
    add(Name, Role::Vector);
  // So do the instantiations of a template.
  for (const Decl *D : Code.referenced())
    if (D->getLocation() == Vector.getLocation() && isa<DeclaratorDecl>(D))
      addVector(*cast<DeclaratorDecl>(D));
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Vector)) {
    const auto &Function = *cast<FunctionDecl>(Parameter->getDeclContext());
    // Two parameters may take their type from one parameter of a template.
    for (const ParmVarDecl *Other : Function.parameters())
      if (Function.getPrimaryTemplate() && isVector(Other->getType()) &&
          declaresSameEntity(classOf(Other->getType()),
                             classOf(Vector.getType())) &&
          Other->getType()
              .getNonReferenceType()
              ->getAs<SubstTemplateTypeParmType>())
        addVector(*Other);
    for (const Occurrence Call : callsOf(Function))
      addVectorSource(
          *partsOf(*Call.Site).Arguments[Parameter->getFunctionScopeIndex()]);
    return;
  }
  // The declarators of one declaration share its type.
  for (const Decl *D : Vector.getLexicalDeclContext()->decls())
    if (isa<VarDecl, FieldDecl>(D) &&
        D->getBeginLoc() == Vector.getBeginLoc() && !D->isImplicit())
      addVector(*cast<DeclaratorDecl>(D));
  if (const auto *Variable = dyn_cast<VarDecl>(&Vector);
      Variable && Variable->hasInit())
    addVectorSource(*Variable->getInit());
  if (const auto *Field = dyn_cast<FieldDecl>(&Vector))
    addInitializersOf(*Field);
}

void BlockFlow::addInitializersOf(const FieldDecl &Vector) {
  const auto &Class = *cast<CXXRecordDecl>(Vector.getParent());
  for (const CXXConstructorDecl *Constructor : Class.ctors())
    for (const CXXCtorInitializer *Part :
         cast<CXXConstructorDecl>(definitionOf(*Constructor)).inits())
      if (Part->getMember() == &Vector)
        addVectorSource(Part->isInClassMemberInitializer()
                            ? *Vector.getInClassInitializer()
                            : *Part->getInit());
  if (Class.isAggregate())
    for (const FunctionDecl *Function : Code.functions())
      forEach<InitListExpr>(*Function, [&](const InitListExpr &List) {
        for (const Expr *Init : List.inits())
          if (Init && fieldSetBy(List, *Init) == &Vector &&
              !isa<CXXDefaultInitExpr>(Init))
            addVectorSource(*Init);
      });
}

void BlockFlow::addThis(const FunctionDecl &Definition) {
  forEach<CXXThisExpr>(Definition, [&](const CXXThisExpr &This) {
    add({&This, &Definition}, Role::Block);
  });
  forEach<LambdaExpr>(Definition, [&](const LambdaExpr &Lambda) {
    const Decl *Generic = Lambda.getDependentCallOperator();
    for (const FunctionDecl *Operator :
         functionsOf(Generic ? *Generic : *Lambda.getCallOperator()))
      addThis(*Operator);
  });
}

/// An object's constructors and its destructor have its address.
void BlockFlow::addLifetime(QualType Type) {
  const CXXRecordDecl *Class =
      classOf(Unit.getASTContext().getBaseElementType(Type));
  if (!Class || Type->isReferenceType() || !Class->hasDefinition() ||
      !Classes.insert(Class).second)
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    addLifetime(Base.getType());
  for (const FieldDecl *Field : Class->fields()) {
    addLifetime(Field->getType());
    if (containsNode<CXXThisExpr>(Field->getInClassInitializer()) &&
        isUserCode(*Class))
      block(Field->getLocation(), "this may keep the address of its object");
  }
  if (!isUserCode(*Class))
    return;
  for (const Decl *D : Class->decls())
    for (const FunctionDecl *Each : functionsOf(*D))
      if (isa<CXXConstructorDecl, CXXDestructorDecl>(Each) && Each->isUsed() &&
          Each->isUserProvided()) {
        if (!Each->hasBody())
          Unseen.insert(Each);
        addThis(definitionOf(*Each));
      }
}

void BlockFlow::addAllocation(Occurrence Site) {
  const Expr *E = Site.Site;
  if (!Site.In)
    return block(E->getExprLoc(), "this is allocated outside a function");
  Allocations.insert({E, Site.In});
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    addLifetime(New->getAllocatedType());
  if (runtimeCallOf(calleeOf(*E)) != RuntimeCall::Allocate) {
    add(Site, Role::Block);
  } else {
    const auto *Address = dyn_cast<UnaryOperator>(
        cast<CallExpr>(E)->getArg(0)->IgnoreParenCasts());
    addHolder(Address && Address->getOpcode() == UO_AddrOf
                  ? declarationNamedBy(*Address->getSubExpr())
                  : nullptr,
              E->getExprLoc());
  }
  // An edit in a macro or a template changes all that is made from it.
  for (const Occurrence Other : Unit.get<SameText>().of(*E))
    addSource(Other);
}

void BlockFlow::addRelease(Occurrence Site) {
  if (!Releases.insert({Site.Site, Site.In}))
    return;
  const auto *Delete = dyn_cast<CXXDeleteExpr>(Site.Site);
  const CallParts Call = partsOf(*Site.Site);
  if (!Site.In || (!Delete && Call.Arguments.size() != 1))
    return block(Site.Site->getExprLoc(), "this release cannot be followed");
  addSource({Delete ? Delete->getArgument() : Call.Arguments[0], Site.In});
  for (const Occurrence Other : Unit.get<SameText>().of(*Site.Site))
    addRelease(Other);
}

/// \p Value is released, so every block that it may be has to be one of ours.
void BlockFlow::addSource(Occurrence Value) {
  const Expr *E = Value.Site->IgnoreParenCasts();
  const FunctionDecl *Callee = isa<CallExpr>(E) ? calleeOf(*E) : nullptr;
  if (!SeenSources.insert({E, Value.In}).second ||
      isNull(*E, Unit.getASTContext()) ||
      isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return;
  if (isa<CXXNewExpr>(E) || isNamed(Callee, "malloc") ||
      isNamed(Callee, "calloc") ||
      runtimeCallOf(Callee) == RuntimeCall::Allocate) {
    addAllocation({E, Value.In});
  } else if (allocatesOnHost(Callee)) {
    block(E->getExprLoc(),
          "the runtime has nothing like " + quotedName(*Callee));
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    addSource({Default->getExpr(), Value.In});
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    addSource({Choice->getTrueExpr(), Value.In});
    addSource({Choice->getFalseExpr(), Value.In});
  } else if (Callee && isUserCode(*Callee) && Callee->hasBody()) {
    callsOf(*Callee);
    forEach<ReturnStmt>(*Callee, [&](const ReturnStmt &Return) {
      addSource({Return.getRetValue(), &definitionOf(*Callee)});
    });
  } else {
    addSourcesOf(declarationNamedBy(*E), E->getExprLoc());
  }
}

void BlockFlow::addSourcesOf(const ValueDecl *Holder, SourceLocation Loc) {
  if (!Holder || !Holder->getType()->isPointerType())
    return block(Loc, "the same release also gets this memory, whose "
                      "allocation is not in view");
  if (!Sourced.insert(Holder).second)
    return;
  addHolder(Holder, Loc);
  if (isa<ParmVarDecl>(Holder))
    callsOf(*cast<FunctionDecl>(Holder->getDeclContext()));
  for (const Occurrence Name : Code.referencesTo(*Holder))
    if (const Stmt *User =
            Name.In ? consumerOf(*Name.Site, Code.parents(*Name.In)) : nullptr;
        isa_and_present<CompoundAssignOperator>(User) ||
        (isa_and_present<UnaryOperator>(User) &&
         cast<UnaryOperator>(User)->isIncrementDecrementOp()))
      if (*User->child_begin() == Name.Site)
        block(User->getBeginLoc(),
              "the pointer that is released may have moved");
  const auto [Values, Escapes] = Unit.get<PointerSources>().storesTo(*Holder);
  for (const Occurrence Value : Values)
    addSource(Value);
  // `step` is blocked by any other than these.
  for (const Occurrence Name : Escapes) {
    const Stmt *User =
        Name.In ? consumerOf(*Name.Site, Code.parents(*Name.In)) : nullptr;
    while (isa_and_present<CastExpr, UnaryOperator>(User))
      User = consumerOf(*User, Code.parents(*Name.In));
    const FunctionDecl *Callee = User ? calleeOf(*User) : nullptr;
    if (runtimeCallOf(Callee) == RuntimeCall::Allocate)
      addSource({cast<Expr>(User), Name.In});
    else if (isNamed(Callee, "std::swap"))
      for (const Expr *Other : partsOf(*User).Arguments)
        addSource({Other, Name.In});
  }
}

void BlockFlow::step(Occurrence Value, Role As) {
  const auto [E, In] = Value;
  const FlowStep Next = nextStep(Value, Code);
  const SourceLocation Loc = E->getExprLoc();
  const auto Store = [&](const DeclaratorDecl *Target) {
    if (As == Role::Vector && Target)
      addVector(*Target);
    else
      addHolder(As == Role::Block ? Target : nullptr, Loc);
  };
  switch (Next.What) {
  case FlowStep::Operand:
    return stepOperand(Next.user(), Value, As);
  case FlowStep::Argument:
    return stepCall(Next, Value, As);
  case FlowStep::Assigned:
    if (!isa<CompoundAssignOperator>(Next.Parent))
      Store(declarationNamedBy(Next.target()));
    return add({&Next.user(), In}, Role::Holder);
  case FlowStep::Initialises:
    if (const auto *Loop = dyn_cast_if_present<CXXForRangeStmt>(
            Code.parents(*In).getParent(Next.Parent));
        Loop && (Loop->getRangeStmt() == Next.Parent ||
                 Loop->getBeginStmt() == Next.Parent)) {
      if ((classOf(E->getType()) && isUserCode(*classOf(E->getType()))) ||
          anyStmt(Loop->getLoopVariable()->getInit(), convertsByCall))
        block(Loc,
              "this loop may give the memory names that cannot be followed");
      addElementName(*Loop->getLoopVariable(), E->getType());
    }
    // What a range-based `for` makes of it is one access.
    if (Next.Variable->isImplicit())
      return (void)Accesses.insert({E, In});
    return Store(Next.Variable);
  case FlowStep::InitialisesMember:
    for (const CXXCtorInitializer *Part : cast<CXXConstructorDecl>(In)->inits())
      if (Part->getInit() == E)
        Store(Part->getMember());
    return;
  case FlowStep::Returned:
    if (As != Role::Block)
      break;
    for (const Occurrence Call : callsOf(*In))
      add(Call, As);
    return;
  // The mentions inside a lambda are followed too.
  case FlowStep::Captured:
  case FlowStep::Tested:
  case FlowStep::Dropped:
    return;
  case FlowStep::Unknown:
    break;
  }
  block(Loc, "the memory is used here in a way that cannot be followed");
}

void BlockFlow::stepOperand(const Expr &User, Occurrence Value, Role As) {
  const auto [E, In] = Value;
  const auto *Cast = dyn_cast<CastExpr>(&User);
  const auto *Binary = dyn_cast<BinaryOperator>(&User);
  const auto *Unary = dyn_cast<UnaryOperator>(&User);
  const bool Changes = (Binary && Binary->isAssignmentOp()) ||
                       (Unary && Unary->isIncrementDecrementOp());
  if (isa<CXXDeleteExpr>(User)) {
    addRelease({&User, In});
  } else if (isa<MaterializeTemporaryExpr>(User) &&
             User.getType()->isPointerType()) {
    add({&User, In}, Role::Holder);
  } else if (const auto *List = dyn_cast<InitListExpr>(&User);
             List && !List->isTransparent() && As == Role::Block) {
    addHolder(fieldSetBy(*List, *E), User.getExprLoc());
  } else if (Changes || (Cast && Cast->getCastKind() == CK_LValueToRValue)) {
    if (As == Role::Block)
      Accesses.insert({&User, In});
    if (As == Role::Holder || User.isGLValue())
      add({&User, In}, User.isGLValue() ? As : Role::Block);
  } else if (isa<MemberExpr>(User) &&
             isa<CXXMethodDecl>(cast<MemberExpr>(User).getMemberDecl())) {
    add({&User, In}, As);
  } else if (User.getType()->isBooleanType() && User.isPRValue()) {
    return;
  } else if (Binary && !User.getType()->isPointerType() &&
             (Binary->isAdditiveOp() || Binary->isComparisonOp())) {
    return;
  } else if (isa<ParenExpr, CastExpr, FullExpr, MaterializeTemporaryExpr,
                 CXXBindTemporaryExpr, UnaryOperator, BinaryOperator,
                 ArraySubscriptExpr, MemberExpr, ConditionalOperator,
                 InitListExpr>(User) &&
             (User.isGLValue() || User.getType()->isPointerType() ||
              isContainerMachinery(classOf(User.getType()))) &&
             !(As == Role::Vector &&
               isa<UnaryOperator, ConditionalOperator>(User))) {
    add({&User, In}, As);
  } else {
    block(User.getExprLoc(),
          "the memory is used here in a way that cannot be followed");
  }
}

void BlockFlow::stepCall(const FlowStep &Next, Occurrence Value, Role As) {
  const FunctionDecl *Callee = Next.Call.Callee;
  const Occurrence Call = {&Next.user(), Value.In};
  if (!Callee)
    return block(Call.Site->getExprLoc(),
                 "the memory goes to a function that is chosen at run time");
  if (!isUserCode(*Callee) || Callee->isDefaulted())
    return stepLibraryCall(Next, Value, As);
  const FunctionDecl &Definition = definitionOf(*Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
  if (As == Role::Holder ||
      (Constructor && Constructor->isInheritingConstructor()) ||
      Next.Index >= static_cast<int>(Definition.getNumParams()))
    return block(Call.Site->getExprLoc(),
                 quotedName(*Callee) + " may keep or replace the pointer");
  if (!Definition.hasBody() || (Method && Method->isVirtual())) {
    if (As == Role::Vector)
      block(Call.Site->getExprLoc(),
            "the body of " + quotedName(*Callee) + " is not in view");
    Unseen.insert(Callee);
    Accesses.insert({Call.Site, Call.In});
  } else if (Next.Index < 0) {
    addThis(Definition);
  } else if (As == Role::Vector) {
    addVector(*Definition.getParamDecl(Next.Index));
  } else {
    addHolder(Definition.getParamDecl(Next.Index), Call.Site->getExprLoc());
  }
}

} // namespace clang::cutidy
