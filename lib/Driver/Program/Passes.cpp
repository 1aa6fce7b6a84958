//===- Passes.cpp - One result for all targets of a file ------------------===//

#include "Consent.h"
#include "Passes.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

static std::string nameOf(const PassResult &Pass) {
  return Pass.Architecture ? "sm_" + std::to_string(Pass.Architecture / 10)
                           : "the host";
}

static void addFacts(ParseResult &All, const PassResult &Pass) {
  std::map<std::string, InputFile> Inputs;
  for (const InputFile &Input :
       llvm::concat<const InputFile>(All.Inputs, Pass.Result.Inputs)) {
    InputFile &Known = Inputs.try_emplace(Input.Path, Input).first->second;
    Known.Skipped = intersect(Known.Skipped, Input.Skipped);
    mergeInto(Known.Names, Input.Names);
    mergeInto(Known.Mentions, Input.Mentions);
  }
  const auto Files = llvm::make_second_range(Inputs);
  All.Inputs.assign(Files.begin(), Files.end());
  llvm::append_range(All.Templates, Pass.Result.Templates);

  const FileSummary &More = Pass.Result.Summary;
  All.Summary.HasMain |= More.HasMain;
  mergeInto(All.Summary.Defines, More.Defines);
  mergeInto(All.Summary.Stores, More.Stores);
  for (const auto &[Caller, Callees] : More.DeviceCalls)
    mergeInto(All.Summary.DeviceCalls[Caller], Callees);
  if (!Pass.Architecture)
    All.Summary.Calls = More.Calls;
}

namespace {

class PassCombiner {
public:
  explicit PassCombiner(ArrayRef<PassResult> Passes)
      : Passes(Passes),
        Host(Passes.back().Architecture ? nullptr : &Passes.back().Result) {
    for (const PassResult &Pass : Passes)
      Builds.push_back(&Pass.Result);
  }

  std::vector<ParsedFinding>
  combine(std::vector<ParsedFinding> ParseResult::*List) const;

private:
  bool counts(const ParsedFinding &F, const ParseResult &In,
              ArrayRef<ParsedFinding> OfHost) const;
  bool settleFix(ParsedFinding &F, const ParseResult &Own,
                 ArrayRef<size_t> Peers) const;

  ArrayRef<PassResult> Passes;
  const ParseResult *Host;
  std::vector<const ParseResult *> Builds;
};

} // namespace

static bool isOfHost(const ParsedFinding &F) {
  return llvm::is_contained({Standing::OfHost, Standing::UnlessBounded,
                             Standing::IfExceeded, Standing::IfMayExceed},
                            F.Basis.What);
}

/// The findings that do not count still have a say in the fixes.
bool PassCombiner::counts(const ParsedFinding &F, const ParseResult &In,
                          ArrayRef<ParsedFinding> OfHost) const {
  if (&In == Host)
    return isOfHost(F) || (F.Basis.What == Standing::OfBoth &&
                           llvm::none_of(llvm::drop_end(Builds),
                                         [&](const ParseResult *Device) {
                                           return Device->compiles(F.Where);
                                         }));
  // Where the host agrees, the device has the better fix: it sees the kernel.
  return !Host || !isOfHost(F) || !Host->compiles(F.Where) ||
         llvm::any_of(OfHost, [&](const ParsedFinding &Other) {
           return Other.Where == F.Where && Other.Message == F.Message;
         });
}

/// \p Peers are the other architectures that have \p F. Says whether it stands.
bool PassCombiner::settleFix(ParsedFinding &F, const ParseResult &Own,
                             ArrayRef<size_t> Peers) const {
  if (!F.fix())
    return true;
  const auto *Peer = llvm::find_if(Peers, [&](size_t I) {
    return askConsent(F, Own, *Builds[I]) == Consent::Denied;
  });
  const std::optional<size_t> Denier =
      Peer == Peers.end() ? settleSkippedText(F, Own, Builds) : *Peer;
  if (Denier)
    F.refuse("the code for " + nameOf(Passes[*Denier]) +
                 " needs another edit; write one that suits every target",
             F.Where);
  F.restate();
  return !Denier || F.Basis.What != Standing::OfAllUses;
}

std::vector<ParsedFinding>
PassCombiner::combine(std::vector<ParsedFinding> ParseResult::*List) const {
  // The passes that have a finding at each place.
  std::map<std::pair<FilePosition, StringRef>, SmallVector<size_t>> Sightings;
  std::vector<std::pair<size_t, const ParsedFinding *>> Firsts;
  for (const auto [Index, Build] : llvm::enumerate(Builds))
    for (const ParsedFinding &F : Build->*List) {
      if (!counts(F, *Build,
                  Host ? ArrayRef(Host->*List) : ArrayRef<ParsedFinding>()))
        continue;
      SmallVector<size_t> &Seen = Sightings[{F.Where, F.Check}];
      if (Seen.empty() || Seen.front() == Index)
        Firsts.emplace_back(Index, &F);
      if (Seen.empty() || (Seen.back() != Index && Build != Host))
        Seen.push_back(Index);
    }

  std::vector<ParsedFinding> All;
  for (const auto &[Index, First] : Firsts)
    if (ParsedFinding F = *First;
        settleFix(F, *Builds[Index],
                  ArrayRef(Sightings.at({F.Where, F.Check})).drop_front()))
      All.push_back(std::move(F));
  return All;
}

ParseResult combinePasses(std::vector<PassResult> Passes) {
  ParseResult All = Passes.front().Result;
  std::erase_if(Passes, [&](const PassResult &Pass) {
    const ParseResult &Result = Pass.Result;
    if (Result.isUsable())
      return false;
    Remark Error = Result.Errors.empty() ? Remark{{}, Result.Failure}
                                         : Result.Errors.front();
    Error.Message = "for " + nameOf(Pass) + ": " + Error.Message;
    All.ErrorsOfTargets.push_back(std::move(Error));
    return true;
  });
  if (Passes.size() < 2)
    return All;

  for (const PassResult &Pass : llvm::drop_begin(Passes))
    addFacts(All, Pass);
  const PassCombiner Combiner(Passes);
  All.Findings = Combiner.combine(&ParseResult::Findings);
  All.Contingent = Combiner.combine(&ParseResult::Contingent);
  return All;
}

} // namespace clang::cutidy
