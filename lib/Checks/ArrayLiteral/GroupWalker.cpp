//===- GroupWalker.cpp - Collecting a group of containers -----------------===//

#include "GroupWalker.h"
#include "Valarray.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Edit/SourceText.h"
#include "cutidy/Matchers.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::array_literal {

ContainerGroup::ContainerGroup(Occurrence Seed, Analyses &Unit) {
  GroupWalker(*this, Seed, Unit).run();
}

GroupWalker::GroupWalker(ContainerGroup &Group, Occurrence Seed, Analyses &Unit)
    : Group(Group), Unit(Unit), Code(Unit.get<UserCode>()),
      Elements(Unit, scalarOf(Seed.Site->getType())) {
  add(Seed.Site, Seed.In);
}

void GroupWalker::run() {
  for (size_t Next = 0; Next < Group.Values.size(); ++Next) {
    const auto [E, In] = Group.Values[Next];
    visitSource({E, In});
    visitUser({E, In});
  }
  for (auto [Function, Loc] : Substituted)
    if (!Group.GenericFunctions.contains(Function))
      block(Loc, "the container's type is a template argument; pass "
                 "'cuda::std::array' for it");
  checkHolders();
}

void GroupWalker::add(const Expr *E, const FunctionDecl *In) {
  if (!In)
    return block(E->getExprLoc(), "the container is used outside a function");
  Group.Values.insert({E, In});
  Group.Functions.insert(In);
}

void GroupWalker::block(SourceLocation Loc, const Twine &Reason) {
  if (!Group.Blocked)
    Group.Blocked = {Loc, Reason.str()};
}

void GroupWalker::record(Effect What, const Stmt &Site, Occurrence Object,
                         StringRef Name, Extent Count) {
  Group.Operations.push_back(
      {What, &Site, Object.In, Object.Site, Name, std::move(Count)});
}

void GroupWalker::visitSource(Occurrence Value) {
  const auto [E, In] = Value;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    if (const auto *Temporary = dyn_cast<CXXTemporaryObjectExpr>(E))
      addSpelling(Temporary->getTypeSourceInfo()->getTypeLoc(), E->getType(),
                  *In);
    return visitConstruction(Construction::of(*Construct, *In));
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return visitVariable(*Variable);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      return visitField(*Field);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
    addSpelling(Cast->getTypeInfoAsWritten()->getTypeLoc(), E->getType(), *In);
  if (isTransparent(*E)) {
    for (const Stmt *Child : E->children())
      if (rankOf(cast<Expr>(Child)->getType()))
        add(cast<Expr>(Child), In);
    return;
  }

  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (Callee && Call->isCallToStdMove())
    return visitMove(*Call, In);
  if (Callee && isUserCode(*Callee))
    return visitResult(*Callee);
  if (Callee && isa<CXXMethodDecl>(Callee) &&
      isHostContainer(cast<CXXMethodDecl>(Callee)->getParent())) {
    if (const Expr *Object = partsOf(*Call).Object;
        Object && rankOf(Object->getType()))
      return add(Object, In);
  }
  // The row that a range-based for statement reads from its iterator.
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
    if (const VarDecl *Iterator = variableOf(Operator->getArg(0));
        Iterator && Iterator->isImplicit())
      return;
  block(E->getExprLoc(),
        "the size of this container is not known at compile time");
}

void GroupWalker::visitConstruction(const Construction &C) {
  Group.Constructions.push_back(C);
  if (C.SizedLike)
    add(C.SizedLike, C.In);
  else if (!C.Size)
    block(C.site().getExprLoc(),
          "the size is not known at compile time; use a 'cuda::std::array' of "
          "the largest size, or a buffer from 'cudaMalloc'");

  if (C.What == Construction::Form::Computed)
    for (const Expr *Array : arraysIn(*C.Value))
      add(Array, C.In);
  if (rankOf(C.Type) > 1) {
    if (C.List)
      for (const Expr *Row : C.List->inits())
        add(Row, C.In);
    else if (C.What == Construction::Form::Fill)
      add(C.Value, C.In);
    else if (C.What == Construction::Form::Range)
      block(C.Value->getExprLoc(), "the sizes of the rows are not known");
  }
  if (rankOf(C.Type) > 1 && elementOf(C.Type)->isPointerType())
    block(C.site().getExprLoc(), "the elements point to other containers");
  const QualType Scalar = scalarOf(C.Type);
  if (const CXXRecordDecl *Class = Scalar->getAsCXXRecordDecl();
      Class && isInHostStandardLibrary(*Class) && !libraryTypeOf(Scalar))
    block(C.site().getExprLoc(),
          "device code cannot use the elements either, which are " +
              quotedName(*Class));
}

/// Returns whether the type is written out, so that it has to be changed.
bool GroupWalker::addSpelling(TypeLoc Written, QualType Type,
                              const Decl &Owner) {
  TypeLoc Core = coreOf(Written);
  if (const auto Pointer = Core.getAs<PointerTypeLoc>())
    Core = coreOf(Pointer.getPointeeLoc());
  else if (Type->isPointerType() && !Core.getAs<AutoTypeLoc>())
    block(Core.getBeginLoc(), "write the type of this pointer out");
  if (Core.getAs<AutoTypeLoc>())
    return false;
  if (Core.getAs<SubstTemplateTypeParmTypeLoc>()) {
    const auto *Function = dyn_cast<FunctionDecl>(&Owner);
    if (!Function)
      Function = dyn_cast<FunctionDecl>(Owner.getDeclContext());
    Substituted.emplace_back(Function, Core.getBeginLoc());
    return false;
  }
  Group.Spellings.push_back({Core, Type.getNonReferenceType(), &Owner});
  if (SourceText(Owner.getASTContext()).fileRange(Core.getSourceRange()))
    return true;
  // The body of a macro changes for all of its expansions.
  const SameText::TypeUsers Others = Unit.get<SameText>().of(Core);
  for (const VarDecl *Variable : Others.Variables)
    if (rankOf(Variable->getType()))
      visitVariable(*Variable);
  for (const auto [E, In] : Others.Values)
    if (rankOf(E->getType()))
      add(E, In);
  return true;
}

void GroupWalker::visitVariable(const VarDecl &Variable) {
  if (!Group.Variables.insert(&Variable))
    return;
  const auto *Function =
      dyn_cast_if_present<FunctionDecl>(Variable.getParentFunctionOrMethod());
  if (!Function || isDeclared(Variable, Specifier::Shared) ||
      isa<DecompositionDecl>(Variable))
    return block(Variable.getLocation(),
                 quotedName(Variable) + " is not a variable of one thread; "
                                        "declare it as a 'cuda::std::array'");
  for (Occurrence R : Code.referencesTo(Variable))
    add(R.Site, R.In);
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable))
    return visitParameter(*Parameter);

  const Expr *Init = Variable.getInit();
  if (!Variable.isInitCapture())
    addSpelling(Variable.getTypeSourceInfo()->getTypeLoc(), Variable.getType(),
                Variable);
  if (!Init)
    return;
  add(Init, Function);
  const ParentMap &Parents = Code.parents(*Function);
  const auto *Declaration =
      dyn_cast_if_present<DeclStmt>(Parents.getParent(Init));
  if (!Declaration)
    return;
  if (Variable.isCXXForRangeDecl()) {
    const Expr *Range =
        cast<CXXForRangeStmt>(Parents.getParent(Declaration))->getRangeInit();
    if (rankOf(Range->getType()))
      return add(Range, Function);
    return block(Range->getExprLoc(), "the sizes of the rows are not known");
  }
  // The declarators of one declaration share its type.
  for (const Decl *D : Declaration->decls())
    if (const auto *Other = dyn_cast<VarDecl>(D)) {
      if (rankOf(Other->getType()))
        visitVariable(*Other);
      else
        block(Other->getLocation(),
              "declare " + quotedName(*Other) + " on its own first");
    }
}

void GroupWalker::visitField(const FieldDecl &Field) {
  if (!Group.Fields.insert(&Field))
    return;
  const auto &Class = *cast<CXXRecordDecl>(Field.getParent());
  using namespace matchers;
  const auto IsListed = [&](const Decl *D) {
    return !match(decl(hasDescendant(
                      initListExpr(hasType(hasUnqualifiedDesugaredType(
                          recordType(hasDeclaration(equalsNode(&Class)))))))),
                  *D, Unit.getASTContext())
                .empty();
  };
  if (!isUserCode(Class) || Class.isLambda() ||
      Field.getType()->isPointerOrReferenceType() ||
      (Class.isAggregate() && llvm::any_of(Code.topLevelDecls(), IsListed)))
    return block(Field.getLocation(),
                 "no constructor sets the size of this member; make it a "
                 "'cuda::std::array', or a pointer and a length");
  addSpelling(Field.getTypeSourceInfo()->getTypeLoc(), Field.getType(), Field);
  for (const FieldDecl *Other : Class.fields())
    if (Other->getBeginLoc() == Field.getBeginLoc())
      rankOf(Other->getType())
          ? visitField(*Other)
          : block(Other->getLocation(),
                  "declare " + quotedName(*Other) + " on its own first");

  for (const Occurrence Name : Code.referencesTo(Field)) {
    add(Name.Site, Name.In);
    // An accessor hands the elements to its callers.
    for (const Occurrence Caller :
         Name.In ? Code.referencesTo(*Name.In) : ArrayRef<Occurrence>())
      if (const Expr *Call = Unit.get<CallGraph>().callAt(Caller))
        Elements.lend(*Name.In, {Call, Caller.In});
  }
  for (const Decl *Member : Class.decls()) {
    const auto *Constructor =
        dyn_cast_if_present<CXXConstructorDecl>(Member->getAsFunction());
    if (!Constructor || Constructor->isDeleted() ||
        (Constructor->isDefaulted() &&
         (Constructor->isCopyOrMoveConstructor() || !Constructor->hasBody())))
      continue;
    const auto &Definition =
        cast<CXXConstructorDecl>(definitionOf(*Constructor));
    if (!Definition.hasBody() || Definition.isTemplated())
      block(Definition.getLocation(),
            "the size that this constructor gives is not in view");
    for (const CXXCtorInitializer *Part : Definition.inits())
      if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Part->getInit());
          Part->getMember() == &Field)
        add(Default ? Default->getExpr() : Part->getInit(), &Definition);
  }
}

/// The declarations of \p Function as they are written, templates included.
static SmallVector<const FunctionDecl *>
declarationsOf(const FunctionDecl &Function) {
  SmallVector<const FunctionDecl *> Declarations = {&Function};
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  for (const FunctionDecl *Other : (Pattern ? Pattern : &Function)->redecls())
    if (Other->getLocation() != Function.getLocation() &&
        Other->getNumParams() == Function.getNumParams())
      Declarations.push_back(Other);
  return Declarations;
}

/// The calls of \p Function, whose signature is to change.
SmallVector<Occurrence> GroupWalker::callsOf(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (isKernel(Function))
    block(Function.getLocation(),
          "the container is a parameter of a kernel; pass a pointer to device "
          "memory and a length");
  else if (Method && Method->isVirtual())
    block(Function.getLocation(),
          "the container passes through a virtual function");

  SmallVector<Occurrence> Calls;
  for (auto [Site, In] : Code.referencesTo(Function)) {
    if (const Expr *Call = Unit.get<CallGraph>().callAt({Site, In}))
      Calls.push_back({Call, In});
    else
      block(Site->getExprLoc(),
            quotedName(Function) + " has to change, but its address is taken");
  }
  if (Calls.empty())
    block(Function.getLocation(),
          "the callers of " + quotedName(Function) + " are not in view");
  return Calls;
}

void GroupWalker::visitParameter(const ParmVarDecl &Parameter) {
  const auto &Function = *cast<FunctionDecl>(Parameter.getDeclContext());
  const unsigned Index = Parameter.getFunctionScopeIndex();
  if (!addSpelling(Parameter.getTypeSourceInfo()->getTypeLoc(),
                   Parameter.getType(), Parameter))
    return;
  const auto Declarations = declarationsOf(Function);
  for (const FunctionDecl *Other : llvm::drop_begin(Declarations))
    addSpelling(Other->getParamDecl(Index)->getTypeSourceInfo()->getTypeLoc(),
                Parameter.getType(), *Other->getParamDecl(Index));
  for (const FunctionDecl *Other : Code.instantiationsOf(Function))
    if (Index < Other->getNumParams() &&
        rankOf(Other->getParamDecl(Index)->getType()))
      visitVariable(*Other->getParamDecl(Index));

  for (auto [Site, In] : callsOf(Function)) {
    Elements.lend(Function, {Site, In});
    add(partsOf(*Site).Arguments[Index], In);
  }
}

void GroupWalker::visitResult(const FunctionDecl &Callee) {
  const FunctionDecl *Function = nullptr;
  if (!Callee.getBody(Function))
    return block(Callee.getLocation(),
                 "the body of " + quotedName(Callee) + " is not in view");
  if (!Group.Results.insert(Function))
    return;
  bool IsSpelled = false;
  if (!Function->getDeclaredReturnType()->getContainedAutoType())
    for (const FunctionDecl *Other : declarationsOf(*Function))
      if (const FunctionTypeLoc Signature = Other->getFunctionTypeLoc())
        IsSpelled |= addSpelling(Signature.getReturnLoc(),
                                 Function->getReturnType(), *Other);
  forEach<ReturnStmt>(*Function, [&](const ReturnStmt &Return) {
    if (Return.getRetValue())
      add(Return.getRetValue(), Function);
  });
  for (auto [Site, In] : callsOf(*Function))
    add(Site, In);
  if (IsSpelled)
    for (const FunctionDecl *Other : Code.instantiationsOf(*Function))
      if (rankOf(Other->getReturnType()))
        visitResult(*Other);
}

void GroupWalker::checkHolders() {
  if (const auto &Escape = Elements.escape())
    block(Escape->Loc, "the address of the elements " + Escape->Reason +
                           ", which a local array does not allow; use a "
                           "buffer in global memory");
  Group.Holders = Elements.holders();
  Group.LibraryCalls = Elements.libraryCalls();

  // libcu++ shifts the elements before it reads the new value.
  for (const ContainerGroup::Operation &Op : Group.Operations)
    if (isListed(Op.Name, "insert emplace assign"))
      for (const Expr *Argument : cast<CallExpr>(Op.Site)->arguments())
        if (const Expr *Value = Argument->IgnoreImplicit();
            Value->isLValue() &&
            ASTContext::hasSameUnqualifiedType(
                Value->getType(), elementOf(Op.Object->getType())) &&
            Elements.reaches({Value, Op.In}))
          block(Value->getExprLoc(),
                "the new value is one of the elements; copy it first");
  const bool IsSwapped = llvm::any_of(
      Group.Operations, [](const auto &Op) { return Op.Name == "swap"; });
  const bool HasAlias = llvm::any_of(Group.Variables, [](const VarDecl *V) {
    return V->getType()->isPointerOrReferenceType() && !isa<ParmVarDecl>(V);
  });
  if (HasAlias && !Moves.empty())
    block(Moves.front()->getExprLoc(),
          "a reference may see that this move does not empty an array");
  for (const VarDecl *Holder : Group.Holders) {
    if ((IsSwapped || !Moves.empty()) && !Holder->isCXXForRangeDecl() &&
        !isa<ParmVarDecl>(Holder))
      block(Holder->getLocation(), quotedName(*Holder) +
                                       " would not follow its elements in a " +
                                       (IsSwapped ? "swap" : "move"));
    if (isProxy(Holder->getType()) && !isOnlyConverted(*Holder))
      block(Holder->getLocation(), quotedName(*Holder) +
                                       " is a proxy that would become a copy; "
                                       "declare it as 'auto &&'");
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(Holder))
      checkIteratorParameter(*Parameter);
  }
}

bool GroupWalker::isOnlyConverted(const VarDecl &Proxy) const {
  // A copy would not see a later change to its element.
  const auto *In = cast<FunctionDecl>(Proxy.getParentFunctionOrMethod());
  const ParentMap &Parents = Code.parents(*In);
  const auto *Loop = Proxy.isCXXForRangeDecl()
                         ? cast<CXXForRangeStmt>(Parents.getParent(
                               Parents.getParent(Proxy.getInit())))
                         : nullptr;
  return Loop &&
         !anyStmt(Loop->getBody(),
                  [&](const Stmt &S) {
                    return isa<Expr>(S) &&
                           Group.Values.contains({cast<Expr>(&S), In});
                  }) &&
         llvm::all_of(Code.referencesTo(Proxy), [&](Occurrence R) {
           const auto *Member = dyn_cast_if_present<MemberExpr>(
               Code.parents(*R.In).getParentIgnoreParenImpCasts(
                   const_cast<Expr *>(R.Site)));
           return Member && isa<CXXConversionDecl>(Member->getMemberDecl());
         });
}

/// A parameter that is written as an iterator of the container changes with it.
void GroupWalker::checkIteratorParameter(const ParmVarDecl &Parameter) {
  const auto &Function = *cast<FunctionDecl>(Parameter.getDeclContext());
  if (const auto Overloads =
          Function.getDeclContext()->getRedeclContext()->lookup(
              Function.getDeclName());
      isContainerMachinery(classOf(Parameter.getType())) &&
      llvm::count_if(Overloads, [&](const NamedDecl *D) {
        const FunctionDecl *Rival = D->getUnderlyingDecl()->getAsFunction();
        return Rival && Rival->getNumParams() == Function.getNumParams() &&
               !(isa<CXXConstructorDecl>(Rival) && Rival->isImplicit());
      }) > 1)
    block(Parameter.getLocation(), "a pointer may choose another overload of " +
                                       quotedName(Function) +
                                       " than an iterator does; pass 'data()'");
  if (!containerQualifier(Parameter))
    return;
  for (auto [Site, In] : callsOf(Function))
    if (const Expr *Argument =
            partsOf(*Site).Arguments[Parameter.getFunctionScopeIndex()];
        !Elements.reaches({Argument, In}))
      block(Argument->getExprLoc(), quotedName(Function) +
                                        " also takes iterators of another "
                                        "container; make it a template");
  if (declarationsOf(Function).size() > 1)
    block(Parameter.getLocation(),
          quotedName(Function) + " takes iterators of 'std::vector'; make it "
                                 "take pointers");
}

TypeLoc containerQualifier(const VarDecl &Variable) {
  if (!Variable.getTypeSourceInfo())
    return {};
  const auto Member = coreOf(Variable.getTypeSourceInfo()->getTypeLoc())
                          .getAs<TypedefTypeLoc>();
  const TypeLoc Qualifier = Member && Member.getQualifierLoc()
                                ? Member.getQualifierLoc().getAsTypeLoc()
                                : TypeLoc();
  return Qualifier && rankOf(Qualifier.getType()) &&
                 !Qualifier.getAs<SubstTemplateTypeParmTypeLoc>() &&
                 !Qualifier.getAs<DecltypeTypeLoc>()
             ? Qualifier
             : TypeLoc();
}

} // namespace clang::cutidy::array_literal
