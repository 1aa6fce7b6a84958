//===- Diff.cpp - Unified diffs -------------------------------------------===//

#include "cutidy/Report/Diff.h"
#include "cutidy/Report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cutidy {
namespace {

using Lines = ArrayRef<StringRef>;

/// Lines that give way to others. Both are slices of their files' lines.
struct Change {
  Lines Old;
  Lines New;
};

/// One half of Myers's search for a shortest edit script in linear space.
class Search {
public:
  Search(Lines Old, Lines New, bool Backward)
      : Old(Old), New(New), Backward(Backward), N(Old.size()), M(New.size()),
        Furthest(N + M + 3, Unreached) {}

  /// How many old lines the best path on diagonal \p K has passed.
  int reach(int K) const {
    return K < -M || K > N ? Unreached : Furthest[K + M + 1];
  }

  /// Extends the path on diagonal \p K by its \p D'th edit.
  int advance(int D, int K) {
    int X = D == 0 ? 0 : Unreached;
    if (int Left = reach(K - 1); Left != Unreached && Left < N)
      X = Left + 1;
    if (int Above = reach(K + 1); Above != Unreached && Above - K <= M)
      X = std::max(X, Above);
    if (X == Unreached)
      return X;
    while (X < N && X - K < M && at(Old, X) == at(New, X - K))
      ++X;
    return Furthest[K + M + 1] = X;
  }

  static constexpr int Unreached = -1;

private:
  StringRef at(Lines L, int I) const {
    return L[Backward ? L.size() - 1 - I : I];
  }

  Lines Old, New;
  bool Backward;
  int N, M;
  std::vector<int> Furthest;
};

} // namespace

/// A point halfway along a shortest edit script.
static std::pair<int, int> findMiddle(Lines Old, Lines New) {
  int N = Old.size(), M = New.size();
  Search Forward(Old, New, false), Backward(Old, New, true);
  for (int D = 0;; ++D)
    for (auto [Self, Other] :
         {std::pair(&Forward, &Backward), std::pair(&Backward, &Forward)})
      for (int K = -D; K <= D; K += 2) {
        int X = Self->advance(D, K), Opposite = Other->reach(N - M - K);
        if (X != Search::Unreached && Opposite != Search::Unreached &&
            X + Opposite >= N)
          return Self == &Forward ? std::pair(X, X - K)
                                  : std::pair(N - X, M - X + K);
      }
}

static void findChanges(Lines Old, Lines New, std::vector<Change> &Changes) {
  while (!Old.empty() && !New.empty() && Old.front() == New.front())
    Old = Old.drop_front(), New = New.drop_front();
  while (!Old.empty() && !New.empty() && Old.back() == New.back())
    Old = Old.drop_back(), New = New.drop_back();
  if (Old.empty() && New.empty())
    return;

  if (!Old.empty() && !New.empty()) {
    auto [X, Y] = findMiddle(Old, New);
    findChanges(Old.take_front(X), New.take_front(Y), Changes);
    findChanges(Old.drop_front(X), New.drop_front(Y), Changes);
  } else if (!Changes.empty() && Changes.back().Old.end() == Old.begin()) {
    Change &Last = Changes.back();
    Last = {{Last.Old.begin(), Old.end()}, {Last.New.begin(), New.end()}};
  } else {
    Changes.push_back({Old, New});
  }
}

/// Lines keep their ends, which a patch has to reproduce.
static std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Result;
  while (!Text.empty()) {
    size_t End = Text.find('\n');
    Result.push_back(End == StringRef::npos ? Text : Text.take_front(End + 1));
    Text = Text.drop_front(Result.back().size());
  }
  return Result;
}

static void printLines(char Sign, Lines L, raw_ostream &OS) {
  for (StringRef Line : L) {
    bool HasEnd = Line.consume_back("\n");
    if (Sign != ' ')
      OS.changeColor(Sign == '+' ? raw_ostream::GREEN : raw_ostream::RED);
    // Nobody applies what a terminal shows, and it would obey escapes.
    if (OS.is_displayed())
      OS << Sign << printable(Line.rtrim('\r'));
    else
      OS << Sign << Line;
    OS.resetColor() << (HasEnd ? "\n" : "\n\\ No newline at end of file\n");
  }
}

constexpr ptrdiff_t ContextLines = 3;

static void printHunk(ArrayRef<Change> Hunk, Lines Old, Lines New,
                      raw_ostream &OS) {
  const Change &First = Hunk.front(), &Last = Hunk.back();
  ptrdiff_t Before = std::min(ContextLines, First.Old.begin() - Old.begin());
  ptrdiff_t After = std::min(ContextLines, Old.end() - Last.Old.end());
  auto PrintRange = [&](char Sign, Lines From, Lines To, Lines File) {
    ptrdiff_t Count = To.end() - From.begin() + Before + After;
    ptrdiff_t Start = From.begin() - File.begin() - Before;
    OS << Sign << Start + (Count != 0) << ',' << Count << ' ';
  };
  OS.changeColor(raw_ostream::CYAN) << "@@ ";
  PrintRange('-', First.Old, Last.Old, Old);
  PrintRange('+', First.New, Last.New, New);
  OS << "@@";
  OS.resetColor() << '\n';

  const StringRef *Next = First.Old.begin() - Before;
  for (const Change &C : Hunk) {
    printLines(' ', {Next, C.Old.begin()}, OS);
    printLines('-', C.Old, OS);
    printLines('+', C.New, OS);
    Next = C.Old.end();
  }
  printLines(' ', {Next, Next + After}, OS);
}

static void printName(StringRef Lead, const std::string &Name,
                      raw_ostream &OS) {
  OS << Lead;
  if (printable(Name) != Name || Name.find_first_of("\t\"\\") != Name.npos)
    (OS << '"').write_escaped(Name) << '"';
  else
    OS << Name << (StringRef(Name).contains(' ') ? "\t" : "");
  OS << '\n';
}

void printDiff(StringRef Name, StringRef OldText, StringRef NewText,
               raw_ostream &OS) {
  std::vector<StringRef> Old = splitLines(OldText), New = splitLines(NewText);
  std::vector<Change> Changes;
  findChanges(Old, New, Changes);
  if (Changes.empty())
    return;

  // After a "diff --git" line, git would start the paths at the top of the
  // repository and not in the working folder.
  printName("--- ", "a/" + Name.str(), OS);
  printName("+++ ", "b/" + Name.str(), OS);
  for (ArrayRef<Change> Rest = Changes; !Rest.empty();) {
    size_t Count = 1;
    while (Count != Rest.size() &&
           Rest[Count].Old.begin() - Rest[Count - 1].Old.end() <=
               2 * ContextLines)
      ++Count;
    printHunk(Rest.take_front(Count), Old, New, OS);
    Rest = Rest.drop_front(Count);
  }
}

/// The text of \p Part, a slice of the \p All lines of \p Text.
static StringRef textOf(Lines Part, Lines All, StringRef Text) {
  auto Start = [&](const StringRef *Line) {
    return Line == All.end() ? Text.size() : Line->data() - Text.data();
  };
  return Text.slice(Start(Part.begin()), Start(Part.end()));
}

std::vector<FileEdit> diffAsEdits(StringRef File, StringRef OldText,
                                  StringRef NewText) {
  std::vector<StringRef> Old = splitLines(OldText), New = splitLines(NewText);
  std::vector<Change> Changes;
  findChanges(Old, New, Changes);
  std::vector<FileEdit> Edits;
  for (const Change &C : Changes) {
    StringRef From = textOf(C.Old, Old, OldText);
    Edits.push_back({File.str(), unsigned(From.data() - OldText.data()),
                     unsigned(From.size()), textOf(C.New, New, NewText).str()});
  }
  return Edits;
}

} // namespace clang::cutidy
