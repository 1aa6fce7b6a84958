//===- Allocations.cpp - Making memory managed where it is allocated ------===//

#include "../Shared/ManagedHelpers.h"
#include "../Shared/ManagedVectors.h"
#include "Fixes.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ParentMap.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy::host_pointer {

static void rename(Fix &F, const Expr &Call, const Twine &Name) {
  F.replace(F.whereWritten(cast<CallExpr>(Call).getCallee()->getSourceRange()),
            Name);
}

/// Replaces the text from \p First up to the start of \p Operand.
static void replaceBefore(Fix &F, SourceLocation First, const Expr &Operand,
                          const Twine &Text) {
  F.replace(CharSourceRange::getCharRange(
                F.whereWritten(First).getBegin(),
                F.whereWritten(Operand.getSourceRange()).getBegin()),
            Text);
}

static void manageNew(Fix &F, const CXXNewExpr &New, Analyses &Unit) {
  const QualType Type = New.getAllocatedType();
  const TypeLoc Written = New.getAllocatedTypeSourceInfo()->getTypeLoc();
  const auto *List = dyn_cast_if_present<InitListExpr>(New.getInitializer());
  if (New.getNumPlacementArgs() || New.isGlobalNew() || Type.hasQualifiers() ||
      !canBeManaged(Type, Unit.getASTContext()) ||
      !New.getOperatorNew()->isReplaceableGlobalAllocationFunction() ||
      New.getBeginLoc().isMacroID() ||
      Written.getType()->getContainedDeducedType() || Type->isArrayType() ||
      (classOf(Type) && classOf(Type)->isPolymorphic()) ||
      (New.isArray() &&
       (Type.isDestructedType() || (List && List->getNumInits()))))
    return F.refuse(New.getBeginLoc(),
                    "construct this in memory from 'cudaMallocManaged'");
  const std::string Name = F.text(Written.getSourceRange());
  if (!New.isArray()) {
    F.include(New.getBeginLoc(), "new", Unit);
    return F.insertAfter(New.getBeginLoc(),
                         " (" +
                             provideManaged(F, ManagedHelper::Allocator,
                                            New.getBeginLoc(), Unit) +
                             "<" + Name + ">().allocate(1))");
  }
  F.replace(F.source().rangeOf(New), provideManaged(F, ManagedHelper::NewArray,
                                                    New.getBeginLoc(), Unit) +
                                         "<" + Name + ">(" +
                                         F.text(**New.getArraySize()) + ")");
}

static void manage(Fix &F, const Expr &Allocation, Analyses &Unit) {
  if (const auto *New = dyn_cast<CXXNewExpr>(&Allocation))
    return manageNew(F, *New, Unit);
  const StringRef Name = nameOf(calleeOf(Allocation));
  const SourceLocation User =
      F.whereWritten(Allocation.getExprLoc()).getBegin();
  if (Name == "cudaMalloc")
    rename(F, Allocation, "cudaMallocManaged");
  else if (!Name.starts_with("cuda") && !F.isRefused())
    rename(F, Allocation,
           provideManaged(F,
                          Name == "calloc" ? ManagedHelper::Calloc
                                           : ManagedHelper::Malloc,
                          User, Unit));
  else if (Name != "cudaMallocManaged")
    F.refuse(Allocation.getExprLoc(),
             "the same pointer also gets this kind of memory");
}

static void releaseBy(Fix &F, const Expr &Release, StringRef Function,
                      Analyses &Unit) {
  const auto *Delete = dyn_cast<CXXDeleteExpr>(&Release);
  if (!Delete) {
    if (nameOf(calleeOf(Release)) != Function.ltrim(':'))
      rename(F, Release, Function);
    return;
  }
  const QualType Type = Delete->getDestroyedType();
  const bool IsPlain = !Type.isDestructedType() && !Type.isConstQualified();
  if (!IsPlain && (Delete->isArrayForm() || Function != "cudaFree"))
    return F.refuse(Release.getBeginLoc(),
                    "destroy the elements, and pass the memory to '" +
                        Function + "'");
  const Expr &Operand = *Delete->getArgument();
  const CharSourceRange Text = F.whereWritten(Operand.getSourceRange());
  if (F.isRefused())
    return;
  replaceBefore(F, Release.getBeginLoc(), Operand,
                (IsPlain ? Function.str()
                         : provideManaged(F, ManagedHelper::Delete,
                                          Release.getBeginLoc(), Unit)) +
                    "(");
  F.insertAt(Text.getEnd(), ")");
}

/// The function that releases what \p Allocation gives, or "" for `new`.
static StringRef releaseOf(const Expr &Allocation) {
  const StringRef Name = nameOf(calleeOf(Allocation));
  return Name.contains("Host")      ? "cudaFreeHost"
         : Name.starts_with("cuda") ? "cudaFree"
         : Name.empty()             ? ""
                                    : "free";
}

/// Whether one of \p Uses, or a function that leads to one, may run after \p
/// Site. The callers of its function count too.
static bool mayBeFollowed(Occurrence Site, const BlockFlow::Sites &Uses,
                          const FunctionSet &Users, unsigned Depth,
                          Analyses &Unit) {
  constexpr unsigned MaxDepth = 4;
  const auto &Code = Unit.get<UserCode>();
  if (!Site.In || Depth == MaxDepth ||
      containsNode<LabelStmt, CXXTryStmt>(*Site.In))
    return true;
  const auto HasUse = [&](const Stmt *Root) {
    return anyStmt(Root, [&](const Stmt &S) {
      return &S != Site.Site &&
             (Uses.contains({dyn_cast<Expr>(&S), Site.In}) ||
              (calleeOf(S) && Users.contains(&definitionOf(*calleeOf(S)))));
    });
  };
  const ParentMap &Parents = Code.parents(*Site.In);
  for (const Stmt *S = Site.Site, *Parent; (Parent = Parents.getParent(S));
       S = Parent) {
    if ((isLoop(Parent) ? !runsOnce(*Parent)
                        : Depth && !isa<CompoundStmt>(Parent)) &&
        HasUse(Parent))
      return true;
    const auto *Block = dyn_cast<CompoundStmt>(Parent);
    if (Block && std::any_of(llvm::find(Block->body(), S) + 1,
                             Block->body_end(), HasUse))
      return true;
    if (Block && isa<ReturnStmt>(Block->body_back()) &&
        !exitsOf(Block).Breaks && !exitsOf(Block).Continues)
      break;
  }
  return !isa<CXXDestructorDecl>(Site.In) &&
         llvm::any_of(Code.referencesTo(*Site.In), [&](Occurrence Name) {
           const Expr *Call = Unit.get<CallGraph>().callAt(Name);
           return !Call ||
                  mayBeFollowed({Call, Name.In}, Uses, Users, Depth + 1, Unit);
         });
}

/// The wrong function may have kept the memory, which hid a later use.
static void needLastUse(Fix &F, const BlockFlow &Flow, Analyses &Unit) {
  BlockFlow::Sites Uses = Flow.Accesses;
  Uses.insert_range(Flow.Releases);
  const CallGraph &Calls = Unit.get<CallGraph>();
  const FunctionSet Users =
      Calls.callers(llvm::to_vector(llvm::make_second_range(Uses)));
  // A destructor runs where no call says so, and once for each copy.
  const auto MayRunAgain = [&](const FunctionDecl *User) {
    const auto *Destructor = dyn_cast<CXXDestructorDecl>(User);
    if (!Destructor)
      return enclosingFunction(*User) || !Calls.hasOnlyCallsInView(*User);
    return (Flow.Releases.size() != 1 || Flow.Releases.front().second != User ||
            llvm::any_of(Destructor->getParent()->methods(),
                         [](const CXXMethodDecl *Each) {
                           const auto *Constructor =
                               dyn_cast<CXXConstructorDecl>(Each);
                           return Each->isReferenced() &&
                                  (Constructor
                                       ? Constructor->isCopyConstructor()
                                       : Each->isCopyAssignmentOperator());
                         }));
  };
  if (llvm::any_of(Users, MayRunAgain) ||
      llvm::any_of(Flow.Releases, [&](const auto &Release) {
        return mayBeFollowed({Release.first, Release.second}, Uses, Users, 0,
                             Unit);
      }))
    F.assume("nothing uses or releases the memory after it is released");
  F.shown(Precondition::Order);
}

/// Whether \p Allocation is in a loop that may go on until it succeeds: one
/// that does not just count, and that does not use the memory.
static bool mayRetry(Occurrence Allocation, const BlockFlow &Flow,
                     Analyses &Unit) {
  const ParentMap &Parents = Unit.get<UserCode>().parents(*Allocation.In);
  const auto Uses = [&](const Stmt &S) {
    return isa<CUDAKernelCallExpr>(S) ||
           Flow.Accesses.contains({dyn_cast<Expr>(&S), Allocation.In});
  };
  for (const Stmt *S = Allocation.Site, *Loop; (Loop = Parents.getParent(S));
       S = Loop)
    if (isLoop(Loop) && !runsOnce(*Loop) &&
        (conditionOf(*Loop) == S ||
         ((!counterStepOf(LoopParts(*Loop).Increment) ||
           containsNode<BreakStmt>(Loop)) &&
          !anyStmt(Loop, Uses))))
      return true;
  return false;
}

Fix reallocate(Occurrence Site, bool OnlyReleases, Analyses &Unit) {
  const StringRef Release = OnlyReleases ? releaseOf(*Site.Site) : "cudaFree";
  Fix F(Unit.getASTContext(),
        OnlyReleases ? "release it with '" + Release.str() + "'"
                     : "allocate it as managed memory",
        {Precondition::Uses, Precondition::Order});
  SmallVector<SourceLocation> Macros;
  BlockFlow Flow(Unit);
  Flow.followAllocation(Site);
  if (Flow.Blocked)
    F.refuse(Flow.Blocked->Loc,
             Flow.Blocked->Reason +
                 (OnlyReleases ? ""
                               : "; allocate it with 'cudaMallocManaged', "
                                 "release it with 'cudaFree', and wait for the "
                                 "device before the host uses it"));
  if (F.isRefused())
    return F;
  for (const auto &[Each, In] :
       llvm::concat<const BlockFlow::Sites::value_type>(Flow.Allocations,
                                                        Flow.Releases)) {
    if (runsOnlyOnDevice(*In) ||
        executionSpaceOf(*In) == ExecutionSpace::HostDevice)
      F.refuse(Each->getExprLoc(), "the device may run this too");
    if (const SourceLocation Loc = Each->getExprLoc();
        Loc.isMacroID() && !F.source().fileRange(Loc))
      Macros.push_back(Loc);
  }
  for (const auto &[Allocation, In] : Flow.Allocations) {
    // Managed memory does not run out where the old kind did.
    if (!OnlyReleases && mayRetry({Allocation, In}, Flow, Unit))
      F.assume("this loop does not rely on an allocation that fails");
    if (!OnlyReleases)
      manage(F, *Allocation, Unit);
    else if (releaseOf(*Allocation) != Release || Release.empty())
      F.refuse(Allocation->getExprLoc(),
               "release this with the function that goes with its allocation");
  }
  for (const auto &[Each, In] : Flow.Releases) {
    // Unlike `free`, the runtime's functions return a result.
    if ((Release == "free") != Each->getType()->isVoidType() &&
        !isStatement(*Each, Unit.get<UserCode>().parents(*In)))
      F.refuse(Each->getExprLoc(),
               "call '" + Release + "' here, whose result has another type");
    // A method, or what `cudaMemGetInfo` fills in, is often named `free`.
    const bool MayBeHidden =
        Release == "free" &&
        llvm::any_of(Unit.get<UserCode>().referenced(), [](const Decl *D) {
          return nameOf(D) == "free" && isUserCode(*D);
        });
    releaseBy(F, *Each, MayBeHidden ? "::free" : Release, Unit);
  }
  for (const SourceLocation Loc : Macros)
    needAllExpansions(F, Loc, Unit);
  for (const auto &[Each, In] :
       llvm::concat<const BlockFlow::Sites::value_type>(Flow.Allocations,
                                                        Flow.Releases))
    needAllInstances(F, *In, Unit);
  if (OnlyReleases) {
    showUses(F, Flow, Unit);
    needLastUse(F, Flow, Unit);
  } else {
    showManaged(F, Flow, Unit);
  }
  return F;
}

/// The name stays, as a reference, so that no use changes.
Fix manageLocal(const VarDecl &Object, Analyses &Unit) {
  const ASTContext &Context = Unit.getASTContext();
  Fix F(Context, "keep " + quotedName(Object) + " in managed memory",
        {Precondition::Uses, Precondition::Order});
  const auto &In = *cast<FunctionDecl>(Object.getParentFunctionOrMethod());
  const ParentMap &Parents = Unit.get<UserCode>().parents(In);
  const DeclStmt *Declaration = nullptr;
  forEach<DeclStmt>(In, [&](const DeclStmt &S) {
    Declaration =
        S.isSingleDecl() && S.getSingleDecl() == &Object ? &S : Declaration;
  });
  const SourceText &Source = F.source();
  // The variable's own range lacks the parenthesis of `int n(1)`.
  auto Whole = Declaration ? Source.fileRange(Declaration->getSourceRange())
                           : std::nullopt;
  if (Whole)
    Whole->setEnd(Whole->getEnd().getLocWithOffset(-1));
  const auto Name = Source.fileRange(Object.getLocation());
  const QualType Type = Object.getType();
  const TypeLoc Written = Object.getTypeSourceInfo()->getTypeLoc();
  // `decltype(auto)` would make a reference of it, and a result would be a
  // copy.
  const auto IsExact = [](QualType Declared) {
    return Declared->getContainedAutoType() &&
           Declared->getContainedAutoType()->isDecltypeAuto();
  };
  bool ShowsReference =
      IsExact(In.getDeclaredReturnType()) ||
      (!Type.isTriviallyCopyableType(Context) &&
       ASTContext::hasSameUnqualifiedType(Type, In.getReturnType()));
  forEachVariable(In, [&](const VarDecl &Other) {
    ShowsReference |= Other.getTypeSourceInfo() &&
                      IsExact(Other.getTypeSourceInfo()->getType());
  });
  if (!Declaration || ShowsReference ||
      !isa_and_present<CompoundStmt>(Parents.getParent(Declaration)) ||
      !Whole || !Name || Object.isUsableInConstantExpressions(Context) ||
      !canBeManaged(Type, Context) ||
      Unit.get<UserCode>().instantiationsOf(In).size() > 1 ||
      anyStmt(Object.getInit(),
              [&](const Stmt &S) {
                const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&S);
                return (Temporary && Temporary->getExtendingDecl()) ||
                       (isa<DeclRefExpr>(S) &&
                        variableOf(cast<Expr>(&S)) == &Object);
              }) ||
      Object.hasAttrs() || isa<DecompositionDecl>(Object) ||
      Written.getType()->getContainedDeducedType() ||
      !Source.commentsIn(*Whole).empty() || Type->isVariablyModifiedType() ||
      containsNode<GotoStmt, SwitchStmt>(In) ||
      executionSpaceOf(In) == ExecutionSpace::HostDevice ||
      (classOf(Type) && classOf(Type)->isDynamicClass()) ||
      (!Type.isTriviallyCopyableType(Context) &&
       !Context.getLangOpts().CPlusPlus17))
    return Fix::refused(Context, Object.getLocation(),
                        "construct " + quotedName(Object) +
                            " in memory from 'cudaMallocManaged', and wait for "
                            "the device before the host uses it");

  const SourceLocation TypeEnd =
      Written.getUnqualifiedLoc().getAs<ArrayTypeLoc>()
          ? Lexer::getLocForEndOfToken(Written.getEndLoc(), 0,
                                       Source.getSourceManager(),
                                       Context.getLangOpts())
          : Name->getEnd();
  const auto Between = [&](SourceLocation Begin, SourceLocation End) {
    return Source.text(CharSourceRange::getCharRange(Begin, End)).trim();
  };
  const StringRef Specifiers = Between(Whole->getBegin(), Name->getBegin());
  std::string Bounds = Between(Name->getEnd(), TypeEnd).str();
  if (StringRef(Bounds).starts_with("[]"))
    Bounds.insert(
        1, std::to_string(Context.getAsConstantArrayType(Type)->getZExtSize()));
  std::string Value = Between(TypeEnd, Whole->getEnd()).ltrim("= \t\r\n").str();
  if (Object.getInitStyle() != VarDecl::CInit && classOf(Type) &&
      !(Value.empty() && classOf(Type)->isAggregate()))
    Value = F.text(Written.getUnqualifiedLoc().getSourceRange()) +
            (Value.empty() ? "()" : Value);
  else if (Type->isScalarType() && !Value.empty() && Value.front() != '{')
    Value = "static_cast<" +
            F.text(Written.getUnqualifiedLoc().getSourceRange()) + ">(" +
            Value + ")";

  const std::string Box =
      provideManaged(F, ManagedHelper::Box, Object.getLocation(), Unit) + "<" +
      Specifiers.str() + Bounds + ">";
  const std::string Owner =
      FreshNames(In, Unit).take({Object.getName().str() + "_owner"});
  F.replace(*Whole, "const std::unique_ptr<" + Box + "> " + Owner + "(new " +
                        Box + "{" + Value + "});\n" +
                        Source.indentAt(Whole->getBegin()) + "auto &" +
                        Object.getName() + " = " + Owner + "->value");
  BlockFlow Flow(Unit);
  Flow.followObject(Object);
  showManaged(F, Flow, Unit);
  return F;
}

} // namespace clang::cutidy::host_pointer
