//===- UnusedTemplates.h - Templates that nothing instantiates ------------===//
//
// The checks read instantiations. A header-only library may have none, and is
// then held to the few rules that can be applied to a template as it is
// written.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_CHECKS_UNUSEDTEMPLATES_H
#define CUTIDY_CHECKS_UNUSEDTEMPLATES_H

#include "cutidy/Analysis/Analyses.h"
#include <string>
#include <vector>

namespace clang::cutidy {

struct TemplateFault {
  StringRef Check;
  SourceLocation Loc;
  std::string Message;
};

struct UserTemplate {
  const FunctionDecl *Pattern;
  bool IsKernel;
  bool IsInstantiated;
  /// If it is not: the faults that every instantiation would have.
  std::vector<TemplateFault> Faults;
};

/// The user's function templates that are kernels or have such faults, or would
/// if they were not instantiated.
std::vector<UserTemplate> findUserTemplates(Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_UNUSEDTEMPLATES_H
