//===- FunctionObjects.cpp - Switching std::plus and its kin to libcu++ ---===//

#include "FunctionObjects.h"
#include "LibraryCalls.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy::host_call {

static constexpr StringRef FunctionalHeader = "cuda/std/functional";

namespace {

/// These objects have no state, so a value only carries its type. That is
/// followed through local variables and the arguments of function templates,
/// which adapt to the new type. Any other way ends the search.
class OriginFinder : public DynamicRecursiveASTVisitor {
public:
  OriginFinder(const CXXRecordDecl &Class, Fix &F, Analyses &Unit)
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
      for (const Occurrence &R : Code.referencesTo(*Caller)) {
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

  /// Those of `std::ranges` are no templates.
  bool VisitRecordTypeLoc(RecordTypeLoc TL) override {
    if (!declaresSameEntity(TL.getDecl(), &Class))
      return true;
    const CharSourceRange Name = F.whereWritten(TL.getSourceRange());
    if (!F.isRefused())
      F.replace(Name, deviceName(F, Name.getBegin(),
                                 ("ranges::" + Class.getName()).str(),
                                 FunctionalHeader, Unit));
    return IsFound = true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (!Variable || !isClass(Variable->getType()) ||
        isa<ParmVarDecl>(Variable))
      return true;
    return Variable->isLocalVarDecl() &&
           llvm::all_of(Code.referencesTo(*Variable),
                        [&](const Occurrence &R) { return adapts(R); }) &&
           TraverseDecl(Variable);
  }

private:
  bool isClass(QualType Type) const {
    return declaresSameEntity(classOf(Type), &Class);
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

  const CallExpr *callAround(const Occurrence &R) const {
    const Stmt *S = R.Site;
    while (R.In && isa_and_present<Expr>(S) && !isa<CallExpr>(S))
      S = Code.parents(*R.In).getParent(S);
    return dyn_cast_if_present<CallExpr>(S);
  }

  /// Whether the object is only called here, or handed to a template.
  bool adapts(const Occurrence &R) const {
    const CallExpr *Call = callAround(R);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return Callee && (Callee->getDeclContext() == &Class ||
                      isTemplateArgumentOf(*Callee));
  }

  template <typename TypeLocT> bool visitName(TypeLocT TL) {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
    if (!Instance || !declaresSameEntity(
                         TL.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                         Instance->getSpecializedTemplate()))
      return true;
    requalify(F, TL.getQualifierLoc(), TL.getTemplateNameLoc(),
              FunctionalHeader, Unit);
    return IsFound = true;
  }

  const CXXRecordDecl &Class;
  Fix &F;
  Analyses &Unit;
  const UserCode &Code;
  bool IsFound = false;
};

} // namespace

std::optional<Fix> switchFunctionObject(const Fault &F, Analyses &Unit) {
  const auto *Operator = dyn_cast_if_present<CXXMethodDecl>(F.bottom().Target);
  const CXXRecordDecl *Class = Operator ? Operator->getParent() : nullptr;
  if (!Class || !isInHostStandardLibrary(*Class) || !familyOf(*Class) ||
      !F.Top.Site || !Unit.get<BuildFlags>().hasHeader(FunctionalHeader))
    return std::nullopt;

  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  const std::string Twin = "'cuda::" + quotedName(*Class).substr(1);
  Fix Switch(Unit.getASTContext(), "use " + Twin,
             {Precondition::Meaning, Precondition::Uses});
  if (Instance)
    for (const ClassTemplateSpecializationDecl *Other :
         Instance->getSpecializedTemplate()->specializations())
      if (isUserCode(*Other))
        Switch.refuse(Other->getLocation(),
                      Twin + " would not see this specialisation; write a "
                             "function object of your own");
  Switch.shown(Precondition::Meaning);
  if (!OriginFinder(*Class, Switch, Unit).switchOrigins(*F.Top.Site, *F.In))
    Switch.refuse(F.Top.Loc, "the type of the object is fixed elsewhere; "
                             "change it to " +
                                 Twin + " there");
  Switch.shown(Precondition::Uses);
  return Switch;
}

} // namespace clang::cutidy::host_call
