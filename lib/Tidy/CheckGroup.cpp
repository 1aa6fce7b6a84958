//===- CheckGroup.cpp - The checks that run over one file -----------------===//

#include "EditorEmitter.h"
#include "FindingEmitter.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "cutidy/Tidy/BatchClient.h"
#include "cutidy/Tidy/CheckGroup.h"
#include "cutidy/Tidy/FrontEnds.h"

namespace clang::cutidy {

void CheckGroup::add(CudaCheck &Check, const CheckSetup &Setup) {
  ChecksByRank[Setup.Rank] = &Check;
  if (!Setup.NeedsRelaxedParse && !isNvccDialect(PP.getLangOpts()))
    return;
  if (std::exchange(IsRelaxed, true))
    return;
  HidesErrors = !BatchClient::current();
  relaxParse(PP);
}

void CheckGroup::run(ASTContext &AST) {
  // After a fatal error Clang stops including and instantiating, and what is
  // left of the AST would give wrong answers.
  if (ChecksByRank.empty() || PP.getDiagnostics().hasFatalErrorOccurred())
    return;
  BatchClient *Client = BatchClient::current();
  for (bool Again = true; Again;) {
    CheckedUnit Unit(AST, PP);
    Unit.get<UserText>() = Text;
    if (Client)
      Client->prepare(Unit);
    check(Unit);
    Again = Client && Client->finish(Unit);
  }
  ChecksByRank.clear();
}

void CheckGroup::check(CheckedUnit &Unit) {
  BatchClient *Client = BatchClient::current();
  const ASTContext &AST = Unit.getASTContext();
  const bool IsForEditor =
      Context.getOptions().CheckOptions.contains(EditorOption);
  // Clang drops a statement that is half typed. The driver and clang-tidy hold
  // back the fixes of such a file themselves.
  const bool IsDamaged = IsForEditor && PP.getDiagnostics().hasErrorOccurred();
  std::vector<std::pair<CudaCheck *, Finding>> Findings;
  for (const auto &[Rank, Check] : ChecksByRank) {
    Check->checkUnit(Unit);
    for (Finding &F : Unit.takeFindings()) {
      if (IsDamaged)
        F.assume("the code that does not compile has no bearing on it");
      if (!Client || Client->admit(Check->name(), F, Unit))
        Findings.emplace_back(Check, std::move(F));
    }
  }

  // An edit that fixes share has to go with one that is sure to be applied.
  std::stable_partition(Findings.begin(), Findings.end(), [](const auto &Each) {
    const ArrayRef<Fix> Fixes = Each.second.fixes();
    return !Fixes.empty() && Fixes.front().isSafe();
  });
  const auto EmitWith = [&](auto Emitter) {
    for (const auto &[Check, F] : Findings)
      Emitter.emit(*Check, F);
  };
  if (IsForEditor)
    EmitWith(EditorEmitter(AST.getSourceManager()));
  else
    EmitWith(FindingEmitter(Context, AST.getSourceManager()));

  if (!HidesErrors)
    return;
  for (const Fault &F : Unit.unclaimedFaults())
    restoreClangError(F, PP.getDiagnostics());
  restoreDeviceCallErrors(Unit);
}

std::shared_ptr<CheckGroup> CheckGroups::join(tidy::ClangTidyContext &Context,
                                              Preprocessor &PP) {
  const std::scoped_lock Lock(Mutex);
  std::erase_if(Groups, [](const auto &Each) { return Each.second.expired(); });
  std::shared_ptr<CheckGroup> Group = Groups[&PP].lock();
  if (!Group)
    Groups[&PP] = Group = std::make_shared<CheckGroup>(Context, PP);
  return Group;
}

} // namespace clang::cutidy
