//===- Linkage.cpp - Which files make up a program ------------------------===//

#include "Linkage.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

Linkage::Linkage(ArrayRef<UnitView> Units, Census &Words) : Words(Words) {
  SmallVector<std::pair<const UnitView *, Symbol>> Pending;
  for (const UnitView &Unit : Units) {
    const FileSummary &Summary = Unit.Result->Summary;
    for (const Symbol Function : Summary.Defines)
      Definers[Function].push_back(&Unit);
    for (const CallRecord &Call : Summary.Calls)
      Calls[Call.Callee].emplace_back(&Unit, &Call);
    if (Unit.Result->compiles() && Unit.Result->Skipped.empty() &&
        Unit.Result->ErrorsOfTargets.empty())
      for (const InputFile &Input : Unit.Result->Inputs)
        Parsed.insert(Input.Path);
    Pending.emplace_back(&Unit, 0);
  }

  while (!Pending.empty()) {
    const auto [Unit, Function] = Pending.pop_back_val();
    const auto &Onward = Unit->Result->Summary.DeviceCalls;
    if (const auto Callees = Onward.find(Function); Callees != Onward.end())
      for (const Symbol Callee : Callees->second)
        for (const UnitView *Definer : definersFor(*Unit, Callee))
          if (Reached.insert({Definer, Callee}).second)
            Pending.emplace_back(Definer, Callee);
  }
}

static bool areTwoPrograms(const UnitView &A, const UnitView &B) {
  return A.MainFile != B.MainFile && A.Result->Summary.HasMain &&
         B.Result->Summary.HasMain;
}

/// How many folders two paths have in common.
static ptrdiff_t nearness(StringRef A, StringRef B) {
  return std::count(A.begin(), std::ranges::mismatch(A, B).in1, '/');
}

SmallVector<const UnitView *, 1> Linkage::definersFor(const UnitView &User,
                                                      Symbol Function) const {
  SmallVector<const UnitView *, 1> Found = Definers.lookup(Function);
  if (llvm::is_contained(Found, &User))
    return {&User};
  llvm::erase_if(Found, [&](const UnitView *Other) {
    return areTwoPrograms(User, *Other);
  });
  ptrdiff_t Nearest = 0;
  for (const UnitView *Other : Found)
    Nearest = std::max(Nearest, nearness(User.MainFile, Other->MainFile));
  llvm::erase_if(Found, [&](const UnitView *Other) {
    return nearness(User.MainFile, Other->MainFile) < Nearest;
  });
  return Found;
}

bool Linkage::mayLink(const UnitView &User, const UnitView &Owner,
                      Symbol Subject) const {
  return llvm::binary_search(Owner.Result->Summary.Defines, Subject)
             ? llvm::is_contained(definersFor(User, Subject), &Owner)
             : !areTwoPrograms(User, Owner);
}

bool Linkage::hasSeenAll(StringRef Word, Breadth Among) const {
  const auto *Mains = Words.filesWith(Census::Main, Among),
             *Files = Words.filesWith(Word, Among);
  return Mains && (!Mains->empty() || Among == Breadth::Parts) && Files &&
         llvm::all_of(*Files,
                      [&](StringRef File) { return Parsed.contains(File); });
}

std::vector<Linkage::Arrival> Linkage::arrivalsAt(const UnitView &Definer,
                                                  const Formula &Size,
                                                  bool Searches,
                                                  unsigned Depth) const {
  constexpr unsigned MaxDepth = 4, MaxArrivals = 256;
  if (!Size.Function || Depth == MaxDepth)
    return {{}};

  std::vector<Arrival> All;
  bool IsComplete =
      Searches &&
      hasSeenAll(Size.FunctionName, neighboursOf(Definer.Result->Summary));
  bool IsUsed =
      llvm::any_of(Definer.Result->Inputs, [&](const InputFile &Input) {
        return llvm::binary_search(Input.Mentions, Size.Function);
      });
  for (const auto &[Caller, Call] : Calls.lookup(Size.Function)) {
    if (!mayLink(*Caller, Definer, Size.Function))
      continue;
    IsUsed = true;
    IsComplete &= All.size() < MaxArrivals;
    if (All.size() < MaxArrivals)
      for (const Arrival &Outer :
           arrivalsAt(*Caller, Call->Arguments, Searches, Depth + 1))
        for (InputRanges &Case : Call->Arguments.evaluate(Outer.Arguments))
          All.push_back({Outer.Call ? Outer.Call : Call, std::move(Case)});
  }
  // A function that nothing uses is there for someone else.
  if (!IsComplete || !IsUsed)
    All.emplace_back();
  return All;
}

} // namespace clang::cutidy
