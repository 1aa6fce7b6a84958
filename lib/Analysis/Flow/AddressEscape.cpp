//===- AddressEscape.cpp - Where the address of a buffer goes -------------===//

#include "cutidy/Analysis/Flow/AddressEscape.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

static bool mayHoldAddress(QualType T) {
  const Type *Scalar = T->getBaseElementTypeUnsafe();
  if (Scalar->isPointerType() || Scalar->isReferenceType())
    return true;
  const CXXRecordDecl *Class = Scalar->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  Class = Class->getDefinition();
  return llvm::any_of(
             Class->fields(),
             [](const FieldDecl *F) { return mayHoldAddress(F->getType()); }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return mayHoldAddress(Base.getType());
         });
}

/// Whether the library function \p Callee keeps a copy of its argument.
static bool storesArgument(const FunctionDecl &Callee) {
  const StringRef Name = nameOf(&Callee);
  return llvm::is_contained({"swap", "exchange", "push_back", "emplace_back"},
                            Name) ||
         (Name == "fill" && isa<CXXMethodDecl>(Callee));
}

AddressEscape::AddressEscape(Analyses &Unit, QualType Element)
    : Context(Unit.getASTContext()), Code(Unit.get<UserCode>()),
      Element(Element) {}

void AddressEscape::follow(Occurrence Value) {
  add(Value);
  run();
}

void AddressEscape::follow(const VarDecl &Holder) {
  add(Holder);
  run();
}

void AddressEscape::lend(const FunctionDecl &Callee, Occurrence Call) {
  addEntry(Callee, Call);
  run();
}

void AddressEscape::addEntry(const FunctionDecl &Callee, Occurrence Call) {
  Entries[&Callee].push_back(Call);
  if (Returning.contains(&Callee))
    add(Call);
}

void AddressEscape::run() {
  while (!Pending.empty())
    step(Pending.pop_back_val());
}

void AddressEscape::add(Occurrence Value) {
  if (Value.In && Seen.insert({Value.Site, Value.In}).second)
    Pending.push_back(Value);
}

void AddressEscape::add(const VarDecl &Holder) {
  if (!Holder.hasLocalStorage() || isDeclared(Holder, Specifier::Shared))
    leak(Holder.getLocation(), "is kept in " + quotedName(Holder));
  if (!Holders.insert(&Holder))
    return;
  for (Occurrence R : Code.referencesTo(Holder))
    add(R);
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Holder))
    for (const BindingDecl *Part : Parts->bindings())
      for (Occurrence R : Code.referencesTo(*Part))
        add(R);
}

/// Goes on with \p E, unless it is a plain value that was read from the buffer.
void AddressEscape::addResult(const Expr &E, const FunctionDecl *In) {
  const QualType T = E.getType();
  if (E.isGLValue() ||
      (mayHoldAddress(T) && !Context.hasSameUnqualifiedType(T, Element)))
    add({&E, In});
}

void AddressEscape::leak(SourceLocation Loc, const Twine &Reason) {
  if (!Found)
    Found = {Loc, Reason.str()};
}

void AddressEscape::step(Occurrence Value) {
  const FlowStep Next = nextStep(Value, Code);
  switch (Next.What) {
  case FlowStep::Operand:
    return stepOperand(Next.user(), Value);
  case FlowStep::Argument:
    return stepCall(Next, Value);
  case FlowStep::Assigned:
    store(Next.target(), Value.In);
    return addResult(Next.user(), Value.In);
  case FlowStep::Initialises:
    add(*Next.Variable);
    [[fallthrough]];
  case FlowStep::Captured:
    if (const auto *Closure = dyn_cast<LambdaExpr>(Next.Parent))
      addResult(*Closure, Value.In);
    return;
  case FlowStep::Returned:
    return stepReturn(Value);
  // The object that a constructor makes is followed where it is made.
  case FlowStep::InitialisesMember:

  case FlowStep::Tested:
  case FlowStep::Dropped:
    return;
  case FlowStep::Unknown:
    return leak(Value.Site->getExprLoc(),
                isa_and_present<AsmStmt>(Next.Parent)
                    ? "is used by inline assembly"
                    : "is used in a way that cannot be followed");
  }
}

void AddressEscape::stepOperand(const Expr &User, Occurrence Value) {
  const auto [E, In] = Value;
  if (const auto *Cast = dyn_cast<CastExpr>(&User))
    return stepCast(*Cast, In);
  if (isa<CXXDeleteExpr>(User))
    return Releases.push_back({&User, In});
  if (const auto *Member = dyn_cast<MemberExpr>(&User);
      Member && isa<CXXMethodDecl>(Member->getMemberDecl()))
    return add({Member, In});
  if (const auto *New = dyn_cast<CXXNewExpr>(&User)) {
    if (New->getInitializer() == E)
      leak(E->getExprLoc(), "is stored on the heap");
    else
      checkAlignment(New->getAllocatedType(), New->getBeginLoc());
  }
  addResult(User, In);
}

void AddressEscape::checkAlignment(QualType Seen, SourceLocation Loc) {
  if (!Seen.isNull() && !Seen->isIncompleteType() &&
      Context.getTypeAlign(Seen) > Context.getTypeAlign(Element))
    leak(Loc, "is cast to a type with a stricter alignment");
}

void AddressEscape::stepCast(const CastExpr &Cast, const FunctionDecl *In) {
  if (Cast.getCastKind() == CK_PointerToIntegral)
    return leak(Cast.getBeginLoc(), "is converted to an integer");
  if (llvm::is_contained({CK_BitCast, CK_LValueBitCast}, Cast.getCastKind())) {
    const QualType Seen =
        Cast.isGLValue() ? Cast.getType() : Cast.getType()->getPointeeType();
    checkAlignment(Seen, Cast.getBeginLoc());
  }
  addResult(Cast, In);
}

void AddressEscape::stepCall(const FlowStep &Next, Occurrence Operand) {
  const Expr &Call = Next.user();
  const FunctionDecl *Callee = Next.Call.Callee;
  const SourceLocation Loc = Operand.Site->getExprLoc();
  if (isa<CUDAKernelCallExpr>(Call))
    return leak(Loc, "is passed to another kernel");
  if (!Callee)
    return leak(Loc, "is passed to a function that is chosen at run time");
  if (isUserCode(*Callee) && !Callee->isDefaulted() && !Callee->isImplicit() &&
      !Callee->getBuiltinID())
    enter(*Callee, {&Call, Operand.In}, Next.Index);
  else if (isa<CallExpr>(Call))
    stepLibraryCall(cast<CallExpr>(Call), Operand);
  else if (!isUserCode(*Callee) && !acceptsLocalMemory(*Callee))
    leak(Loc, "is passed to " + quotedName(*Callee));
  if (isa<CXXConstructExpr>(Call))
    addResult(Call, Operand.In);
}

void AddressEscape::stepLibraryCall(const CallExpr &Call, Occurrence Operand) {
  const FunctionDecl &Callee = *Call.getDirectCallee();
  const auto [E, In] = Operand;
  if (isNamed(&Callee, "free") || isNamed(&Callee, "std::free"))
    return Releases.push_back({&Call, In});
  LibraryCalls.push_back({&Call, In});

  // A proxy that stands for an element is assigned and swapped by value.
  const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
  const bool IsAddress =
      mayHoldAddress(E->getType()) &&
      !Context.hasSameUnqualifiedType(E->getType(), Element) &&
      !(Class && Class->getName().ends_with("reference"));
  const bool IsOnlyRead = !IsAddress && E->getType().isConstQualified();
  if (Callee.getOverloadedOperator() == OO_Equal && Call.getNumArgs() == 2) {
    if (IsAddress && Call.getArg(1) == E)
      store(*Call.getArg(0), In);
  } else if ((!IsOnlyRead && !acceptsLocalMemory(Callee)) ||
             (IsAddress && storesArgument(Callee) &&
              partsOf(Call).indexOf(*E) >= 0)) {
    leak(E->getExprLoc(), "is passed to " + quotedName(Callee));
  }
  addResult(Call, In);
}

void AddressEscape::enter(const FunctionDecl &Callee, Occurrence Call,
                          int Parameter) {
  const FunctionDecl *Definition = nullptr;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (!Callee.getBody(Definition) || (Method && Method->isVirtual()) ||
      Parameter >= static_cast<int>(Definition->getNumParams()))
    return leak(Call.Site->getExprLoc(), "is passed to " + quotedName(Callee) +
                                             ", whose body is not in view");
  addEntry(*Definition, Call);
  if (Parameter >= 0)
    return add(*Definition->getParamDecl(Parameter));
  forEach<CXXThisExpr>(
      *Definition, [&](const CXXThisExpr &This) { add({&This, Definition}); });
}

void AddressEscape::stepReturn(Occurrence Value) {
  const auto Calls = Entries.find(Value.In);
  if (Calls == Entries.end())
    return leak(Value.Site->getBeginLoc(), "is returned");
  if (Returning.insert(Value.In).second)
    for (Occurrence Call : Calls->second)
      add(Call);
}

void AddressEscape::store(const Expr &Target, const FunctionDecl *In) {
  const Expr *Object = Target.IgnoreParenImpCasts();
  while (true) {
    const auto *Member = dyn_cast<MemberExpr>(Object);
    const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Object);
    if (Member && (!Member->isArrow() || Member->isImplicitAccess()))
      Object = Member->getBase()->IgnoreParenImpCasts();
    else if (Subscript &&
             Subscript->getBase()->IgnoreImpCasts()->getType()->isArrayType())
      Object = Subscript->getBase()->IgnoreParenImpCasts();
    else
      break;
  }
  // The object that a constructor makes is followed where it is made.
  if (isa<CXXThisExpr>(Object) && isa<CXXConstructorDecl>(In) &&
      Entries.contains(In))
    return;
  const auto *Name = dyn_cast<DeclRefExpr>(Object);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Variable && !Variable->getType()->isReferenceType() &&
      Variable->hasLocalStorage())
    add(*Variable);
  else
    leak(Target.getExprLoc(), "is stored where other threads may find it");
}

} // namespace clang::cutidy
