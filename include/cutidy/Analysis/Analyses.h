//===- Analyses.h - The analyses of one translation unit ------------------===//

#ifndef CUTIDY_ANALYSIS_ANALYSES_H
#define CUTIDY_ANALYSIS_ANALYSES_H

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include <memory>

namespace clang::cutidy {

/// Computes each analysis of a translation unit on first use, and shares it.
///
/// An analysis is any class that can be constructed from an `Analyses &`.
class Analyses {
public:
  Analyses(ASTContext &Context, Preprocessor &PP) : Context(Context), PP(PP) {}

  ASTContext &getASTContext() const { return Context; }
  Preprocessor &getPreprocessor() const { return PP; }

  template <typename AnalysisT> AnalysisT &get() {
    std::shared_ptr<void> Result = Results.lookup(&Key<AnalysisT>);
    if (!Result) {
      // The constructor may ask for other analyses, and so grow the map.
      Result = std::make_shared<AnalysisT>(*this);
      Results[&Key<AnalysisT>] = Result;
    }
    return *static_cast<AnalysisT *>(Result.get());
  }

private:
  /// Only its address matters.
  template <typename AnalysisT> static constexpr char Key = 0;

  ASTContext &Context;
  Preprocessor &PP;
  llvm::DenseMap<const void *, std::shared_ptr<void>> Results;
};

/// Whether the interpreters print their states, to standard error.
struct StateLog {
  explicit StateLog(Analyses &) {}
  bool IsOn = false;
};

/// The functions that an interpreter could not follow to the end.
struct SpentBudgets {
  explicit SpentBudgets(Analyses &) {}
  llvm::SetVector<const FunctionDecl *> Functions;
  /// The roots of the traces that ended early.
  llvm::SetVector<const FunctionDecl *> Traces;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_ANALYSES_H
