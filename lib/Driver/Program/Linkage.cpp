//===- Linkage.cpp - Which files make up a program ------------------------===//

#include "Linkage.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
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
    for (const StoreRecord &Store : Summary.Stores)
      Stores[Store.Holder].emplace_back(&Unit, &Store);
    if (Unit.Result->compiles() && Unit.Result->Skipped.empty() &&
        Unit.Result->ErrorsOfTargets.empty())
      for (const InputFile &Input : Unit.Result->Inputs)
        Parsed.insert(Input.Path);
    if (Unit.Result->compiles())
      for (const InputFile &Input : Unit.Result->Inputs)
        Compiled.insert(Input.Path);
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
        for (const InputRanges &Case :
             Call->Arguments.evaluate(Outer.Arguments))
          All.push_back({Outer.Call ? Outer.Call : Call, Case});
  }
  // A function that nothing uses is there for someone else.
  if (!IsComplete || !IsUsed)
    All.emplace_back();
  return All;
}

const FilePosition *Linkage::hostOriginOf(const UnitView &User,
                                          ArrayRef<Symbol> Holders,
                                          StringRef Names) const {
  llvm::MapVector<Symbol, StringRef> All;
  for (const Symbol Holder : Holders) {
    const auto [Name, Rest] = Names.split(' ');
    All.insert({Holder, Name});
    Names = Rest;
  }
  const FilePosition *Found = nullptr;
  for (size_t Next = 0; Next < All.size(); ++Next) {
    bool IsKnown = false;
    for (const auto &[Unit, Store] : Stores.lookup(All.begin()[Next].first)) {
      if (areTwoPrograms(User, *Unit))
        continue;
      IsKnown = true;
      if (Store->What == StoreRecord::Unknown)
        return nullptr;
      if (Store->What == StoreRecord::Copy)
        All.insert({Store->From, Store->Word});
      // A program of one file has been traced, which is more exact.
      else if (Store->What == StoreRecord::Host && !Found &&
               (Unit != &User || !User.Result->Summary.HasMain))
        Found = &Store->Where;
    }
    if (!IsKnown) {
      Words.filesWith(All.begin()[Next].second,
                      neighboursOf(User.Result->Summary));
      return nullptr;
    }
  }

  const Breadth Among = neighboursOf(User.Result->Summary);
  if (const auto *Mains = Words.filesWith(Census::Main, Among);
      !Mains || (Mains->empty() && Among != Breadth::Parts))
    return nullptr;
  bool IsComplete = true;
  // Unlike a fix, a finding may stand although Clang has skipped a function.
  for (const StringRef Name : All.values()) {
    const auto *Files = Words.filesWith(Name, Among);
    IsComplete &= Files && llvm::all_of(*Files, [&](StringRef File) {
                    return Compiled.contains(File);
                  });
  }
  if (!IsComplete || !Found)
    return nullptr;
  const std::string Exemptions =
      ("cudaHostRegister cuMemHostRegister " + PageableQueries).str();
  for (const StringRef Name : llvm::split(Exemptions, ' ')) {
    const auto *Files = Words.filesWith(Name, Among);
    IsComplete &= Files && Files->empty();
  }
  return IsComplete ? Found : nullptr;
}

} // namespace clang::cutidy
