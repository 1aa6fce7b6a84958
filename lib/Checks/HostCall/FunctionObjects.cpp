//===- FunctionObjects.cpp - Switching std::plus and its kin to libcu++ ---===//

#include "FunctionObjects.h"
#include "LibraryCalls.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy::host_call {

static constexpr StringRef FunctionalHeader = "cuda/std/functional";
static constexpr StringRef FunctionObjectNames[] = {
    "plus",        "minus",      "multiplies",    "divides",      "modulus",
    "negate",      "less",       "greater",       "less_equal",   "equal_to",
    "logical_and", "logical_or", "greater_equal", "not_equal_to", "logical_not",
    "bit_and",     "bit_or",     "bit_xor",       "bit_not"};

namespace {

/// These objects have no state, so a value only carries its type. That is
/// followed through local variables and the arguments of function templates,
/// which adapt to the new type. Any other way ends the search.
class OriginFinder : public DynamicRecursiveASTVisitor {
public:
  OriginFinder(const ClassTemplateSpecializationDecl &Class, Fix &F,
               Analyses &Unit)
      : Class(Class), F(F), Unit(Unit), Code(Unit.get<UserCode>()) {}

  bool switchOrigins(const Stmt &Site, const FunctionDecl &In) {
    llvm::SetVector<std::pair<const Stmt *, const FunctionDecl *>> Sites;
    Sites.insert({&Site, &In});
    for (size_t Next = 0; Next < Sites.size(); ++Next) {
      const auto [Call, Caller] = Sites[Next];
      IsFound = false;
      if (!TraverseStmt(const_cast<Stmt *>(Call)))
        return false;
      if (IsFound)
        continue;
      if (!isTemplateArgumentOf(*Caller) || Code.referencesTo(*Caller).empty())
        return false;
      for (const Reference &R : Code.referencesTo(*Caller)) {
        const CallExpr *Outer = callAround(R);
        if (!Outer)
          return false;
        Sites.insert({Outer, R.In});
      }
    }
    return true;
  }

  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc TL) override {
    return visitName(TL);
  }
  bool VisitDeducedTemplateSpecializationTypeLoc(
      DeducedTemplateSpecializationTypeLoc TL) override {
    return visitName(TL);
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (!Variable || !isClass(Variable->getType()) ||
        isa<ParmVarDecl>(Variable))
      return true;
    return Variable->isLocalVarDecl() &&
           llvm::all_of(Code.referencesTo(*Variable),
                        [&](const Reference &R) { return adapts(R); }) &&
           TraverseDecl(Variable);
  }

private:
  bool isClass(QualType Type) const {
    return declaresSameEntity(Type.getNonReferenceType()->getAsCXXRecordDecl(),
                              &Class);
  }

  bool isTemplateArgumentOf(const FunctionDecl &Function) const {
    const TemplateArgumentList *Arguments =
        Function.getTemplateSpecializationArgs();
    return Arguments &&
           llvm::any_of(Arguments->asArray(), [&](const TemplateArgument &A) {
             return A.getKind() == TemplateArgument::Type &&
                    isClass(A.getAsType());
           });
  }

  const CallExpr *callAround(const Reference &R) const {
    const Stmt *S = R.Site;
    while (R.In && isa_and_present<Expr>(S) && !isa<CallExpr>(S))
      S = Code.parents(*R.In).getParent(S);
    return dyn_cast_if_present<CallExpr>(S);
  }

  /// Whether the object is only called here, or handed to a template.
  bool adapts(const Reference &R) const {
    const CallExpr *Call = callAround(R);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return Callee && (Callee->getDeclContext() == &Class ||
                      isTemplateArgumentOf(*Callee));
  }

  template <typename TypeLocT> bool visitName(TypeLocT TL) {
    if (!declaresSameEntity(
            TL.getTypePtr()->getTemplateName().getAsTemplateDecl(),
            Class.getSpecializedTemplate()))
      return true;
    requalify(F, TL.getQualifierLoc(), TL.getTemplateNameLoc(),
              FunctionalHeader, Unit);
    return IsFound = true;
  }

  const ClassTemplateSpecializationDecl &Class;
  Fix &F;
  Analyses &Unit;
  const UserCode &Code;
  bool IsFound = false;
};

} // namespace

std::optional<Fix> switchFunctionObject(const Fault &F, Analyses &Unit) {
  const auto *Operator = dyn_cast_if_present<CXXMethodDecl>(F.bottom().Target);
  const auto *Class = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      Operator ? Operator->getParent() : nullptr);
  if (!Class || !isInNamespace(*Class, "std") ||
      !llvm::is_contained(FunctionObjectNames, Class->getName()) ||
      !F.Top.Site || !Unit.get<BuildFlags>().hasHeader(FunctionalHeader))
    return std::nullopt;

  const std::string Twin = ("'cuda::std::" + Class->getName() + "'").str();
  Fix Switch(Unit.getASTContext(), "use " + Twin);
  for (const ClassTemplateSpecializationDecl *Other :
       Class->getSpecializedTemplate()->specializations())
    if (isUserCode(*Other))
      Switch.refuse(Other->getLocation(),
                    Twin + " would not see this specialisation; write a "
                           "function object of your own");
  if (!OriginFinder(*Class, Switch, Unit).switchOrigins(*F.Top.Site, *F.In))
    Switch.refuse(F.Top.Loc, "the type of the object is fixed elsewhere; "
                             "change it to " +
                                 Twin + " there");
  return Switch;
}

} // namespace clang::cutidy::host_call
