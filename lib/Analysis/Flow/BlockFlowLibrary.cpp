//===- BlockFlowLibrary.cpp - What libraries do with a block --------------===//

#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/BlockFlow.h"
#include "cutidy/Analysis/Flow/PointerSources.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// Whether all that the standard library can make of \p Block in \p Call is
/// copies of its elements, and calls of function objects, which are followed.
static bool onlyCopies(const CallParts &Call, QualType Block) {
  return llvm::all_of(
      llvm::concat<const Expr *const>(Call.Arguments, ArrayRef(Call.Object)),
      [&](const Expr *Other) {
        if (!Other || isa<CXXDefaultArgExpr>(Other))
          return true;
        if (Other->isLValue() && Other->getType()->isPointerType() &&
            !Other->getType().isConstQualified() &&
            !elementOf(Block)->isPointerType())
          return false;
        const QualType Element = elementOf(Other->getType());
        const CXXRecordDecl *Class = classOf(Other->getType());
        return Element->isArithmeticType() || Element->isEnumeralType() ||
               ASTContext::hasSameUnqualifiedType(Element, elementOf(Block)) ||
               (Class && Class->hasDefinition() &&
                ((isUserCode(*Class) && !Class->getNumBases()) ||
                 (!isUserCode(*Class) && Class->isEmpty()) ||
                 nameOf(Class).ends_with("stream") ||
                 nameOf(Class).ends_with("_engine")));
      });
}

/// Whether any pointer in \p Parameter of a function object is explained by the
/// elements of an operand of \p Call.
static bool getsElements(const ParmVarDecl &Parameter, const CallParts &Call) {
  const QualType Type = Parameter.getType().getNonReferenceType();
  return !holdsPointer(Type) ||
         llvm::any_of(Call.Arguments, [&](const Expr *Operand) {
           const QualType Element = elementOf(Operand->getType());
           return Element != Operand->getType() &&
                  (Element->isArrayType() || holdsPointer(Element));
         });
}

void BlockFlow::stepLibraryCall(const FlowStep &Next, Occurrence Value,
                                Role As) {
  const Expr &Call = Next.user();
  const FunctionDecl &Callee = *Next.Call.Callee;
  const FunctionDecl *In = Value.In;
  const StringRef Name = nameOf(&Callee);
  const RuntimeCall Runtime = runtimeCallOf(&Callee);
  const auto Refuse = [&] {
    block(Call.getExprLoc(),
          quotedName(Callee) + " may keep, move or release the memory");
  };
  if (As == Role::Holder) {
    if (isNamed(&Callee, "std::swap"))
      for (const Expr *Other : Next.Call.Arguments)
        addHolder(declarationNamedBy(*Other), Other->getExprLoc());
    else if (Runtime != RuntimeCall::Allocate)
      Refuse();
    return;
  }
  if (isNamed(&Callee, "free") ||
      (Runtime == RuntimeCall::Free && Name != "cudaFreeArray"))
    return addRelease({&Call, In});
  if (As == Role::Vector) {
    VectorCalls.insert({&Call, In});
    for (const Expr *Other : llvm::concat<const Expr *const>(
             Next.Call.Arguments, ArrayRef(Next.Call.Object)))
      if (Other && isVector(Other->getType()))
        addVectorSource(*Other);
    if (isListed(Name, "size empty capacity"))
      return;
  }
  // A template may make anything of a reference, and so may a `std::function`.
  const QualType Passed = Value.Site->getType();
  const bool IsPointer =
      Passed->isPointerType() || isIterator(Passed) ||
      Callee.getOverloadedOperator() == OO_Call ||
      (Callee.getPrimaryTemplate() && !Passed->isScalarType());
  const bool Keeps =
      As == Role::Block && IsPointer && isa<CXXMethodDecl>(Callee) &&
      Next.Index >= 0 && Callee.getOverloadedOperator() != OO_LessLess &&
      !isListed(Name, "read write") &&
      !(isa<CXXConstructExpr>(Call) && isIterator(Call.getType()));
  const bool IsStandard = isInHostStandardLibrary(Callee);
  const bool GetsFunction =
      Name != "qsort" && Callee.getOverloadedOperator() != OO_LessLess &&
      llvm::any_of(Next.Call.Arguments, [](const Expr *E) {
        return E->getType()->isFunctionType() ||
               E->getType()->isFunctionPointerType();
      });
  if (Keeps || GetsFunction ||
      Callee.getDeclName().isAnyOperatorNewOrDelete() ||
      isListed(Name, "realloc* strto* async make_* ref cref bind swap "
                     "cudaHostRegister cudaLaunch* cudaGraph* cudaCreate* "
                     "cudaIpc* cudaFree*") ||
      (As == Role::Vector && !IsStandard))
    return Refuse();
  Accesses.insert({&Call, In});
  for (const Expr *Argument : Next.Call.Arguments)
    if (const CXXRecordDecl *Class = classOf(Argument->getType());
        Class && isUserCode(*Class))
      for (const FunctionDecl *Function : Code.functions())
        if (Function->getOverloadedOperator() == OO_Call &&
            Function->getDeclContext() == Class)
          for (const ParmVarDecl *Parameter : Function->parameters()) {
            // `std::invoke` hands over the pointer, and not its elements.
            if (IsStandard && !getsElements(*Parameter, Next.Call))
              Refuse();
            addElementName(*Parameter, Value.Site->getType());
          }
  // With ordinary memory these finish before they return, or do not work.
  const bool IsParallel = isListed(outermostNamespace(Callee), "cub thrust");
  if ((IsParallel && !isNamed(classOf(Passed), "thrust::complex")) ||
      (Name.starts_with("cu") && Runtime != RuntimeCall::Harmless))
    Transfers.insert({&Call, In});
  const bool IsKnown =
      IsStandard
          ? onlyCopies(Next.Call, Passed)
          : IsParallel || Callee.isDefaulted() || prints(Callee) ||
                Runtime != RuntimeCall::None || isMathFunction(Callee) ||
                isDeclared(Callee, Specifier::Device) ||
                isListed(Name,
                         "cudaMemcpy* cudaMemset* mem* str* fprintf snprintf "
                         "sprintf fscanf sscanf scanf fread fwrite fgets fputs "
                         "read write qsort");
  if (!IsKnown)
    Unseen.insert(&Callee);

  const CXXRecordDecl *Result = classOf(Call.getType());
  // A vector that lies in the block has its elements elsewhere.
  if (As == Role::Block && Next.Index < 0 && !isVector(Call.getType()) &&
      isa<CXXMethodDecl>(Callee) &&
      isHostContainer(cast<CXXMethodDecl>(Callee).getParent()))
    return;
  if (isVector(Call.getType()) && As == Role::Vector)
    add({&Call, In}, Role::Vector);
  else if (isListed(nameOf(Result), "basic_ostream basic_istream") ||
           (Callee.isDefaulted() && !Call.isGLValue() &&
            !isIterator(Call.getType())))
    return;
  else if (Call.isGLValue() || Call.getType()->isPointerType() ||
           isIterator(Call.getType()))
    add({&Call, In}, Role::Block);
  else if (Result && !isUserCode(*Result) && !isHostContainer(Result) &&
           holdsPointer(Call.getType()))
    Refuse();
}

} // namespace clang::cutidy
