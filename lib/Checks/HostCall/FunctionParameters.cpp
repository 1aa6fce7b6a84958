//===- FunctionParameters.cpp - Parameters of type std::function ----------===//

#include "FunctionParameters.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"

namespace clang::cutidy::host_call {

/// The signature that \p Type wraps, if it is a `std::function`.
static const FunctionProtoType *signatureOf(QualType Type) {
  const auto *Class =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(classOf(Type));
  return isNamed(Class, "std::function") ? Class->getTemplateArgs()[0]
                                               .getAsType()
                                               ->getAs<FunctionProtoType>()
                                         : nullptr;
}

/// Whether to call a \p Callable converts nothing that \p Wanted would, and
/// cannot tell that it is no longer copied.
static bool fits(QualType Callable, const FunctionProtoType &Wanted,
                 ASTContext &Context) {
  const FunctionProtoType *Own = signatureOf(Callable);
  if (const CXXRecordDecl *Class = Own ? nullptr : classOf(Callable)) {
    const auto Operators =
        Class->lookup(Context.DeclarationNames.getCXXOperatorName(OO_Call));
    const auto *Operator = Operators.isSingleResult()
                               ? dyn_cast<CXXMethodDecl>(Operators.front())
                               : nullptr;
    if (!Operator || !Operator->isConst() || Class->hasMutableFields() ||
        !Class->hasTrivialCopyConstructor())
      return false;
    Callable = Operator->getType();
  }
  if (!Own)
    Own = (Callable->isPointerType() ? Callable->getPointeeType() : Callable)
              ->getAs<FunctionProtoType>();
  const auto AsValue = [](QualType T) {
    return T.getNonReferenceType().isConstQualified() ? T.getNonReferenceType()
                                                      : T;
  };
  return Own &&
         ASTContext::hasSameType(Own->getReturnType(),
                                 Wanted.getReturnType()) &&
         llvm::equal(Own->param_types(), Wanted.param_types(),
                     [&](QualType A, QualType B) {
                       return ASTContext::hasSameUnqualifiedType(AsValue(A),
                                                                 AsValue(B));
                     });
}

namespace {
/// The functions that hand such parameters to one another in device code.
class Takers {
public:
  Takers(const FunctionDecl &First, Analyses &Unit)
      : Unit(Unit), Code(Unit.get<UserCode>()) {
    Functions.insert(&First);
  }

  /// Whether every one of them can become a template.
  bool collect();

  FunctionSet Functions;
  /// The calls of the parameters, and what is passed for them.
  SmallVector<Occurrence> Sites;

private:
  bool acceptsUses(const ParmVarDecl &Parameter);
  bool acceptsArguments(const FunctionDecl &Function,
                        const ParmVarDecl &Parameter);

  Analyses &Unit;
  const UserCode &Code;
};
} // namespace

bool Takers::acceptsUses(const ParmVarDecl &Parameter) {
  return llvm::all_of(Code.referencesTo(Parameter), [&](Occurrence Name) {
    const Stmt *User =
        Name.In ? consumerOf(*Name.Site, Code.parents(*Name.In)) : nullptr;
    if (isa_and_present<CXXConstructExpr>(User) &&
        signatureOf(cast<Expr>(User)->getType()))
      User = consumerOf(*User, Code.parents(*Name.In));
    const FunctionDecl *Callee =
        isa_and_present<CallExpr>(User) ? calleeOf(*User) : nullptr;
    if (!Callee)
      return isa_and_present<LambdaExpr>(User);
    if (isUserCode(*Callee))
      Functions.insert(&definitionOf(*Callee));
    else
      Sites.push_back({cast<Expr>(User), Name.In});
    return isUserCode(*Callee) || Callee->getOverloadedOperator() == OO_Call;
  });
}

/// Whether nothing can get at \p Variable while \p Call runs, but as one of its
/// arguments.
static bool isLocalTo(const VarDecl &Variable, const Expr &Call,
                      const UserCode &Code) {
  const auto Names = [&](const Stmt &S) {
    return isa<DeclRefExpr>(S) && variableOf(cast<Expr>(&S)) == &Variable;
  };
  return Variable.hasLocalStorage() &&
         llvm::count_if(partsOf(Call).Arguments,
                        [&](const Expr *E) { return anyStmt(E, Names); }) ==
             1 &&
         llvm::all_of(Code.referencesTo(Variable), [&](Occurrence Name) {
           return Name.In == Variable.getParentFunctionOrMethod() &&
                  (mutationAt(Name, Code) != Mutation::Escapes ||
                   anyStmt(&Call,
                           [&](const Stmt &S) { return &S == Name.Site; }));
         });
}

bool Takers::acceptsArguments(const FunctionDecl &Function,
                              const ParmVarDecl &Parameter) {
  return llvm::all_of(Code.referencesTo(Function), [&](Occurrence Name) {
    const Expr *Call = Unit.get<CallGraph>().callAt(Name);
    if (!Call)
      return false;
    const Expr *Argument =
        partsOf(*Call).Arguments[Parameter.getFunctionScopeIndex()];
    const Expr *Given = Argument->IgnoreUnlessSpelledInSource();
    Sites.push_back({Argument, Name.In});
    if (signatureOf(Given->getType()) && Name.In &&
        Unit.get<DeviceCode>().contains(*Name.In)) {
      const auto *Outer = dyn_cast_if_present<ParmVarDecl>(variableOf(Given));
      if (!Outer)
        return false;
      Functions.insert(cast<FunctionDecl>(Outer->getDeclContext()));
    }
    // A reference to the wrapper led to a copy, which nothing could change.
    const CXXRecordDecl *Class = classOf(Given->getType());
    const VarDecl *Holder = variableOf(Given);
    if (Parameter.getType()->isReferenceType() && !Given->isPRValue() &&
        !Given->getType()->isFunctionType() && !signatureOf(Given->getType()) &&
        !(Class && (Class->isLambda() || Class->isEmpty())) &&
        !(Holder && !Holder->getType()->isReferenceType() &&
          (Holder->getType().isConstQualified() ||
           isLocalTo(*Holder, *Call, Code))))
      return false;
    // A recursion that makes a new callable would instantiate without end.
    return fits(Given->getType(), *signatureOf(Parameter.getType()),
                Unit.getASTContext()) &&
           !isa<CXXDefaultArgExpr>(Argument) &&
           (signatureOf(Given->getType()) || !Name.In ||
            outermostFunction(*Name.In) != &Function);
  });
}

bool Takers::collect() {
  for (size_t Next = 0; Next < Functions.size(); ++Next) {
    const FunctionDecl &Function = *Functions[Next];
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    bool HasStatic = false;
    forEachVariable(Function, [&](const VarDecl &Local) {
      HasStatic |= Local.isStaticLocal() &&
                   !Local.getType().isConstant(Unit.getASTContext());
    });
    if (!Function.getBody() || !Function.getIdentifier() || HasStatic ||
        Function.isExternC() || enclosingFunction(Function) ||
        (Method && Method->isVirtual()) || isKernel(Function) ||
        !Function.getDeclContext()
             ->getRedeclContext()
             ->lookup(Function.getDeclName())
             .isSingleResult())
      return false;
    for (const ParmVarDecl *Parameter : Function.parameters())
      if (signatureOf(Parameter->getType()) &&
          (isTemplateParameter(Parameter->getType().getNonReferenceType()) ||
           !acceptsUses(*Parameter) || !acceptsArguments(Function, *Parameter)))
        return false;
  }
  return true;
}

static void makeTemplate(Fix &F, const FunctionDecl &Function, Analyses &Unit) {
  for (const FunctionDecl *D : patternOf(Function).redecls()) {
    FreshNames Names(Function, Unit);
    SmallVector<std::string> Added;
    for (const auto [Actual, Written] :
         llvm::zip(Function.parameters(), D->parameters())) {
      if (!signatureOf(Actual->getType()))
        continue;
      const std::string Name = Names.take({"Function", "Callable"});
      F.replace(
          coreOf(Written->getTypeSourceInfo()->getTypeLoc()).getSourceRange(),
          Name);
      Added.push_back("class " + Name);
    }
    const SourceLocation Start = D->getInnerLocStart();
    if (const FunctionTemplateDecl *Template =
            D->getDescribedFunctionTemplate())
      F.insertBefore(Template->getTemplateParameters()->getRAngleLoc(),
                     ", " + llvm::join(Added, ", "));
    else
      F.insertBefore(Start, "template <" + llvm::join(Added, ", ") + ">\n" +
                                F.source().indentAt(Start));
  }
  needAllUses(F, Function, Unit);
}

void reportFunctionParameters(CheckedUnit &Unit) {
  const DeviceCode &Device = Unit.get<DeviceCode>();
  const auto IsOfWrapper = [](const Fault &F) {
    return isa_and_present<CXXMethodDecl>(F.Top.Target) &&
           isNamed(cast<Decl>(F.Top.Target->getDeclContext()), "std::function");
  };
  FunctionSet Tried;
  for (const Fault &Cause : Unit.unclaimedFaults()) {
    const auto *Parameter = IsOfWrapper(Cause) && Cause.Top.Site
                                ? dyn_cast_if_present<ParmVarDecl>(variableOf(
                                      partsOf(*Cause.Top.Site).Object))
                                : nullptr;
    const auto *Owner =
        Parameter ? cast<FunctionDecl>(Parameter->getDeclContext()) : nullptr;
    if (!Owner || !Tried.insert(Owner))
      continue;
    Takers Group(*Owner, Unit);
    if (!Group.collect())
      continue;

    Fix F(Unit.getASTContext(), "take the callable as a template parameter",
          {Precondition::Uses});
    for (const FunctionDecl *Function : Group.Functions)
      makeTemplate(F, *Function, Unit);
    F.shown(Precondition::Uses);
    for (const auto [Site, In] : Group.Sites)
      for (const Fault &Each : In ? Device.faultsIn(*In) : ArrayRef<Fault>())
        if (IsOfWrapper(Each) && isWithin(Each.Top.Loc, Site->getSourceRange(),
                                          F.source().getSourceManager()))
          Unit.claim(Each);
    Unit.report(Cause.Top.Loc,
                "device code calls " + quotedName(*Parameter) +
                    ", a 'std::function', which works only on the host")
        .noteCallPath(Device, *Cause.In)
        .offer(std::move(F));
  }
}

} // namespace clang::cutidy::host_call
