//===- Redeclarations.cpp - One execution space for a function ------------===//

#include "Redeclarations.h"
#include "cutidy/Analysis/UserCode.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

namespace clang::cutidy {

static auto annotations(const FunctionDecl &Function) {
  return llvm::make_filter_range(
      Function.attrs(),
      llvm::IsaPred<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>);
}

static bool isAnnotated(const FunctionDecl &Function) {
  return llvm::any_of(annotations(Function),
                      [](const Attr *A) { return !A->isImplicit(); });
}

static void copyAnnotations(const FunctionDecl &From, FunctionDecl &To) {
  for (const Attr *A : llvm::to_vector(annotations(From))) {
    auto *Copy = cast<InheritableAttr>(A->clone(To.getASTContext()));
    Copy->setInherited(true);
    To.addAttr(Copy);
  }
}

static SmallVector<FunctionDecl *> namesakes(const FunctionDecl &Function) {
  SmallVector<FunctionDecl *> Found;
  for (NamedDecl *D : Function.getDeclContext()->getRedeclContext()->lookup(
           Function.getDeclName()))
    if (FunctionDecl *Other = D->getAsFunction(); Other && Other != &Function)
      Found.push_back(Other);
  return Found;
}

/// Which template is meant is not known yet, so all have to agree.
static void inheritFromTemplate(FunctionDecl &Specialization, Sema &S) {
  SmallVector<FunctionDecl *> Templates = namesakes(Specialization);
  llvm::erase_if(Templates, [](const FunctionDecl *Each) {
    return !Each->getDescribedFunctionTemplate();
  });
  if (!Templates.empty() && isAnnotated(*Templates.front()) &&
      llvm::all_equal(llvm::map_range(Templates, [&](FunctionDecl *Each) {
        return S.CUDA().IdentifyTarget(Each);
      })))
    copyAnnotations(*Templates.front(), Specialization);
}

FunctionDecl *inheritExecutionSpace(FunctionDecl &New, bool HasBody, Sema &S) {
  const bool IsSpecialization =
      New.getNumTemplateParameterLists() &&
      New.getTemplateParameterList(New.getNumTemplateParameterLists() - 1)
          ->empty();
  if (IsSpecialization && !isAnnotated(New))
    inheritFromTemplate(New, S);

  // A class declares each member once.
  if (isa<CXXMethodDecl>(New) && !New.isOutOfLine())
    return nullptr;
  for (FunctionDecl *Old : namesakes(New)) {
    // Two bodies are the overloads of a project that is built by Clang.
    if (!isUserCode(*Old) || (HasBody && Old->isDefined()) ||
        S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                     /*ConsiderCudaAttrs=*/false))
      continue;
    if (!isAnnotated(New) && (isAnnotated(*Old) || !New.isConstexpr()))
      copyAnnotations(*Old, New);
    else if (isAnnotated(New) && annotations(*Old).empty())
      for (FunctionDecl *Each : Old->redecls())
        copyAnnotations(New, *Each);
    return Old;
  }
  return nullptr;
}

} // namespace clang::cutidy
