//===- Verdicts.cpp - Weighing findings against all files -----------------===//

#include "Consent.h"
#include "Linkage.h"
#include "Verdicts.h"
#include "cutidy/Analysis/Launch/OutgoingCalls.h"
#include "cutidy/Report/SourceFiles.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cutidy {

namespace {

class Judge {
public:
  Judge(ArrayRef<UnitView> Units, Census &Words, SourceFiles &Files)
      : Units(Units), Words(Words), Files(Files), Links(Units, Words) {}

  /// Whether \p F is to be reported. It may gain a note.
  bool stands(ParsedFinding &F, const UnitView &Own);
  void settlePremises(ParsedFinding &F, const UnitView &Own);

private:
  /// The units whose fixes make up the one at hand.
  using Parties = SmallVector<const UnitView *, 2>;

  bool passesLimit(ParsedFinding &F, const UnitView &Own, bool IfUnknown);
  std::string objectionToLinking(const UnitView &Caller,
                                 const UnitView &Definer) const;
  bool settleDefinition(ParsedFinding &F, const Premise &Needed,
                        Parties &Joined);
  bool settleUsers(ParsedFinding &F, const Premise &Needed, Parties &Joined);
  bool mayHide(const InputFile &Input, const Premise &Needed);

  ArrayRef<UnitView> Units;
  Census &Words;
  SourceFiles &Files;
  Linkage Links;
};

} // namespace

/// \p Arguments, with each that grows at the most that it can be.
static InputRanges grown(InputRanges Arguments) {
  for (auto &[Name, Range] : Arguments)
    if (Arguments.contains(Name + GrowsSuffix.str()))
      Range.Min = Range.Max;
  return Arguments;
}

bool Judge::passesLimit(ParsedFinding &F, const UnitView &Own, bool IfUnknown) {
  bool MayPass = false;
  for (const auto &[Size, Limit] : F.Basis.Limits)
    for (const auto &[Call, Arguments] :
         Links.arrivalsAt(Own, Size, IfUnknown || Words.coversFolders()))
      if (Call || IfUnknown) {
        for (const InputRanges &Case : Size.evaluate(Arguments)) {
          const Interval Range = Case.at("");
          MayPass |= Range.Max > static_cast<double>(Limit);
          if (Call && Range.Min > static_cast<double>(Limit)) {
            F.Notes.insert(
                F.Notes.begin(),
                {Call->Where,
                 llvm::formatv("this call makes it {0}{1:F0}",
                               Range.isExact() ? "" : "at least ", Range.Min)});
            return true;
          }
        }
        if (Call && F.Basis.What == Standing::IfMayExceed &&
            llvm::any_of(Size.evaluate(grown(Arguments)),
                         [Most = Limit](const InputRanges &Case) {
                           return Case.at("").Min > static_cast<double>(Most);
                         })) {
          F.Notes.insert(F.Notes.begin(),
                         {Call->Where,
                          "this call does so on a large input, as nothing "
                          "bounds the size that it passes"});
          return true;
        }
      }
  return MayPass && IfUnknown;
}

/// Completes "the body of the function ...", or is empty.
std::string Judge::objectionToLinking(const UnitView &Caller,
                                      const UnitView &Definer) const {
  const std::string Start = "is in " + Files.displayName(Definer.MainFile);
  if (!Definer.Result->Summary.IsCuda)
    return Start + ", which is not compiled as CUDA; make that a .cu file or "
                   "pass '-x cu', and build both files with '-rdc=true'";
  if (!Definer.Result->Summary.IsRelocatable ||
      !Caller.Result->Summary.IsRelocatable)
    return Start +
           "; build both files with '-rdc=true', or define it in a header";
  return "";
}

bool Judge::stands(ParsedFinding &F, const UnitView &Own) {
  switch (F.Basis.What) {
  case Standing::OfDevice:
  case Standing::OfAllUses:
  case Standing::OfHost:
  case Standing::OfBoth:
    return true;
  case Standing::UnlessBounded:
    return passesLimit(F, Own, /*IfUnknown=*/true);
  case Standing::IfExceeded:
  case Standing::IfMayExceed:
    return !Own.IsBystander && passesLimit(F, Own, /*IfUnknown=*/false);
  case Standing::IfReached:
    if (llvm::none_of(F.Basis.Functions, [&](Symbol Entry) {
          return Links.isReachedFromDevice(Own, Entry);
        }))
      return false;
    F.Notes.insert(F.Notes.begin(),
                   {F.Where, "device code in another file reaches this"});
    return true;
  case Standing::IfUnlinked:
    Words.filesWith(F.Basis.Word, neighboursOf(Own.Result->Summary));
    for (const Symbol Function : F.Basis.Functions)
      for (const UnitView *Definer : Links.definersFor(Own, Function))
        if (const std::string Why = objectionToLinking(Own, *Definer);
            !Why.empty() && Own.HasKnownFlags && Definer->HasKnownFlags) {
          F.refuse("the body of '" + F.Basis.Word + "' " + Why, F.Where);
          return true;
        }
    return false;
  case Standing::IfOnHost:
    if (const FilePosition *From =
            Own.IsBystander || !Words.coversFolders()
                ? nullptr
                : Links.hostOriginOf(Own, F.Basis.Functions, F.Basis.Word)) {
      F.Notes.insert(F.Notes.begin(), {*From, "it comes from here"});
      return true;
    }
    return false;
  case Standing::Entry:
    return false;
  }
  llvm_unreachable("unknown standing");
}

bool Judge::settleDefinition(ParsedFinding &F, const Premise &Needed,
                             Parties &Joined) {
  const auto Refuse = [&](const Twine &Why) {
    F.refuse("the body of '" + Needed.Word + "' " + Why, Needed.Where);
    return false;
  };
  const UnitView &Caller = *Joined.front();
  Words.filesWith(Needed.Word, neighboursOf(Caller.Result->Summary));
  const auto Definers = Links.definersFor(Caller, Needed.Subject);
  if (Definers.empty())
    return Refuse("is not in view; if it suits the device, annotate it, and "
                  "define it in a header or build with '-rdc=true'");

  for (const UnitView *Definer : Definers) {
    const ParseResult &Result = *Definer->Result;
    if (const std::string Why = objectionToLinking(Caller, *Definer);
        !Why.empty())
      return Refuse(Why);
    if (llvm::binary_search(Result.Summary.DefinesForDevice, Needed.Subject))
      continue;
    const auto Entry =
        llvm::find_if(Result.Contingent, [&](const ParsedFinding &Each) {
          return Each.Basis.What == Standing::Entry &&
                 llvm::is_contained(Each.Basis.Functions, Needed.Subject);
        });
    if (Entry == Result.Contingent.end() ||
        (Entry->Notes.empty() && Entry->Edits.empty()))
      return Refuse("is in " + Files.displayName(Definer->MainFile) +
                    ", and cannot be annotated as it stands");
    if (!Entry->preferredFix(/*AllowUnsafe=*/true)) {
      F.refuse(
          StringRef(Entry->Notes.back().Message).substr(NoFixPrefix.size()),
          Entry->Notes.back().Where);
      return false;
    }
    absorb(F, *Entry);
    Joined.push_back(Definer);
  }
  return true;
}

/// Whether \p Input may use the subject in a way that its parse does not show.
bool Judge::mayHide(const InputFile &Input, const Premise &Needed) {
  const auto *Holders = Words.filesWith(Needed.Word, Breadth::Project);
  if (!Holders || !llvm::binary_search(*Holders, Input.Path))
    return false;
  bool Hides = !Needed.Subject;
  for (const auto &[Begin, End] : Input.Skipped)
    forEachWord(Files.text(Input.Path).slice(Begin, End),
                [&](StringRef Word) { Hides |= Word == Needed.Word; });
  return Hides;
}

bool Judge::settleUsers(ParsedFinding &F, const Premise &Needed,
                        Parties &Joined) {
  bool IsShown = Links.hasSeenAll(Needed.Word, Breadth::Project);
  const UnitView &Own = *Joined.front();
  for (const UnitView &Other : Units) {
    if (!Other.Result->input(Needed.Where.File) &&
        (Needed.What != Assumption::NoOtherLinker ||
         !Links.mayLink(Other, Own, Needed.Subject)))
      continue;
    for (const InputFile &Input : Other.Result->Inputs) {
      if (llvm::any_of(Joined, [&](const UnitView *Party) {
            return Party->Result->input(Input.Path);
          }))
        continue;
      if (!llvm::binary_search(Input.Mentions, Needed.Subject)) {
        IsShown &= !mayHide(Input, Needed);
      } else if (askConsent(F, *Own.Result, *Other.Result) == Consent::Joined) {
        Joined.push_back(&Other);
      } else {
        F.refuse(
            Files.displayName(Input.Path) + " also uses '" + Needed.Word +
                "', and the edit may not suit it; change them together by hand",
            Needed.Where);
        return false;
      }
    }
  }
  return IsShown;
}

void Judge::settlePremises(ParsedFinding &F, const UnitView &Own) {
  if (F.Premises.empty())
    return;
  std::vector<const ParseResult *> Builds;
  for (const UnitView &Other : Units)
    if (Other.MainFile == Own.MainFile)
      Builds.push_back(Other.Result);
  if (settleSkippedText(F, *Own.Result, Builds))
    return F.refuse("the build configurations of " +
                        Files.displayName(Own.MainFile) +
                        " disagree about the edit; write one that suits both",
                    F.Where);

  Parties Joined = {&Own};
  std::vector<Premise> Left;
  // A fix that joins brings premises of its own, and a refusal ends them all.
  for (size_t Next = 0; Next < F.Premises.size(); ++Next) {
    const Premise Needed = F.Premises[Next];
    const bool IsShown = Needed.What == Assumption::DefinedForDevice
                             ? settleDefinition(F, Needed, Joined)
                         : Needed.What == Assumption::NoOtherUser ||
                                 Needed.What == Assumption::NoOtherLinker
                             ? settleUsers(F, Needed, Joined)
                             : false;
    if (!IsShown)
      Left.push_back(Needed);
  }
  F.Premises = std::move(Left);
  F.restate();
}

void weighFindings(MutableArrayRef<UnitView> Units, Census &Words,
                   SourceFiles &Files) {
  Judge Whole(Units, Words, Files);
  for (UnitView &Unit : Units)
    for (ParsedFinding F : llvm::concat<const ParsedFinding>(
             Unit.Result->Findings, Unit.Result->Contingent))
      if (Whole.stands(F, Unit)) {
        Whole.settlePremises(F, Unit);
        Unit.Findings.push_back(std::move(F));
      }
}

} // namespace clang::cutidy
