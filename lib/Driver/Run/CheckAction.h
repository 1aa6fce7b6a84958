//===- CheckAction.h - One parse, with the checks -------------------------===//

#ifndef CUTIDY_LIB_DRIVER_RUN_CHECKACTION_H
#define CUTIDY_LIB_DRIVER_RUN_CHECKACTION_H

#include "../Program/TargetTests.h"
#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Parse/Rejections.h"
#include "clang/Frontend/FrontendAction.h"
#include <map>

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace clang::cutidy {

/// Fills in the findings and the inputs of a `ParseResult`.
class CheckAction : public ASTFrontendAction {
public:
  /// No check runs if \p Options is null.
  CheckAction(const tidy::ClangTidyOptions *Options, ParseResult &Result,
              PassNotes &Passes);
  ~CheckAction() override;

  /// For `runCompiler` to fill in.
  std::vector<Rejection> Rejections;
  bool RecordsFacts = false;

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override;
  void EndSourceFileAction() override;

private:
  class Checker;

  void takeInputs();
  void endOfFile(Analyses &Unit);

  ParseResult &Result;
  std::map<std::string, InputFile> Inputs;
  std::unique_ptr<Checker> Checks;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_DRIVER_RUN_CHECKACTION_H
