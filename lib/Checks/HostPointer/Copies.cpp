//===- Copies.cpp - Giving a kernel a copy of what it only reads ----------===//

#include "../Shared/KnownControl.h"
#include "Fixes.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/AddressEscape.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Trace/Misuses.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Edit/Snippet.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy::host_pointer {

static bool isSmallValue(QualType Type, const ASTContext &Context) {
  constexpr CharUnits::QuantityType MaxBytes = 1024;
  const CXXRecordDecl *Class = classOf(Type);
  return !Type->isArrayType() && !Type->isIncompleteType() &&
         !Type.isVolatileQualified() && Type.isTriviallyCopyableType(Context) &&
         Type.isTriviallyCopyConstructibleType(Context) &&
         !(Class &&
           (Class->hasMutableFields() || Class->hasVolatileMember())) &&
         Context.getTypeSizeInChars(Type).getQuantity() <= MaxBytes;
}

/// Whether \p Argument is surely in the host's own memory, where no kernel can
/// be at work on it. Adds the \p Objects that it may be.
static bool isHostObject(const Expr &Argument, Fix &F,
                         SmallVectorImpl<const VarDecl *> &Objects,
                         Analyses &Unit) {
  // A copy of a base would lack what a cast to the derived class finds.
  if (anyStmt(&Argument, [](const Stmt &S) {
        const auto *Cast = dyn_cast<CastExpr>(&S);
        return Cast && Cast->getCastKind() == CK_DerivedToBase;
      }))
    return false;
  const Expr *E = Argument.IgnoreParenImpCasts();
  for (const MemberExpr *Member;
       (Member = dyn_cast<MemberExpr>(E)) && !Member->isArrow() &&
       !Member->getMemberDecl()->getType()->isReferenceType();)
    E = Member->getBase()->IgnoreParenImpCasts();
  const VarDecl *Variable = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr;
  if (!Variable)
    return E->isPRValue();
  if (llvm::is_contained(Objects, Variable))
    return true;
  Objects.push_back(Variable);
  if (!Variable->getType()->isReferenceType())
    return livesOnHost(*Variable);
  const auto *Parameter = dyn_cast<ParmVarDecl>(Variable);
  if (!Parameter)
    return false;
  const auto &Function = *cast<FunctionDecl>(Parameter->getDeclContext());
  needAllUses(F, Function, Unit);
  return Unit.get<CallGraph>().hasOnlyCallsInView(Function) &&
         llvm::all_of(
             Unit.get<UserCode>().referencesTo(Function), [&](Occurrence Name) {
               const Expr *Call = Unit.get<CallGraph>().callAt(Name);
               return Call &&
                      isHostObject(
                          *partsOf(*Call)
                               .Arguments[Parameter->getFunctionScopeIndex()],
                          F, Objects, Unit);
             });
}

std::optional<Fix> passByValue(const trace::Misuse &M, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const FunctionDecl &Kernel = definitionOf(*M.Kernel);
  if (hasExplicitInstance(Kernel))
    return std::nullopt;
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    const QualType Type = Parameter->getType().getNonReferenceType();
    if (!Parameter->getType()->isLValueReferenceType() ||
        !isSmallValue(Type, Unit.getASTContext()) ||
        !llvm::all_of(Code.referencesTo(*Parameter),
                      [&](Occurrence Name) { return onlyReads(Name, Code); }))
      continue;
    Fix F(Unit.getASTContext(), "pass " + quotedName(*Parameter) + " by value",
          {Precondition::Uses});
    const unsigned Index = Parameter->getFunctionScopeIndex();
    SmallVector<const VarDecl *> Objects;
    AddressEscape Address(Unit, Type);
    Address.follow(*Parameter);
    const auto IsCopyable = [&](Occurrence Name) {
      const Expr *Call = Unit.get<CallGraph>().callAt(Name);
      return isa_and_present<CUDAKernelCallExpr>(Call) &&
             !runsOnlyOnDevice(*Name.In) &&
             llvm::all_of(partsOf(*Call).Arguments,
                          [&](const Expr *Other) {
                            return Other == partsOf(*Call).Arguments[Index] ||
                                   !hasEffects(*Other);
                          }) &&
             isHostObject(*partsOf(*Call).Arguments[Index], F, Objects, Unit);
    };
    // Another launch may pass an object that a kernel is still writing.
    const auto IsWritten = [&](const trace::Misuse &Other) {
      return Other.Writes && llvm::is_contained(Objects, Other.Of.Declaration);
    };
    if (Address.escape() ||
        !llvm::all_of(Code.referencesTo(Kernel), IsCopyable) ||
        llvm::any_of(Unit.get<Misuses>().all(), IsWritten) ||
        (M.Of.Declaration ? !llvm::is_contained(Objects, M.Of.Declaration)
                          : !partsOf(*M.Launch.Site)
                                 .Arguments[Index]
                                 ->IgnoreImplicit()
                                 ->isPRValue()))
      continue;
    for (const FunctionDecl *D : patternOf(Kernel).redecls()) {
      const auto Written = D->getParamDecl(Index)
                               ->getTypeSourceInfo()
                               ->getTypeLoc()
                               .getAs<LValueReferenceTypeLoc>();
      if (!Written)
        return std::nullopt;
      const char *Sign =
          F.source().getSourceManager().getCharacterData(Written.getAmpLoc());
      F.replace(Written.getAmpLoc(),
                isWhitespace(Sign[-1]) || isWhitespace(Sign[1]) ? "" : " ");
    }
    needAllUses(F, Kernel, Unit);
    needAllInstances(F, Kernel, Unit);
    needOneThread(F, Unit);
    F.shown(Precondition::Uses);
    if (Code.instantiationsOf(Kernel).size() == 1)
      return F;
  }
  return std::nullopt;
}

/// Whether the function that \p Call calls hands its lambdas to launches alone.
static bool onlyLaunches(const Stmt &Call, Analyses &Unit, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  const auto &Code = Unit.get<UserCode>();
  const FunctionDecl *Callee = calleeOf(Call);
  if (isa<CUDAKernelCallExpr>(Call))
    return true;
  if (!Callee || !Callee->hasBody() || !isUserCode(*Callee) ||
      Depth == MaxDepth)
    return false;
  for (const ParmVarDecl *Parameter : definitionOf(*Callee).parameters())
    if (const CXXRecordDecl *Class = classOf(Parameter->getType());
        Class && Class->isLambda())
      for (const Occurrence Name : Code.referencesTo(*Parameter)) {
        const Stmt *User = Name.Site;
        do
          User = Name.In ? consumerOf(*User, Code.parents(*Name.In)) : nullptr;
        while (User && (isa<CXXConstructExpr>(User) ||
                        isListed(nameOf(calleeOf(*User)), "forward move")));
        if (!User || !onlyLaunches(*User, Unit, Depth + 1))
          return false;
      }
  return true;
}

/// Whether nvcc lets an extended lambda capture a \p Type.
static bool isPublic(QualType Type) {
  if (Type->isPointerOrReferenceType() || Type->isArrayType())
    return isPublic(Type->isArrayType()
                        ? Type->castAsArrayTypeUnsafe()->getElementType()
                        : Type->getPointeeType());
  const TagDecl *Tag = Type->getAsTagDecl();
  if (!Tag)
    return Type->isBuiltinType();
  const auto *Outer = dyn_cast<TagDecl>(Tag->getDeclContext());
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
  return Tag->hasNameForLinkage() && !Tag->getParentFunctionOrMethod() &&
         (!Outer ||
          (Tag->getAccess() == AS_public &&
           isPublic(Tag->getASTContext().getCanonicalTagType(Outer)))) &&
         (!Instance ||
          llvm::all_of(Instance->getTemplateArgs().asArray(),
                       [](const TemplateArgument &Each) {
                         return Each.getKind() == TemplateArgument::Type
                                    ? isPublic(Each.getAsType())
                                    : Each.getKind() ==
                                          TemplateArgument::Integral;
                       }));
}

/// Whether the host may store to more than its locals while it runs \p Call.
static bool mayStore(const Stmt &Call, const FunctionDecl &In, Analyses &Unit) {
  const auto Stores = [](const Stmt &S) {
    const FunctionDecl *Callee = calleeOf(S);
    if (!isa<CallExpr>(S) || isa<CUDAKernelCallExpr>(S))
      return storesBeyondLocals(S);
    // The bodies of the user's own functions are read in their turn.
    return !Callee ||
           !((isUserCode(*Callee) && Callee->hasBody() &&
              !Callee->isDefaulted()) ||
             Callee->isNoReturn() || prints(*Callee) || !hasEffects(Callee) ||
             isListed(nameOf(Callee), "fprintf __cudaPushCallConfiguration") ||
             llvm::is_contained({RuntimeCall::SyncDevice,
                                 RuntimeCall::SyncStream,
                                 RuntimeCall::LastError, RuntimeCall::Harmless},
                                runtimeCallOf(Callee)));
  };
  const auto IsOnHost = [](const FunctionDecl &, const Use &U) {
    return U.What == Use::Kind::Call && isUserCode(*U.function()) &&
           !runsOnlyOnDevice(*U.function());
  };
  SmallVector<const FunctionDecl *> Callees;
  for (const Use &U : findUses(Call, In))
    if (U.function() && IsOnHost(In, U))
      Callees.push_back(&definitionOf(*U.function()));
  return anyStmt(&Call, Stores) ||
         llvm::any_of(
             Unit.get<CallGraph>().callees(Callees, IsOnHost),
             [&](const FunctionDecl *Each) { return anyStmt(*Each, Stores); });
}

std::optional<Fix> captureMembers(const trace::Misuse &M, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const FunctionDecl *Outer =
      isLambdaCallOperator(M.In) ? enclosingFunction(*M.In) : nullptr;
  const LambdaExpr *Lambda = nullptr;
  if (Outer && runsOnlyOnDevice(*M.In))
    forEach<LambdaExpr>(*Outer, [&](const LambdaExpr &Each) {
      Lambda = Each.getLambdaClass() == M.In->getDeclContext() ? &Each : Lambda;
    });
  if (!Lambda || Lambda->getCaptureDefault() != LCD_ByCopy ||
      containsNode<LambdaExpr>(*M.In) ||
      // Both sides have to capture the same.
      Unit.get<OtherBuilds>().mayDiffer(*M.In) ||
      mayDifferBySide(Unit.getASTContext()
                          .getSourceManager()
                          .getExpansionRange(Lambda->getSourceRange())
                          .getAsRange(),
                      Unit) ||
      // nvcc lets nothing be captured first in there.
      anyStmt(patternOf(*M.In),
              [](const Stmt &S) {
                return isa<IfStmt>(S) && cast<IfStmt>(S).isConstexpr();
              }) ||
      llvm::none_of(Lambda->implicit_captures(),
                    std::mem_fn(&LambdaCapture::capturesThis)))
    return std::nullopt;
  // The members must have no time to change between the copy and the launch.
  const ParentMap &Around = Code.parents(*Outer);
  const Stmt *Call = consumerOf(*Lambda, Around);
  if (!isa_and_present<CallExpr>(Call) || !isStatement(*Call, Around))
    return std::nullopt;

  if (!onlyLaunches(*Call, Unit) || mayStore(*Call, *Outer, Unit))
    return std::nullopt;

  Fix F(Unit.getASTContext(), "capture copies of the members",
        {Precondition::Uses});
  FreshNames Names(*Outer, Unit);
  // The copies of another lambda may be in the same scope.
  forEach<LambdaExpr>(*Outer, [&](const LambdaExpr &Other) {
    if (Other.getBeginLoc() < Lambda->getBeginLoc() &&
        llvm::any_of(Other.captures(),
                     std::mem_fn(&LambdaCapture::capturesThis)))
      F.refuse(Other.getBeginLoc(),
               "this has a finding of its own; mend it first");
  });
  llvm::MapVector<const FieldDecl *, std::string> Copies;
  bool IsCopyable = true;
  forEach<CXXThisExpr>(*M.In, [&](const CXXThisExpr &This) {
    const auto *Member =
        dyn_cast_if_present<MemberExpr>(consumerOf(This, Code.parents(*M.In)));
    const auto *Field =
        Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
    if (!Field || Member->hasQualifier() || !isPublic(Field->getType()) ||
        !isSmallValue(Field->getType(), Unit.getASTContext()) ||
        !llvm::all_of(Code.referencesTo(*Field), [&](Occurrence Name) {
          // In a managed object, a kernel may write it through its address.
          return !Name.In || onlyReads(Name, Code) ||
                 (!Unit.get<DeviceCode>().contains(*Name.In) &&
                  (Field->getType()->isPointerType() ||
                   mutationAt(Name, Code) == Mutation::Writes));
        })) {
      IsCopyable = false;
      return;
    }
    AddressEscape Address(Unit, Field->getType());
    Address.follow(Occurrence{Member, M.In});
    // `(&x)[i]` would leave the copy.
    const auto *Taker = dyn_cast_if_present<UnaryOperator>(
        consumerOf(*Member, Code.parents(*M.In)));
    IsCopyable &=
        !Address.escape() && !(Taker && Taker->getOpcode() == UO_AddrOf);
    StringRef Bare = Field->getName().trim('_');
    Bare.consume_front("m_");
    std::string &Name = Copies[Field];
    if (Name.empty())
      Name = Names.take(
          {Bare != Field->getName() && isValidAsciiIdentifier(Bare) &&
                   !Unit.getASTContext().Idents.get(Bare).isKeyword(
                       M.In->getLangOpts())
               ? Bare.str()
               : Field->getName().str() + "_copy"});
    F.replace(Member->getSourceRange(), Name);
  });
  Snippet Declarations;
  for (const auto &[Field, Name] : Copies)
    Declarations.line("const auto " + Name + " = this->" + Field->getName() +
                      ";");
  insertBeforeStatement(F, *Call, Around, Declarations);
  needOneThread(F, Unit);
  F.shown(Precondition::Uses);
  return IsCopyable ? std::optional(F) : std::nullopt;
}

} // namespace clang::cutidy::host_pointer
