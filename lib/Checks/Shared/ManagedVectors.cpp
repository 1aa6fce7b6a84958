//===- ManagedVectors.cpp - Vectors whose elements the device can use -----===//

#include "ManagedHelpers.h"
#include "ManagedVectors.h"
#include "Synchronize.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include <map>

namespace clang::cutidy {

void showManaged(Fix &F, const BlockFlow &Flow, Analyses &Unit) {
  if (!F.isRefused() && !Flow.Blocked)
    synchronize(F, Flow, Unit);
  F.shown(Precondition::Order);
  showUses(F, Flow, Unit);
}

void showUses(Fix &F, const BlockFlow &Flow, Analyses &Unit) {
  F.shown(Precondition::Uses, Flow.Blocked);
  for (const FunctionDecl *Function : Flow.Unseen)
    F.assume(
        quotedName(*Function) +
        " neither keeps nor releases the memory, and launches nothing on it");
  for (const NamedDecl *D : Flow.Carriers) {
    const auto *Accessor = dyn_cast<FunctionDecl>(D);
    if (!Accessor || !Accessor->getReturnType()->isReferenceType()) {
      needAllUses(F, *D, Unit);
      continue;
    }
    // The host has waited by the time that another file calls an accessor, so
    // such a call is no reason to refuse.
    Fix Strict = F;
    needAllUses(Strict, *D, Unit);
    for (Assumption Each :
         Strict.assumptions().drop_front(F.assumptions().size())) {
      if (Each.What == Assumption::NoOtherUser) {
        Each.Subject = 0;
        Each.Text = "no other file releases the memory, or launches on it";
      }
      F.assume(std::move(Each));
    }
  }
}

static bool isForBoth(const FunctionDecl &Method) {
  return isa<CXXMethodDecl>(Method) &&
         (Method.getOverloadedOperator() == OO_Subscript ||
          isListed(nameOf(&Method), VectorMethodsOfBoth));
}

/// Whether `portable_vector` can do \p Call on the host.
static bool isForHost(const Expr &Call) {
  const auto [Callee, Object, Arguments] = partsOf(Call);
  const bool TakesIterators = llvm::any_of(Arguments, [](const Expr *E) {
    return E->getType()->isPointerType() || isIterator(E->getType());
  });
  return isForBoth(*Callee) || !isa<CXXMethodDecl>(Callee)
             ? !Callee->isOverloadedOperator() || isForBoth(*Callee)
             : !TakesIterators &&
                   (isa<CXXConstructorDecl>(Callee) ||
                    Callee->getOverloadedOperator() == OO_Equal ||
                    isListed(nameOf(Callee), VectorMethodsOfHost));
}

/// Whether each call gives the parameter \p D the type of its argument, and no
/// result passes that type on.
static bool isDeduced(const DeclaratorDecl &D, Analyses &Unit) {
  const auto *Function = dyn_cast<FunctionDecl>(D.getDeclContext());
  return isa<ParmVarDecl>(D) && Function->getPrimaryTemplate() &&
         !isHostContainer(classOf(Function->getReturnType())) &&
         llvm::none_of(Unit.get<UserCode>().referencesTo(*Function),
                       [](Occurrence Name) {
                         const auto *Plain = dyn_cast<DeclRefExpr>(Name.Site);
                         return Plain && Plain->hasExplicitTemplateArgs();
                       });
}

static void respell(Fix &F, const DeclaratorDecl &D, QualType Element,
                    bool IsIndexedOnDevice, Analyses &Unit) {
  const TypeLoc Written = coreOf(D.getTypeSourceInfo()->getTypeLoc());
  if (const auto *Function = dyn_cast<FunctionDecl>(D.getDeclContext());
      Function && isa<ParmVarDecl>(D) && hasExplicitInstance(*Function))
    return F.refuse(D.getLocation(),
                    "an explicit instance names this type too");
  if (Written.getAs<AutoTypeLoc>() ||
      (Written.getAs<SubstTemplateTypeParmTypeLoc>() && isDeduced(D, Unit)))
    return;
  const auto Template = Written.getAs<TemplateSpecializationTypeLoc>();
  const bool IsSpelled =
      Template && Template.getNumArgs() == 1 &&
      isHostContainer(
          Template.getTypePtr()->getTemplateName().getAsTemplateDecl());
  if (!IsSpelled && !Written.getAs<TypedefTypeLoc>())
    return F.refuse(Written.getBeginLoc(), "write the type of this vector out");
  const std::string Type =
      IsSpelled ? F.text(Template.getArgLoc(0).getSourceRange())
                : (D.getDeclContext()->isDependentContext() ||
                           isTemplateParameter(Element)
                       ? "typename "
                       : "") +
                      F.text(Written.getSourceRange()) + "::value_type";
  const std::string Name =
      provideManaged(F,
                     IsIndexedOnDevice ? ManagedHelper::Vector
                                       : ManagedHelper::Allocator,
                     Written.getBeginLoc(), Unit) +
      "<" + Type + ">";
  F.replace(Written.getSourceRange(),
            IsIndexedOnDevice ? Name
                              : "std::vector<" + Type + ", " + Name + ">");
}

Fix manageVector(const DeclaratorDecl &Vector, Analyses &Unit) {
  Fix F(Unit.getASTContext(),
        "keep the elements of " + quotedName(Vector) + " in managed memory",
        {Precondition::Uses, Precondition::Order});
  BlockFlow Flow(Unit);
  Flow.followVector(Vector);
  const auto *Class = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      classOf(Vector.getType()));
  const QualType Element = containerKindOf(Class) == ContainerKind::Vector
                               ? Class->getTemplateArgs()[0].getAsType()
                               : QualType();
  if (Element.isNull() || Element->isBooleanType() ||
      !canBeManaged(Element, Unit.getASTContext()) ||
      !Element.isTriviallyCopyableType(Unit.getASTContext()))
    return Fix::refused(Unit.getASTContext(), Vector.getLocation(),
                        "keep the elements, and all that they own, in memory "
                        "from 'cudaMallocManaged'");

  const DeviceCode &Device = Unit.get<DeviceCode>();
  const bool IsIndexedOnDevice =
      llvm::any_of(Flow.Vectors, [&](const DeclaratorDecl *Each) {
        return llvm::any_of(Unit.get<UserCode>().referencesTo(*Each),
                            [&](Occurrence Name) {
                              return Name.In && Device.contains(*Name.In);
                            });
      });
  for (const auto &[Call, In] : Flow.VectorCalls)
    if (IsIndexedOnDevice &&
        !(Device.contains(*In) ? isForBoth(*calleeOf(*Call))
                               : isForHost(*Call)))
      F.refuse(Call->getExprLoc(),
               "a vector that the device indexes cannot do this; pass the "
               "kernel a pointer to managed memory and a size");
  for (const DeclaratorDecl *Each : Flow.Blocked
                                        ? ArrayRef<const DeclaratorDecl *>()
                                        : Flow.Vectors.getArrayRef()) {
    const auto *Parameter = dyn_cast<ParmVarDecl>(Each);
    if (!Parameter) {
      respell(F, *Each, Element, IsIndexedOnDevice, Unit);
      continue;
    }
    const auto &Function = *cast<FunctionDecl>(Parameter->getDeclContext());
    respell(F, *Each, Element, IsIndexedOnDevice, Unit);
    for (const FunctionDecl *D : Function.redecls())
      respell(F, *D->getParamDecl(Parameter->getFunctionScopeIndex()), Element,
              IsIndexedOnDevice, Unit);
  }
  showManaged(F, Flow, Unit);
  return F;
}

namespace {
/// Every access to a member asks for the same fix.
struct VectorFixes : std::map<const DeclaratorDecl *, Fix> {
  explicit VectorFixes(Analyses &) {}
};
} // namespace

std::optional<Fix> manageIndexedVector(const Fault &F, Analyses &Unit) {
  const CallParts Call = F.Top.Site && F.Top.What == Use::Kind::Call
                             ? partsOf(*F.Top.Site)
                             : CallParts();
  const DeclaratorDecl *Vector = Call.Object && Call.Callee == F.Top.Target
                                     ? declarationNamedBy(*Call.Object)
                                     : nullptr;
  if (!isa_and_present<FieldDecl>(Vector) || !isUserCode(*Vector) ||
      containerKindOf(classOf(Vector->getType())) != ContainerKind::Vector ||
      !isForBoth(*Call.Callee))
    return std::nullopt;
  auto &Known = Unit.get<VectorFixes>();
  if (!Known.contains(Vector))
    Known.emplace(Vector, manageVector(*Vector, Unit));
  return Known.at(Vector);
}

} // namespace clang::cutidy
