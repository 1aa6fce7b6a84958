//===- LambdaTraits.cpp - nvcc's traits for extended lambdas --------------===//

#include "LambdaTraits.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Sema/TemplateInstCallback.h"

namespace clang::cutidy {

/// An extended lambda is annotated, and written in a function that the host
/// can run.
static bool isExtended(const CXXMethodDecl &Operator) {
  const FunctionDecl *Outer = enclosingFunction(Operator);
  while (Outer && executionSpaceOf(*Outer) == ExecutionSpace::Inferred)
    Outer = enclosingFunction(*Outer);
  return Outer &&
         llvm::is_contained({ExecutionSpace::Host, ExecutionSpace::HostDevice},
                            executionSpaceOf(*Outer));
}

static bool holds(StringRef Trait, const CXXMethodDecl &Operator) {
  const ExecutionSpace Space = executionSpaceOf(Operator);
  if (Trait == "__on_both")
    return Space == ExecutionSpace::HostDevice;
  return Space == ExecutionSpace::Device &&
         (Trait == "__on_device" ||
          !Operator.getDeclaredReturnType()->getContainedAutoType());
}

namespace {

class TraitSetter : public TemplateInstantiationCallback {
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &) override {}

  void atTemplateEnd(const Sema &S,
                     const Sema::CodeSynthesisContext &Step) override {
    const auto *Traits =
        dyn_cast_if_present<ClassTemplateSpecializationDecl>(Step.Entity);
    if (Step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation ||
        !isNamed(Traits, "__cutidy_lambda"))
      return;
    const CXXRecordDecl *Closure =
        Traits->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
    if (!Closure || !Closure->isLambda() ||
        !isExtended(*Closure->getLambdaCallOperator()))
      return;
    for (Decl *Member : Traits->decls())
      if (const auto *Values = dyn_cast<EnumDecl>(Member))
        for (EnumConstantDecl *Trait : Values->enumerators()) {
          llvm::APSInt Value = Trait->getInitVal();
          Value = holds(Trait->getName(), *Closure->getLambdaCallOperator());
          Trait->setInitVal(S.Context, Value);
        }
  }
};

} // namespace

void answerLambdaTraits(Sema &S) {
  if (S.TemplateInstCallbacks.empty())
    S.TemplateInstCallbacks.push_back(std::make_unique<TraitSetter>());
}

} // namespace clang::cutidy
