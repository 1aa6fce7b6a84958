//===- AnnotationFamilies.h - Functions that are annotated together -------===//

#ifndef CUTIDY_LIB_CHECKS_HOSTCALL_ANNOTATIONFAMILIES_H
#define CUTIDY_LIB_CHECKS_HOSTCALL_ANNOTATIONFAMILIES_H

#include "cutidy/Analysis/Analyses.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace clang::cutidy::host_call {

/// A family has one execution space. It joins the instantiations of a template
/// with its explicit specialisations, a virtual function with its overriders,
/// and the functions that one macro defines.
class AnnotationFamilies {
public:
  explicit AnnotationFamilies(Analyses &Unit);

  /// The member that stands for the family of \p Function.
  const FunctionDecl &headOf(const FunctionDecl &Function) const;

  /// The family of \p Function, templates included.
  SmallVector<const FunctionDecl *> of(const FunctionDecl &Function) const;

private:
  class Indexer;

  llvm::EquivalenceClasses<const FunctionDecl *> Classes;
};

} // namespace clang::cutidy::host_call

#endif // CUTIDY_LIB_CHECKS_HOSTCALL_ANNOTATIONFAMILIES_H
