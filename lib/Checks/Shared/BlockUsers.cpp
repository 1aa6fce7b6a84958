//===- BlockUsers.cpp - The code that may get at a block ------------------===//

#include "BlockUsers.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

static bool calls(const Stmt &S, const FunctionSet &Functions) {
  const FunctionDecl *Callee = calleeOf(S);
  return Callee && Functions.contains(&definitionOf(*Callee));
}

BlockUsers::BlockUsers(const BlockFlow &Flow, Analyses &Unit)
    : Flow(Flow), Code(Unit.get<UserCode>()), Calls(Unit.get<CallGraph>()),
      Catches(llvm::any_of(Code.functions(), [](const FunctionDecl *Function) {
        return containsNode<CXXTryStmt>(*Function);
      })) {
  auto Leaves = llvm::to_vector(llvm::make_second_range(Flow.Accesses));
  const auto IsTop = [&](const FunctionDecl &Function) {
    return isKernel(Function) &&
           llvm::none_of(Unit.get<LaunchSites>().of(Function),
                         [&](const LaunchSite *Launch) {
                           return Unit.get<DeviceCode>().contains(*Launch->In);
                         });
  };
  Users = Calls.callers(Leaves, IsTop);
  for (const FunctionDecl *User : Users)
    if (isa<CXXMethodDecl>(User) || !User->getIdentifier() ||
        isListed(nameOf(User), "begin end get swap")) {
      HasHostHooks |= !runsOnlyOnDevice(*User);
      HasDeviceHooks |= executionSpaceOf(*User) != ExecutionSpace::Host;
    }
  for (const FunctionDecl *Function : Code.functions())
    if (anyStmt(*Function, [&](const Stmt &S) { return isOpaque(S); }))
      Leaves.push_back(Function);
  Suspects = Calls.callers(Leaves, IsTop);
  Releasers =
      Calls.callers(llvm::to_vector(llvm::make_second_range(Flow.Releases)));
  Launchers = Calls.callers(llvm::map_to_vector(Unit.get<LaunchSites>().all(),
                                                std::mem_fn(&LaunchSite::In)));
}

bool BlockUsers::isUsedBy(const FunctionDecl &Function) const {
  return contains(Function) ||
         llvm::any_of(
             Calls.callees(
                 &definitionOf(Function),
                 [](const FunctionDecl &, const Use &) { return true; }),
             [&](const FunctionDecl *Each) { return Users.contains(Each); });
}

bool BlockUsers::mayOwn(QualType Type) const {
  llvm::SetVector<const CXXRecordDecl *> Classes;
  const auto Add = [&](QualType Part) {
    const auto *Class = Part->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !Class->isTriviallyCopyable())
      Classes.insert(Class->getDefinition());
  };
  Add(Type);
  for (size_t I = 0; I != Classes.size(); ++I) {
    const CXXRecordDecl *Class = Classes[I];
    if (const CXXDestructorDecl *Destructor = Class->getDestructor();
        Destructor &&
        (Destructor->isVirtual()
             ? llvm::any_of(Users, llvm::IsaPred<CXXDestructorDecl>)
             : Users.contains(&definitionOf(*Destructor))))
      return true;
    for (const FieldDecl *Field : Class->fields()) {
      if (Flow.Carriers.contains(Field))
        return true;
      Add(Field->getType());
    }
    for (const CXXBaseSpecifier &Base : Class->bases())
      Add(Base.getType());
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
      for (const TemplateArgument &Each : Instance->getTemplateArgs().asArray())
        if (Each.getKind() == TemplateArgument::Type)
          Add(Each.getAsType());
  }
  return false;
}

/// Whether the result or an operand of \p Call is, or points to, an object
/// through which a library could get at the user's functions.
static bool involvesClass(const Expr &Call) {
  const auto IsOfClass = [](const Expr *E) {
    const CXXRecordDecl *Class =
        E ? E->getType()->getPointeeOrArrayElementType()->getAsCXXRecordDecl()
          : nullptr;
    return Class && !isNamed(Class, "dim3");
  };
  const CallParts Parts = partsOf(Call);
  return IsOfClass(&Call) || IsOfClass(Parts.Object) ||
         llvm::any_of(Parts.Arguments, IsOfClass);
}

/// Whether \p S itself may run code that no call names, or change the device.
bool BlockUsers::isOpaque(const Stmt &S) const {
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S))
    return mayOwn(Temporary->getType());
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Declaration->decls(), [&](const Decl *D) {
      return isa<VarDecl>(D) && mayOwn(cast<VarDecl>(D)->getType());
    });
  if (!isa<CallExpr, CXXConstructExpr>(S) || isa<CUDAKernelCallExpr>(S))
    return isa<CXXDeleteExpr>(S) ||
           (Catches && isa<CXXThrowExpr, CXXNewExpr, CXXDynamicCastExpr>(S));
  const FunctionDecl *Callee = calleeOf(S);
  if (!Callee)
    return true;
  if (!isUserCode(*Callee) || Callee->isDefaulted()) {
    const auto MayOwn = [&](const Expr *E) {
      return E && (mayOwn(E->getType()) || (Callee->getPrimaryTemplate() &&
                                            mayOwn(elementOf(E->getType()))));
    };
    if (const CallParts Call = partsOf(S);
        MayOwn(Call.Object) || llvm::any_of(Call.Arguments, MayOwn))
      return true;
  }
  if (!isUserCode(*Callee))
    return mayRunUserCode(cast<Expr>(S)) ||
           runtimeCallOf(Callee) == RuntimeCall::SetDevice ||
           (Catches && !outermostNamespace(*Callee).empty()) ||
           (HasHostHooks && !isInNamespace(*Callee, "") &&
            !Callee->isTrivial() && involvesClass(cast<Expr>(S)));
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  return (Method && Method->isVirtual()) ||
         (!Callee->hasBody() && !Callee->isTrivial()) ||
         (isa<CXXConstructExpr>(S) &&
          Method->getParent()->hasNonTrivialDestructor());
}

bool BlockUsers::touches(const Stmt &S, const FunctionDecl &In) const {
  const auto *E = dyn_cast<Expr>(&S);
  return (E && Flow.Accesses.contains({E, &In})) || isOpaque(S) ||
         (!isa<CUDAKernelCallExpr>(S) && calls(S, Suspects));
}

bool BlockUsers::releases(const Stmt &S, const FunctionDecl &In) const {
  return Flow.Releases.contains({dyn_cast<Expr>(&S), &In}) ||
         calls(S, Releasers);
}

bool BlockUsers::launches(const Stmt &S) const {
  return isa<CUDAKernelCallExpr>(S) || calls(S, Launchers);
}

} // namespace clang::cutidy
