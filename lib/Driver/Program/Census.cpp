//===- Census.cpp - The files that may name a symbol ----------------------===//

#include "../Fix/UnseenUsers.h"
#include "../Paths.h"
#include "cutidy/Driver/Program/Census.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::cutidy {

void forEachWord(StringRef Text, llvm::function_ref<void(StringRef)> Visit) {
  const auto IsInWord = [](char C) {
    return isAsciiIdentifierContinue(C, /*AllowDollar=*/true) || !isASCII(C);
  };
  Text.consume_front("\xEF\xBB\xBF");
  for (const char *Next = Text.begin();
       (Next = std::find_if(Next, Text.end(), IsInWord)) != Text.end();) {
    const char *Begin =
        std::exchange(Next, std::find_if_not(Next, Text.end(), IsInWord));
    Visit(StringRef(Begin, Next - Begin));
  }
}

const std::vector<std::string> *Census::filesWith(StringRef Word,
                                                  Breadth Among) {
  const CensusRecord::Question Asked(Among, Word);
  if (const auto Known = Answers.find(Asked); Known != Answers.end())
    return &Known->second;
  // An operator has no word to look for.
  if (!Word.empty() && (MaySearch || Recalled.FilesWith.contains(Asked)))
    Open.insert(Asked);
  return nullptr;
}

void Census::search() {
  for (const Breadth Among :
       {Breadth::Parts, Breadth::Built, Breadth::Project}) {
    llvm::StringMap<std::vector<std::string> *> Wanted;
    for (const CensusRecord::Question &Asked : Open)
      if (const auto Known = Recalled.FilesWith.find(Asked);
          Known != Recalled.FilesWith.end())
        Answers.insert(*Known);
      else if (Asked.first == Among)
        Wanted[Asked.second] = &Answers[Asked];
    if (Wanted.empty())
      continue;

    for (const std::string &File : Sources.sources(Among != Breadth::Project)) {
      const auto Note = [&](std::vector<std::string> *Files) {
        if (Files && (Files->empty() || Files->back() != File))
          Files->push_back(File);
      };
      const auto Buffer = llvm::MemoryBuffer::getFile(File);
      // A file that cannot be read may hold anything.
      if (!Buffer) {
        for (const auto &[Word, Files] : Wanted)
          Note(Word == Main ? nullptr : Files);
        continue;
      }
      const StringRef Text = (*Buffer)->getBuffer();
      SmallVector<std::vector<std::string> *> Holders;
      bool HasMain = false;
      forEachWord(Text, [&](StringRef Word) {
        const bool IsMain =
            Word == "main" &&
            Text.substr(Word.end() - Text.begin()).ltrim().starts_with("(");
        HasMain |= IsMain;
        if (auto *Files = Wanted.lookup(IsMain ? StringRef(Main) : Word))
          Holders.push_back(Files);
      });
      if (!HasMain || Among != Breadth::Parts)
        llvm::for_each(Holders, Note);
    }
  }
}

llvm::Error Census::bringIn(const std::set<std::string> &Files) {
  // A header is read best through a file that includes it.
  for (const bool Headers : {false, true}) {
    llvm::StringSet<> Read;
    for (size_t I = 0; I != Units.size(); ++I) {
      Read.insert(Units.unit(I).File);
      if (Units.original(I).compiles())
        Read.insert_range(llvm::map_range(Units.original(I).Inputs,
                                          std::mem_fn(&InputFile::Path)));
    }
    for (const SourceUnit &Unit : Work.Units)
      Read.insert(Unit.File);

    std::set<std::string> Missing;
    for (const std::string &File : Files)
      if (!Read.contains(File) && hasHeaderExtension(File) == Headers)
        Missing.insert(File);
    llvm::StringSet<> Taken;
    for (const auto &[Unit, Result] : Recalled.Witnesses)
      if (Missing.contains(Unit.File)) {
        Units.add(Unit, Result);
        Taken.insert(Unit.File);
      }
    std::erase_if(Missing, [&](StringRef File) {
      return !MaySearch || Taken.contains(File);
    });
    if (!Missing.empty() && !Recalled.FilesWith.empty()) {
      const std::vector<std::string> Here =
          Sources.sources(/*OnlyBuilt=*/false);
      std::erase_if(Missing, [&](StringRef File) {
        return !llvm::binary_search(Here, File);
      });
    }

    for (UnseenUsers Unseen(Sources, Units);
         !Missing.empty() && Unseen.bringIn(Missing);)
      if (llvm::Error E = Units.start())
        return E;
  }
  return llvm::Error::success();
}

Expected<bool> Census::answer() {
  if (Open.empty())
    return false;
  search();
  // So common a word is not worth the parses, and its question stays open.
  constexpr ptrdiff_t MaxWitnesses = 48;
  const auto IsOutside = [&](StringRef File) {
    return !hasHeaderExtension(File) &&
           !std::ranges::binary_search(
               Work.Units, File, {},
               [](const SourceUnit &Unit) { return StringRef(Unit.File); });
  };
  std::set<std::string> Files;
  for (const CensusRecord::Question &Asked : std::exchange(Open, {}))
    if (Asked.second != Main &&
        llvm::count_if(Answers[Asked], IsOutside) <= MaxWitnesses)
      Files.insert(Answers[Asked].begin(), Answers[Asked].end());
  if (llvm::Error E = bringIn(Files))
    return std::move(E);
  return true;
}

Expected<CensusRecord> Census::answerForShard() {
  const auto Ask = [&](StringRef Word, Breadth Among) {
    if (!Word.empty()) {
      filesWith(Word, Among);
      filesWith(Main, Among);
    }
  };
  for (bool IsNew = true; IsNew;) {
    for (size_t I = 0; I != Units.size(); ++I) {
      const ParseResult &Result = Units.original(I);
      const Breadth Linked = neighboursOf(Result.Summary);
      for (const ParsedFinding &F : llvm::concat<const ParsedFinding>(
               Result.Findings, Result.Contingent)) {
        Ask(F.Basis.Word, Linked);
        for (const SizeLimit &Each : F.Basis.Limits)
          Ask(Each.Size.FunctionName, Linked);
        for (const Premise &Each : F.Premises)
          Ask(Each.Word, Each.What == Assumption::DefinedForDevice
                             ? Linked
                             : Breadth::Project);
      }
      for (const CallRecord &Call : Result.Summary.Calls)
        Ask(Call.Arguments.FunctionName, Linked);
    }
    if (llvm::Error E = answer().moveInto(IsNew))
      return std::move(E);
  }
  return CensusRecord{Answers};
}

void Census::recall(CensusRecord Shards, bool Searches) {
  Recalled = std::move(Shards);
  MaySearch = Searches;
}

} // namespace clang::cutidy
