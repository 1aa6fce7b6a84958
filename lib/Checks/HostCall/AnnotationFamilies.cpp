//===- AnnotationFamilies.cpp - Functions that are annotated together -----===//

#include "AnnotationFamilies.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace clang::cutidy::host_call {

class AnnotationFamilies::Indexer : public DynamicRecursiveASTVisitor {
public:
  explicit Indexer(AnnotationFamilies &Index) : Index(Index) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->isImplicit() || !isUserCode(*Function))
      return true;
    // Instantiations have the point of their template.
    const auto [First, IsNew] =
        ByPoint.try_emplace(annotationPoint(*Function), Function);
    join(*Function, First->second);
    if (const FunctionTemplateDecl *Primary = Function->getPrimaryTemplate())
      join(*Function, Primary->getTemplatedDecl());
    join(*Function, Function->getInstantiatedFromMemberFunction());
    if (const auto *Friend = Function->getDependentSpecializationInfo())
      for (const FunctionTemplateDecl *Candidate : Friend->getCandidates())
        if (Candidate->getTemplatedDecl()->getNumParams() ==
            Function->getNumParams())
          join(*Function, Candidate->getTemplatedDecl());
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
      for (const CXXMethodDecl *Overridden : Method->overridden_methods())
        join(*Function, Overridden);
    return true;
  }

private:
  void join(const FunctionDecl &A, const FunctionDecl *B) {
    // A library's template stays as it is when the user specialises it.
    if (B && (isUserCode(*B) || !B->isTemplated()))
      Index.Classes.unionSets(A.getCanonicalDecl(), B->getCanonicalDecl());
  }

  AnnotationFamilies &Index;
  llvm::DenseMap<SourceLocation, const FunctionDecl *> ByPoint;
};

AnnotationFamilies::AnnotationFamilies(Analyses &Unit) {
  Indexer Visitor(*this);
  for (Decl *D : Unit.get<UserCode>().topLevelDecls())
    Visitor.TraverseDecl(D);
}

const FunctionDecl &
AnnotationFamilies::headOf(const FunctionDecl &Function) const {
  const FunctionDecl *Canonical = Function.getCanonicalDecl();
  return Classes.contains(Canonical) ? *Classes.getLeaderValue(Canonical)
                                     : *Canonical;
}

SmallVector<const FunctionDecl *>
AnnotationFamilies::of(const FunctionDecl &Function) const {
  const FunctionDecl *Canonical = Function.getCanonicalDecl();
  if (!Classes.contains(Canonical))
    return {Canonical};
  return llvm::to_vector(Classes.members(Canonical));
}

} // namespace clang::cutidy::host_call
