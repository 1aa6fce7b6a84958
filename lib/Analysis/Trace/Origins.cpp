//===- Origins.cpp - Which side may use which memory ----------------------===//

#include "Interpreter.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy::trace {

Region Interpreter::allocate(Storage Kind, int64_t Size, Home Where,
                             const Expr &Site) {
  const Region Block = allocate(Kind, Size);
  if (!onDevice())
    History.originOf(Block.Object) = {
        Where, Site.getExprLoc(), {&Site, Current->Function}};
  return Block;
}

Value Interpreter::evaluateNew(const CXXNewExpr &New) {
  const FunctionDecl *Allocator = New.getOperatorNew();
  Region Place;
  if (Allocator && Allocator->isReservedGlobalPlacementOperator()) {
    Place = evaluate(New.getPlacementArg(0)).pointee();
  } else if (Allocator && isUserCode(*Allocator) && Allocator->hasBody() &&
             !New.getNumPlacementArgs()) {
    Place = invoke({New, Allocator, {}, {}, {Value()}}).pointee();
  } else {
    Place =
        allocate(Storage::Shared, Region::Unbounded,
                 allocatesOnHost(Allocator) ? Home::New : Home::Unknown, New);
  }
  if (const Expr *Init = New.getInitializer())
    initialize(Place, Init->getType(), Init);
  return Value::pointer(Place);
}

void Interpreter::touch(const Region &Where, bool Writes, SourceLocation Loc) {
  const Origin &From = History.originOf(Where.Object);
  // An inferred object may be made only now, when the kernel asks for it.
  const bool IsHanded = From.IsInferred || Handed.contains(Where.Object);
  // The initialiser of a global logs no operations, so its side is not known.
  if (!History.keepsOrigins() || Doing != Mode::Tracing || Transfer != None ||
      (onDevice() ? !isOrdinary(From.Where) || !IsHanded
                  : From.Where != Home::Device))
    return;
  const auto [Known, IsNew] =
      Misused.try_emplace({Where.Object, Launch}, Out.Misuses.size());
  // A copy would not do for a kernel that also writes.
  if (Misuse *First = IsNew ? nullptr : &Out.Misuses[Known->second];
      First && Writes && !First->Writes && onDevice()) {
    First->Writes = true;
    First->Loc = Loc;
    First->In = Current->Function;
  }
  if (IsNew)
    Out.Misuses.push_back(
        {onDevice() ? Misuse::DeviceAccess : Misuse::HostAccess, From, Loc,
         Current->Function, Writes, LaunchedAt,
         onDevice() ? Out.Operations[Launch].Callee : nullptr, "",
         Where.Object});
}

void Interpreter::release(const Value &Pointer, StringRef By,
                          const Expr &Site) {
  const Origin &From = History.originOf(Pointer.pointee().Object);
  const bool IsWrong = From.Where == Home::Pinned ? !By.contains("FreeHost")
                       : From.Where == Home::Managed && By == "cudaFreeAsync"
                           ? true
                       : isOrdinary(From.Where)
                           ? By.starts_with("cu") && !From.IsInferred
                           : !By.starts_with("cu") || By.contains("FreeHost");
  if (IsWrong && From.Where != Home::Unknown && !onDevice())
    Out.Misuses.push_back({.What = Misuse::Release,
                           .Of = From,
                           .Loc = Site.getExprLoc(),
                           .In = Current->Function,
                           .ReleasedBy = By,
                           .Object = Pointer.Target.Object});
}

/// Notes that the device may have been given access to what \p V leads to.
void Interpreter::mayMap(const Value &V, bool OnlyItsTargets) {
  if (!History.keepsOrigins())
    return;
  llvm::DenseSet<ObjectId> Targets;
  History.collectTargets(OnlyItsTargets ? Value::contents(V.Target, now()) : V,
                         Targets);
  for (const ObjectId Id : Targets)
    if (Origin &From = History.originOf(Id); From.Where != Home::VirtualTable)
      From.MayBeMapped = true;
}

bool Interpreter::reachesHostMemory(const Call &Start) {
  Handed.clear();
  for (const Value &Argument : Start.Arguments)
    History.collectTargets(Argument, Handed);
  for (const auto &[D, Where] : Globals)
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && !livesOnHost(*Variable))
      History.collectTargets(Value::contents(Where, now()), Handed);
  return llvm::any_of(Handed, [&](ObjectId Id) {
    return isOrdinary(History.originOf(Id).Where);
  });
}

/// The elements of the container that \p C is called on, which \p Held points
/// to if they have been followed. Its allocator tells where they are.
Value Interpreter::elementsOf(const Call &C, const Value &Held) {
  if (!History.keepsOrigins() || onDevice() ||
      History.originOf(Held.pointee().Object).Where != Home::Unknown)
    return Held;
  const ArrayRef<TemplateArgument> Arguments =
      cast<ClassTemplateSpecializationDecl>(C.Callee->getDeclContext())
          ->getTemplateArgs()
          .asArray();
  const CXXRecordDecl *Allocator =
      Arguments.back().getKind() == TemplateArgument::Type
          ? classOf(Arguments.back().getAsType())
          : nullptr;
  const Home Where =
      isNamed(Allocator, "std::allocator") && !replacesNew(Context)
          ? Home::Container
      : isNamed(Allocator, "thrust::device_allocator") ? Home::Device
                                                       : Home::Unknown;
  if (Where == Home::Unknown)
    return Held;
  const bool IsNew = isa<CXXConstructorDecl>(C.Callee);
  const Region Elements =
      IsNew ? Held.pointee() : allocate(Storage::External, Region::Unbounded);
  const Expr *Object = partsOf(C.Site).Object;
  const auto *Member = dyn_cast_if_present<MemberExpr>(
      Object ? Object->IgnoreParenImpCasts() : nullptr);
  const DeclaratorDecl *Owner =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : static_cast<const DeclaratorDecl *>(variableOf(Object));
  if (const auto *Maker =
          dyn_cast_if_present<CXXConstructorDecl>(Current->Function))
    for (const CXXCtorInitializer *Part : Maker->inits())
      if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Part->getInit());
          (Default ? Default->getExpr() : Part->getInit())->IgnoreImplicit() ==
          &C.Site)
        Owner = Part->getMember();
  const Origin Self = History.originOf(C.This.pointee().Object);
  History.originOf(Elements.Object) = {
      .Where = Where,
      .Loc = Owner ? Owner->getLocation() : C.loc(),
      .Declaration = Owner ? Owner : Self.Declaration,
      .IsInferred = !IsNew};
  if (!IsNew)
    History.store(C.This.pointee().sized(sizeOf(Context.VoidPtrTy)),
                  Value::pointer(Elements), tick());
  return Value::pointer(Elements);
}

void Interpreter::setVirtualTable(const Region &Object,
                                  const CXXConstructExpr &Site) {
  if (History.keepsOrigins() &&
      Site.getConstructor()->getParent()->isDynamicClass())
    History.store(
        Object.sized(sizeOf(Context.VoidPtrTy)),
        Value::pointer(allocate(Storage::Shared, 1, Home::VirtualTable, Site)),
        tick());
}

void Interpreter::useVirtualTable(const Value &Object, SourceLocation Loc) {
  if (!History.keepsOrigins())
    return;
  const Region Slot = Object.pointee().sized(sizeOf(Context.VoidPtrTy));
  touch(Slot, /*Writes=*/false, Loc);
  if (const Region Table = History.load(Slot, now()).pointee();
      History.originOf(Table.Object).Where == Home::VirtualTable)
    touch(Table, /*Writes=*/false, Loc);
}

/// Whether \p D is a local vector that nothing gives any elements.
static bool staysEmpty(const Decl *D, const UserCode &Code) {
  const auto *Vector = dyn_cast_if_present<VarDecl>(D);
  const auto *Init = dyn_cast_if_present<CXXConstructExpr>(
      Vector ? Vector->getInit() : nullptr);
  return Init && !Init->getNumArgs() && Vector->isLocalVarDecl() &&
         llvm::all_of(Code.referencesTo(*Vector), [&](Occurrence Name) {
           const auto *Member = dyn_cast_if_present<MemberExpr>(
               consumerOf(*Name.Site, Code.parents(*Name.In)));
           return Member &&
                  isListed(nameOf(Member->getMemberDecl()), "data size empty");
         });
}

/// Only now is it known what the program maps for the device.
void Interpreter::settleMisuses() {
  const UserCode &Code = Unit.get<UserCode>();
  bool Maps = false;
  for (const Decl *D : Code.referenced())
    if (const auto *Function = dyn_cast<FunctionDecl>(D);
        runtimeCallOf(Function) == RuntimeCall::Register)
      for (const Occurrence Name : Code.referencesTo(*Function)) {
        Maps = true;
        MapsUnknownMemory |= !Entered.contains(Name.In);
      }
  for (Misuse &M : Out.Misuses)
    M.Of = History.originOf(M.Object);
  // nvcc lets a file replace `operator new` only for the host's pass.
  OtherBuilds &Builds = Unit.get<OtherBuilds>();
  const bool MayReplaceNew = !Builds.mentionsOf("operator").empty() &&
                             !Builds.mentionsOf("new").empty();
  // The answer, which is not followed, may choose the side or the release.
  const bool Asks = Code.namesAny(PointerQueries);
  std::erase_if(Out.Misuses, [&](const Misuse &M) {
    if ((Asks && M.Of.MayBeMapped) ||
        (M.Of.Where == Home::Container && staysEmpty(M.Of.Declaration, Code)) ||
        (MayReplaceNew &&
         llvm::is_contained({Home::New, Home::Container}, M.Of.Where)))
      return true;
    return M.What == Misuse::DeviceAccess && M.Of.Where != Home::VirtualTable &&
           (M.Of.MayBeMapped || MapsUnknownMemory || (Maps && M.Of.IsInferred));
  });
}

} // namespace clang::cutidy::trace
