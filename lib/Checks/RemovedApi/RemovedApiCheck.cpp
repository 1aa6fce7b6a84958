//===- RemovedApiCheck.cpp - cuda-removed-api -----------------------------===//

#include "PortHelpers.h"
#include "Ports.h"
#include "RemovedApiCheck.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Kernel/Convergence.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Tidy/CheckedUnit.h"
#include "clang/Lex/HeaderSearch.h"

namespace clang::cutidy::removed_api {

static Finding &reportRemoval(SourceLocation Loc, const Twine &What,
                              StringRef Version, CheckedUnit &Unit) {
  return Unit.report(Loc, What + " was removed in CUDA " + Version)
      .stand({Standing::OfBoth});
}

static void checkHeaders(CheckedUnit &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  for (const FileID File : Unit.get<UserText>().Files) {
    const Directives &Text =
        Unit.get<UserCode>().directives(SM.getLocForStartOfFile(File));
    for (const Directive &D : Text.all()) {
      const RemovedHeader *Row = removedHeader(D.header());
      const SourceLocation Loc = D.Range.getBegin();
      if (!Row ||
          llvm::any_of(Unit.get<UserText>().Skipped, [&](SourceRange Skipped) {
            return Skipped.getBegin() <= Loc && Loc < Skipped.getEnd();
          }))
        continue;
      const FileEntryRef Includer = *SM.getFileEntryRefForID(File);
      if (Unit.getPreprocessor().getHeaderSearchInfo().LookupFile(
              Row->Name, Loc, D.FirstWord == "<", nullptr, nullptr,
              {{Includer, Includer.getDir()}}, nullptr, nullptr, nullptr,
              nullptr, nullptr, nullptr))
        continue;
      Fix F(Unit.getASTContext(), "remove the #include", Precondition::Meaning);
      if (Row->Successor.empty()) {
        F.replace(CharSourceRange::getCharRange(Loc, Text.lineAfter(D)), "");
      } else {
        F.setTitle("include <" + Row->Successor + ">");
        F.replace(D.Range, "#include <" + Row->Successor + ">");
      }
      F.shown(Precondition::Meaning);
      Finding &Found =
          reportRemoval(Loc, "<" + Row->Name + ">", Row->Version, Unit);
      if (!Row->Library.empty())
        Found.note(Loc, "its successor needs no library; remove '-l" +
                            Row->Library + "' from the link command");
      Found.offer(std::move(F));
    }
  }
}

static void checkMentions(CheckedUnit &Unit) {
  const Mentions &Found = Unit.get<Mentions>();
  bool HasReferences = false;
  for (const OldName &M : Found.All) {
    const SourceLocation Loc = M.Range.getBegin();
    if (M.Row.How == Removal::Reference || M.Row.How == Removal::Fetch ||
        M.Row.How == Removal::Bind) {
      HasReferences = true;
      continue;
    }
    const bool IsOverload = M.Row.How == Removal::Widened ||
                            M.Row.How == Removal::Located ||
                            StringRef(M.Row.Name).starts_with("cuMem");
    reportRemoval(Loc, (IsOverload ? "this form of '" : "'") + M.Row.Name + "'",
                  M.Row.Version, Unit)
        .offer(portMention(M, Unit));
  }
  if (!HasReferences)
    return;
  // One fix ports them all, so a copy for each would be quadratic.
  constexpr unsigned MaxOffers = 16;
  const Fix Port = portReferences(Unit);
  unsigned Count = 0;
  for (const OldName &M : Found.All)
    if (M.Row.How == Removal::Reference)
      reportRemoval(M.Range.getBegin(), "the " + M.Row.Name + " reference type",
                    M.Row.Version, Unit)
          .offer(
              ++Count <= MaxOffers || Port.isRefused()
                  ? Port
                  : Fix::refused(
                        Unit.getASTContext(), M.Range.getBegin(),
                        "the fix for the first reference ports this one too"));
}

static void checkMasks(CheckedUnit &Unit) {
  ASTContext &Context = Unit.getASTContext();
  // The toolkit declares `__shfl` just for the architectures that have it.
  if (Unit.getPreprocessor().isMacroDefined("__CUDA_ARCH__") &&
      llvm::any_of(Context.getTranslationUnitDecl()->lookup(
                       &Context.Idents.get("__shfl")),
                   [](const NamedDecl *D) { return !isUserCode(*D); }))
    return;
  const CallGraph &Calls = Unit.get<CallGraph>();
  for (const Occurrence Name : Unit.get<Mentions>().Maskless) {
    const StringRef Old = nameOf(cast<DeclRefExpr>(Name.Site)->getDecl());
    const SourceLocation Loc = Name.Site->getExprLoc();
    // Only the assembler rejects a vote, and it never sees an unused function.
    if (!Old.starts_with("__shfl") &&
        !Unit.get<BuildFlags>().hasRelocatableDeviceCode() &&
        llvm::none_of(Calls.callers(Name.In), [&](const FunctionDecl *Caller) {
          return isKernel(*Caller) || !Caller->getIdentifier() ||
                 !Calls.isOnlyCalledByName(*Caller);
        }))
      continue;
    Finding &Found = Unit.report(
        Loc,
        "'" + Old + "' does not exist from compute_70 on, as it has no mask");
    const auto *Call = dyn_cast_if_present<CallExpr>(Calls.callAt(Name));
    if (!Call) {
      Found.offer(Fix::refused(Context, Loc, "call it by name"));
      continue;
    }
    // One text may serve several kernels, and the mask has to suit them all.
    FunctionSet Trusted;
    std::optional<Obstacle> Doubt;
    for (const Occurrence Same : Unit.get<SameText>().of(*Name.Site))
      if (!Doubt && Same.In)
        Doubt = againstWholeWarp(Same, Trusted, Unit);
    Fix F(Context,
          "call '" + Old + "_sync' for " +
              (Doubt ? "the active lanes" : "the whole warp"),
          Precondition::Meaning);
    F.replace(textWith(F, Name.Site->getSourceRange(), Loc), Old + "_sync");
    if (userMacroAt((Old + "_sync").str(), Loc, Unit.getPreprocessor()))
      F.refuse(Loc, "'" + Old + "_sync' is a macro here; remove that");
    wrapArgument(F, *Call, 0, Doubt ? "__activemask(), " : "0xffffffff, ");
    if (Doubt) {
      Found.note(Doubt->Loc, "some lanes may not take part: " + Doubt->Reason);
      F.assume("the lanes that are meant to take part happen to run together");
    }
    needAllExpansions(F, Loc, Unit);
    needWholeBody(F, *Name.In, Unit);
    for (const FunctionDecl *Function : Trusted)
      needAllUses(F, *Function, Unit);
    F.shown(Precondition::Meaning);
    Found.offer(std::move(F));
  }
}

static void claimFaults(CheckedUnit &Unit) {
  for (const Fault &F : Unit.unclaimedFaults()) {
    const ValueDecl *Target = F.Top.Target;
    if (!Target)
      continue;
    if (isNamed(Target, "cudaDeviceSynchronize") && !isUserCode(*Target) &&
        runsOnlyOnDevice(*F.In))
      Unit.report(
              F.Top.Loc,
              "'cudaDeviceSynchronize' in device code was removed in CUDA 12.0")
          .offer(Fix::refused(
              Unit.getASTContext(), F.Top.Loc,
              "move what follows into a kernel of its own, and launch that in "
              "'cudaStreamTailLaunch', "
              "where it starts once this grid and its children have finished"));
    else if (!isa<VarDecl>(Target) || !referenceRowOf(Target->getType()))
      continue;
    Unit.claim(F);
  }
}

void RemovedApiCheck::checkUnit(CheckedUnit &Unit) {
  if (!isNvccDialect(Unit.getASTContext().getLangOpts()))
    return;
  checkHeaders(Unit);
  checkMentions(Unit);
  checkMasks(Unit);
  claimFaults(Unit);
}

} // namespace clang::cutidy::removed_api
