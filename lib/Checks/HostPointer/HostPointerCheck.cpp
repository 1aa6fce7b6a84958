//===- HostPointerCheck.cpp - cuda-host-pointer ---------------------------===//

#include "../Shared/ManagedVectors.h"
#include "Fixes.h"
#include "HostPointerCheck.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/BlockFlow.h"
#include "cutidy/Analysis/Flow/PointerSources.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Trace/Misuses.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy::host_pointer {

using trace::Home;
using trace::Misuse;

HostPointerCheck::HostPointerCheck(const CheckSetup &Setup)
    : CudaCheck(Setup),
      PageableMemoryAccess(Options.get("PageableMemoryAccess", false)) {}

void HostPointerCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) {
  Options.store(Opts, "PageableMemoryAccess", PageableMemoryAccess);
}

static std::string describe(const trace::Origin &From) {
  const std::string Name =
      From.Declaration ? quotedName(*From.Declaration) : "";
  const FunctionDecl *Allocator =
      From.Site.Site ? calleeOf(*From.Site.Site) : nullptr;
  if (Allocator)
    return "memory from " + quotedName(*Allocator);
  switch (From.Where) {
  case Home::Stack:
    return (Name.empty() ? "an object" : Name) + " on the host's stack";
  case Home::Global:
    return "host variable " + Name;
  case Home::Literal:
    return "a string literal of the host's";
  case Home::New:
    return "memory from 'new'";
  default:
    return "the elements of " + (Name.empty() ? "a container" : Name);
  }
}

static std::optional<Fix> copyFor(const Misuse &M, Analyses &Unit) {
  if (M.What != Misuse::DeviceAccess || M.Writes)
    return std::nullopt;
  std::optional<Fix> Found = passByValue(M, Unit);
  return Found ? Found : captureMembers(M, Unit);
}

static Fix mend(const Misuse &M, Analyses &Unit) {
  const ASTContext &Context = Unit.getASTContext();
  const trace::Origin &From = M.Of;
  if (M.What == Misuse::DeviceAccess && From.CopiedAt.isValid())
    return Fix::refused(
        Context, From.CopiedAt,
        "this memory has a copy on the device; give the kernel that");
  // Once another kernel shares the memory, a copy may be taken too early.
  if (std::optional<Fix> Copy = copyFor(M, Unit);
      Copy && llvm::all_of(Unit.get<Misuses>().all(), [&](const Misuse &Other) {
        return Other.Of.Loc != From.Loc || Other.Loc == M.Loc ||
               copyFor(Other, Unit);
      }))
    return *Copy;
  if (From.Site.Site && From.Site.In &&
      llvm::is_contained(
          {Home::Malloc, Home::New, Home::Device, Home::Managed, Home::Pinned},
          From.Where))
    return reallocate(From.Site, M.What == Misuse::Release, Unit);
  const auto *Variable = dyn_cast_if_present<VarDecl>(From.Declaration);
  if (M.What == Misuse::DeviceAccess && From.Where == Home::Container &&
      From.Declaration)
    return manageVector(*From.Declaration, Unit);
  if (M.What == Misuse::DeviceAccess && From.Where == Home::Stack && Variable)
    return manageLocal(*Variable, Unit);
  return Fix::refused(
      Context, From.Loc.isValid() ? From.Loc : M.Loc,
      M.What == Misuse::Release      ? "leave this memory to its owner"
      : M.What == Misuse::HostAccess ? "copy it to the host first"
      : From.Where == Home::Global
          ? "declare it '__managed__', and wait for the device before the host "
            "uses it"
          : "copy it to memory from 'cudaMalloc' or 'cudaMallocManaged'");
}

/// Reports \p Group, which are one finding, with the fixes of them all.
static void report(ArrayRef<const Misuse *> Group, SourceLocation Loc,
                   CheckedUnit &Unit) {
  const Misuse &M = *Group.front();
  const std::string Verb = M.Writes ? "writes " : "reads ";
  Finding &Found = Unit.report(
      Loc,
      M.What == Misuse::Release
          ? "'" + M.ReleasedBy.str() + "' cannot release " + describe(M.Of)
      : M.What == Misuse::HostAccess
          ? "the host " + Verb + describe(M.Of) + ", which is on the device"
          : "kernel " + quotedName(*M.Kernel) + " " + Verb + describe(M.Of) +
                ", which the device cannot reach");
  std::optional<Fix> All;
  for (const Misuse *Each : Group) {
    const Fix Part = mend(*Each, Unit);
    if (Each->Of.Loc.isValid())
      Found.note(Each->Of.Loc, Each == &M
                                   ? "it comes from here"
                                   : "it also uses " + describe(Each->Of));
    if (Each->What == Misuse::DeviceAccess)
      Found.note(Each->Loc, Each->Writes ? "the device writes it here"
                                         : "the device reads it here");
    if (All && All->isRefused() && Part.isRefused() &&
        Part.refusal()->Loc != All->refusal()->Loc)
      Found.note(Part.refusal()->Loc,
                 "also to mend: " + Part.refusal()->Reason);
    if (All)
      All->append(Part);
    else
      All = Part;
  }
  if (Group.size() > 1)
    All->setTitle("give the kernel memory that it can reach");
  for (const FunctionDecl *Root : Unit.get<SpentBudgets>().Traces)
    All->assume(
        "the part of " + quotedName(*Root) +
        " that was too large to follow has no other fault with this memory");
  Found.offer(std::move(*All));
}

static SourceLocation placeOf(const Misuse &M) {
  return M.What == Misuse::DeviceAccess ? M.Launch.Site->getBeginLoc() : M.Loc;
}

/// The glvalue that \p S reads or writes, or null.
static const Expr *accessedBy(const Stmt &S) {
  const auto *Cast = dyn_cast<CastExpr>(&S);
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  const bool IsAccess = (Cast && Cast->getCastKind() == CK_LValueToRValue) ||
                        (Binary && Binary->isAssignmentOp()) ||
                        (Unary && Unary->isIncrementDecrementOp());
  if (intrinsicOf(calleeOf(S)) == Intrinsic::Atomic &&
      !partsOf(S).Arguments.empty())
    return partsOf(S).Arguments.front();
  return IsAccess ? cast<Expr>(*S.child_begin()) : nullptr;
}

/// A trace ends with its file. These findings stand if the whole program gives
/// a pointer nothing but ordinary memory.
static void reportSharedPointers(CheckedUnit &Unit) {
  llvm::DenseSet<Symbol> Reported;
  for (const FunctionDecl *Function : Unit.get<DeviceCode>().functions()) {
    // A function of both sides may have a branch for the host's pointer.
    if (!runsOnlyOnDevice(*Function) || !isUserCode(*Function))
      continue;
    llvm::SmallDenseSet<const Decl *> Asked;
    forEachStmt(*Function, [&](const Stmt &S) {
      const Expr *Place = accessedBy(S);
      const Expr *Name = Place ? Place->IgnoreParenImpCasts() : nullptr;
      // The pointer or the reference through which it goes.
      const DeclaratorDecl *Holder = nullptr;
      for (bool IsFollowed = Place && Place->isPRValue(); Name && !Holder;) {
        const DeclaratorDecl *D = declarationNamedBy(*Name);
        if (D && (D->getType()->isReferenceType() ||
                  (IsFollowed && D->getType()->isPointerType())))
          Holder = D;
        else if (isa<MemberExpr, ArraySubscriptExpr, UnaryOperator>(Name))
          Name = cast<Expr>(*Name->child_begin())->IgnoreParenImpCasts();
        else
          return;
        IsFollowed = true;
      }
      if (!Holder || !Asked.insert(Holder).second)
        return;
      const auto From = Unit.get<PointerSources>().originsOf({Place, Function});
      if (From.IsOpen || From.Shared.empty() ||
          !Reported.insert(From.Shared.front().first).second)
        return;
      Unit.report(Name->getExprLoc(),
                  "the device follows " + quotedName(*Holder) +
                      " to memory of the host, which it cannot reach")
          .stand({Standing::IfOnHost,
                  {From.Shared.keys().begin(), From.Shared.keys().end()},
                  llvm::join(From.Shared.values(), " ")})
          .offer(Fix::refused(
              Unit.getASTContext(), Name->getExprLoc(),
              "it is set in another function; allocate the memory with "
              "'cudaMallocManaged', release it with 'cudaFree', and wait for "
              "the device before the host uses it"));
    });
  }
}

void HostPointerCheck::checkUnit(CheckedUnit &Unit) {
  const bool ReadsPageable =
      PageableMemoryAccess || Unit.get<UserCode>().namesAny(PageableQueries);
  const ArrayRef<Misuse> All = Unit.get<Misuses>().all();
  // Once memory is managed, its releases are mended too.
  llvm::DenseSet<SourceLocation> Accessed;
  for (const Misuse &M : All)
    if (M.What == Misuse::HostAccess)
      Accessed.insert(M.Of.Loc);

  llvm::MapVector<SourceLocation, SmallVector<const Misuse *, 2>> ByPlace;
  llvm::DenseSet<std::tuple<SourceLocation, SourceLocation, const Decl *>> Seen;
  for (const Misuse &M : All) {
    const bool IsOnDevice = M.What == Misuse::DeviceAccess;
    if (M.Of.Where == Home::VirtualTable || (IsOnDevice && ReadsPageable) ||
        (M.What == Misuse::Release && Accessed.contains(M.Of.Loc)))
      continue;
    // A lambda that keeps `this` is a cause of its own, whatever launches it.
    const SourceLocation Loc = IsOnDevice && captureMembers(M, Unit)
                                   ? M.In->getLocation()
                                   : placeOf(M);
    if (Seen.insert({M.What == Misuse::HostAccess ? SourceLocation() : Loc,
                     M.Of.Loc, IsOnDevice ? M.Kernel : nullptr})
            .second)
      ByPlace[Loc].push_back(&M);
  }
  for (const auto &[Loc, Group] : ByPlace)
    report(Group, Loc, Unit);
  if (ByPlace.empty() && !ReadsPageable && Unit.get<OtherParses>().AreJoined)
    reportSharedPointers(Unit);
}

} // namespace clang::cutidy::host_pointer
