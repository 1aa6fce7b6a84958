//===- Calls.cpp - Calls in a run -----------------------------------------===//

#include "Interpreter.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/PointerSources.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::trace {

static constexpr unsigned MaxCallDepth = 24;

Value Interpreter::evaluateCall(const CallExpr &Site) {
  const auto [Named, Object, Operands] = partsOf(Site);
  Call C{Site, Named};

  Value Callee;
  if (Object) {
    C.This = evaluate(Object);
    C.ObjectType = Object->IgnoreParenBaseCasts()->getType();
    if (C.ObjectType->isPointerType())
      C.ObjectType = C.ObjectType->getPointeeType();
  } else if (!C.Callee || isa<CUDAKernelCallExpr>(Site)) {
    Callee = evaluate(Site.getCallee());
    C.Callee = Functions.lookup(Callee.pointee().Object);
  }
  C.Operands.assign(Operands);
  for (const Expr *Operand : Operands)
    C.Arguments.push_back(evaluate(Operand));

  // A launch from a kernel counts as a call: its writes are its parent's.
  if (const LaunchSite *Launched =
          onDevice() ? nullptr
                     : Unit.get<LaunchSites>().find(Site, *Current->Function)) {
    launch(*Launched, C, Callee);
    return Value::integer(0);
  }
  return invoke(C);
}

void Interpreter::construct(const Region &Where, const CXXConstructExpr &Site) {
  Call C{Site, Site.getConstructor(), Value::pointer(Where), Site.getType()};
  for (const Expr *Operand : Site.arguments()) {
    C.Operands.push_back(Operand);
    C.Arguments.push_back(evaluate(Operand));
  }
  if (Site.requiresZeroInitialization())
    write(Where, Value::fill(0), C.loc());
  if (Site.getType()->isArrayType() && !C.Callee->isTrivial())
    C.This = Value::pointer(
        Where.strided(sizeOf(Context.getBaseElementType(Site.getType()))));
  invoke(C);
  setVirtualTable(C.This.pointee(), Site);
}

Value Interpreter::invoke(const Call &C) {
  // Through a pointer, the host gets a kernel's stub and not its body.
  if (!C.Callee || (isKernel(*C.Callee) && !onDevice()))
    return invokeOpaque(C);
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (Method && Method->isTrivial()) {
    const QualType Class = Context.getCanonicalTagType(Method->getParent());
    if (!C.Arguments.empty() && !Method->getParent()->isEmpty())
      write(C.This.pointee(), Class, read(C.pointee(0), Class, C.loc()),
            C.loc());
    return C.This;
  }

  if (isUserCode(*C.Callee) ||
      (Method && isNamed(Method->getParent(), "dim3"))) {
    const FunctionDecl *Definition = nullptr;
    const Expr *Object = partsOf(C.Site).Object;
    const auto *Name = dyn_cast<MemberExpr>(
        isa<CXXMemberCallExpr>(C.Site)
            ? cast<CallExpr>(C.Site).getCallee()->IgnoreParens()
            : &C.Site);
    const bool MayBeOverridden =
        Method && Method->isVirtual() && !isa<CXXDestructorDecl>(Method) &&
        !(Name && Name->hasQualifier()) &&
        !(Object && Method->getDevirtualizedMethod(
                        Object, /*IsAppleKext=*/false) == Method);
    if (MayBeOverridden)
      useVirtualTable(C.This, C.loc());
    // This parse has the text of one side only.
    const bool MayDiffer =
        History.keepsOrigins() &&
        executionSpaceOf(*C.Callee) == ExecutionSpace::HostDevice &&
        onDevice() != Unit.getPreprocessor().isMacroDefined("__CUDA_ARCH__") &&
        Unit.get<OtherBuilds>().mayDiffer(definitionOf(*C.Callee));
    if (C.Callee->getBody(Definition) && !MayBeOverridden && !MayDiffer &&
        Active.size() < MaxCallDepth && !Active.contains(Definition))
      return enter(*Definition, C);
    return invokeOpaque(C);
  }
  std::optional<Value> Result =
      Method ? invokeAtomicMember(C) : invokeIntrinsic(C);
  if (!Result)
    Result = invokeLibrary(C);
  // Calls of the runtime are taken to succeed.
  if (!Result && !Method && invokeRuntime(C))
    Result = Value::integer(0);
  return Result ? *Result : invokeOpaque(C);
}

Value Interpreter::enter(const FunctionDecl &Definition, const Call &C) {
  Frame Callee{.Function = &Definition, .This = C.This};
  const llvm::SaveAndRestore InFrame(Current, &Callee);
  const llvm::SaveAndRestore InBranch(Now.Branch);
  Entered.insert(&Definition);
  Active.insert(&Definition);

  for (const auto &[Index, Parameter] :
       llvm::enumerate(Definition.parameters())) {
    Region Place = C.pointee(Index);
    if (!Parameter->getType()->isReferenceType()) {
      Place = temporary(Parameter->getType());
      write(Place, C.argument(Index), C.loc());
    }
    Callee.Variables[Parameter] = Place;
  }
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    initializeMembers(*Constructor);
  else if (isLambdaCallOperator(&Definition))
    bindCaptures(cast<CXXMethodDecl>(Definition));
  execute(Definition.getBody());

  Active.erase(&Definition);
  return Callee.Result.isUnset() ? Value() : Callee.Result;
}

void Interpreter::bindCaptures(const CXXMethodDecl &Operator) {
  const CXXRecordDecl &Closure = *Operator.getParent();
  const Region Object = Current->This.pointee();
  for (const auto &[Field, Capture] :
       llvm::zip(Closure.fields(), Closure.captures())) {
    Region Place = field(Object, *Field);
    if (Capture.getCaptureKind() == LCK_This ||
        Field->getType()->isReferenceType())
      Place = readPointer(Place, Capture.getLocation()).pointee();
    if (Capture.capturesThis())
      Current->This = Value::pointer(Place);
    else if (Capture.capturesVariable())
      Current->Variables[Capture.getCapturedVar()] = Place;
  }
}

void Interpreter::initializeMembers(const CXXConstructorDecl &Constructor) {
  const Region Object = Current->This.pointee();
  const QualType Class = Context.getCanonicalTagType(Constructor.getParent());
  for (const CXXCtorInitializer *Part : Constructor.inits()) {
    const Expr *Init = Part->getInit();
    if (const FieldDecl *Field = Part->getMember()) {
      initialize(field(Object, *Field), Field->getType(), Init);
    } else if (Part->isBaseInitializer()) {
      initialize(base(Object, Class, Init->getType()), Init->getType(), Init);
    } else if (Part->isDelegatingInitializer()) {
      initialize(Object, Class, Init);
    } else {
      escape(Current->This);
      escape(evaluate(Init));
    }
  }
}

/// Argument \p Index by value, even if it is passed by reference.
Value Interpreter::scalarArgument(const Call &C, unsigned Index) {
  if (Index < C.Operands.size() && C.Operands[Index]->isGLValue())
    return read(C.pointee(Index), C.Operands[Index]->getType(), C.loc());
  return C.argument(Index);
}

/// A library function is taken to touch only what it is handed, and state of
/// its own. A function of the user's may do anything.
Value Interpreter::invokeOpaque(const Call &C) {
  const bool IsUnseen = !C.Callee || isUserCode(*C.Callee);
  if (IsUnseen)
    log({Operation::Kind::Unseen, C.loc(), C.Callee});
  const bool OnlyReads = !IsUnseen && prints(*C.Callee);
  const QualType Result = C.Site.getType();
  const bool MayReturnAlias =
      C.Site.isGLValue() ? !Result.isConstQualified() : Result->isPointerType();

  // To register memory takes its address and its size, or a library of CUDA's.
  const bool MayMap =
      !onDevice() &&
      (IsUnseen ||
       (!isInHostStandardLibrary(*C.Callee) && !C.Callee->isExternC() &&
        !isListed(outermostNamespace(*C.Callee), "thrust cub") &&
        !C.Callee->isOverloadedOperator() &&
        !nameOf(C.Callee).starts_with("cuda")) ||
       isListed(nameOf(C.Callee), PointerQueries));
  // Unlike a pointer, an object is not handed to these for its address alone:
  // another file's function, or the arithmetic of a type such as `half`.
  const bool UsesObjects =
      onDevice() && C.Callee &&
      (IsUnseen ? !C.Callee->hasBody() : outermostNamespace(*C.Callee).empty());
  bool MayRepoint = C.Callee && mayRunUserCode(C.Site);
  const auto Pass = [&](const Value &V, QualType Pointee, bool IsObject,
                        bool IsAddress = false) {
    if (const CXXRecordDecl *Class = IsObject ? classOf(Pointee) : nullptr;
        UsesObjects && IsObject &&
        !(Class && Class->hasDefinition() && Class->isEmpty()))
      touch(V.pointee(), /*Writes=*/!Pointee.isConstQualified(), C.loc());
    if (MayMap)
      mayMap(V,
             /*OnlyItsTargets=*/!Pointee.isNull() && Pointee->isRecordType());
    if (Pointee.isNull())
      return escape(V);
    const Region Place = V.pointee().sized(Region::Unbounded);
    if (OnlyReads || (Pointee.isConstQualified() && !MayReturnAlias)) {
      if (V.isPointer())
        log(Place, std::nullopt, C.loc());
      if (!OnlyReads)
        escape(Value::contents(Place, now()));
    } else if (!V.isInteger()) {
      escape(V);
      log(Place, Value(), C.loc());
      History.store(Place.sized(sizeOf(Pointee)), Value(), tick());
      MayRepoint |= holdsPointer(Pointee) && !IsObject && !IsAddress;
    }
  };
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(C.Callee);
  if (isa_and_present<CXXConstructorDecl>(Method))
    write(C.This.pointee(), Result, Value(), C.loc());
  else if (Method && Method->isImplicitObjectMemberFunction())
    Pass(C.This, Method->getFunctionObjectParameterType(), /*IsObject=*/true);
  for (const auto &[V, Operand] : llvm::zip(C.Arguments, C.Operands))
    Pass(V,
         Operand->isGLValue() ? Operand->getType()
                              : Operand->getType()->getPointeeType(),
         Operand->isGLValue(), isa<UnaryOperator>(Operand->IgnoreParenCasts()));
  if (MayRepoint && !IsUnseen && !onDevice() && History.keepsOrigins())
    History.noteUnseen(tick().Time);

  const bool IsPure =
      !IsUnseen &&
      (OnlyReads || C.Callee->isConstexpr() || C.Callee->getBuiltinID() ||
       (Method && Method->isConst()) || C.Callee->hasAttr<ConstAttr>());
  if (!IsPure && !onDevice())
    log(Region(), Value(), C.loc());
  return {};
}

} // namespace clang::cutidy::trace
