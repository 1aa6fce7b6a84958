//===- HeaderPlan.cpp - Which headers to precompile for a file ------------===//

#include "HeaderPlan.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::cutidy {

namespace scan = dependency_directives_scan;

/// Each of these is worth a precompiled header of its own.
static constexpr llvm::StringLiteral LargeHeaders[] = {
    "thrust/device_vector.h",
    "thrust/sort.h",
    "thrust/execution_policy.h",
    "cub/cub.cuh",
    "cooperative_groups.h",
    "cuda_fp16.h",
    "cuda/std/array",
    "iostream",
    "fstream",
    "random",
    "chrono",
    "algorithm",
};

/// The standard headers that take longer to parse than to precompile and load.
static constexpr llvm::StringLiteral StandardHeaders[] = {
    "algorithm",
    "array",
    "atomic",
    "bitset",
    "chrono",
    "complex",
    "condition_variable",
    "deque",
    "execution",
    "filesystem",
    "format",
    "fstream",
    "functional",
    "future",
    "iomanip",
    "iostream",
    "istream",
    "iterator",
    "list",
    "locale",
    "map",
    "memory",
    "mutex",
    "numeric",
    "optional",
    "ostream",
    "queue",
    "random",
    "ranges",
    "regex",
    "set",
    "span",
    "sstream",
    "stack",
    "stdexcept",
    "string",
    "thread",
    "tuple",
    "unordered_map",
    "unordered_set",
    "valarray",
    "variant",
    "vector",
};

namespace {

class HeaderScanner {
public:
  HeaderScanner(const HeaderFlags &Flags, const FileContents &Overlay)
      : Flags(Flags), Overlay(Overlay) {
    for (const StringRef Flag :
         llvm::concat<const std::string>(Flags.Common, Flags.Macros))
      if (Flag.starts_with("-D"))
        Macros.insert(macroNameOf(Flag));
  }

  void scanFile(StringRef Name, unsigned Depth = 0) {
    SmallString<256> Path;
    if (Depth > MaxDepth || llvm::sys::fs::real_path(Name, Path) ||
        !Scanned.insert(Path).second)
      return;
    const StringRef Dir = llvm::sys::path::parent_path(Name);
    if (const auto Edited = Overlay.find(Path.str()); Edited != Overlay.end())
      scanText(Edited->second, Dir, Depth);
    else if (const auto Buffer = llvm::MemoryBuffer::getFile(Path))
      scanText((*Buffer)->getBuffer(), Dir, Depth);
  }

  /// The standard's and the toolkit's, which may be included in any order.
  std::set<std::string> Unordered;
  /// Has the other libraries' headers, in the order of their inclusion.
  HeaderPlan Plan;

private:
  static constexpr unsigned MaxDepth = 64;

  void scanText(StringRef Text, StringRef Dir, unsigned Depth) {
    SmallVector<scan::Token, 0> Tokens;
    SmallVector<scan::Directive, 0> Directives;
    if (scanSourceForDependencyDirectives(Text, Tokens, Directives))
      return;
    // The tokens of a directive are '#', its name and its operands.
    const auto Operand = [&](const scan::Directive &D) {
      return D.Tokens.size() > 2
                 ? Text.substr(D.Tokens[2].Offset, D.Tokens[2].Length)
                 : "";
    };

    // Null where it is not known whether a branch is taken.
    SmallVector<std::optional<bool>> Branches;
    for (const scan::Directive &D : Directives) {
      const bool IsLive =
          llvm::all_of(Branches, [](auto Taken) { return Taken == true; });
      if (D.Kind == scan::pp_ifdef || D.Kind == scan::pp_ifndef)
        Branches.push_back(Macros.contains(Operand(D)) ==
                           (D.Kind == scan::pp_ifdef));
      else if (D.Kind == scan::pp_if)
        Branches.push_back(guessCondition(D.Tokens.drop_front(2), Text));
      else if (D.Kind == scan::pp_define && IsLive)
        define(D, Text);
      else if (D.Kind == scan::pp_include && IsLive)
        include(Operand(D), Dir, Depth);
      else if (Branches.empty())
        continue;
      else if (D.Kind == scan::pp_else && Branches.back())
        Branches.back() = !*Branches.back();
      else if (llvm::is_contained(
                   {scan::pp_elif, scan::pp_elifdef, scan::pp_elifndef},
                   D.Kind))
        Branches.back().reset();
      else if (D.Kind == scan::pp_endif)
        Branches.pop_back();
    }
  }

  void define(const scan::Directive &D, StringRef Text) {
    const ArrayRef<scan::Token> Tokens = D.Tokens.drop_front(2).take_until(
        [](const scan::Token &Each) { return Each.is(tok::eod); });
    if (Tokens.empty())
      return;
    Macros.insert(Text.substr(Tokens.front().Offset, Tokens.front().Length));
    Plan.Definitions.emplace_back(
        Text.slice(Tokens.front().Offset, Tokens.back().getEnd()));
  }

  void addLibraryHeader(StringRef Name) {
    // Files differ mostly in the headers that follow the first few.
    static constexpr size_t SingleHeaders = 3;
    if (!Plan.DefinitionsBefore.try_emplace(Name, Plan.Definitions.size())
             .second)
      return;
    if (Plan.Groups.size() <= SingleHeaders)
      Plan.Groups.emplace_back();
    Plan.Groups.back().push_back(Name.str());
  }

  /// Knows `defined(X)` and its negation.
  std::optional<bool> guessCondition(ArrayRef<scan::Token> Tokens,
                                     StringRef Text) const {
    SmallVector<StringRef> Words;
    for (const scan::Token &Each : Tokens)
      if (!Each.isOneOf(tok::l_paren, tok::r_paren, tok::eod))
        Words.push_back(Text.substr(Each.Offset, Each.Length));
    const bool IsNegated = !Words.empty() && Words.front() == "!";
    if (Words.size() != 2U + IsNegated || Words[IsNegated] != "defined")
      return std::nullopt;
    return Macros.contains(Words.back()) != IsNegated;
  }

  void include(StringRef Spelling, StringRef IncluderDir, unsigned Depth) {
    const bool IsQuoted = Spelling.starts_with("\"");
    if (Spelling.size() < 3 || (!IsQuoted && !Spelling.starts_with("<")))
      return;
    const StringRef Name = Spelling.drop_front().drop_back();
    const auto Holds = [&](StringRef Dir) {
      return llvm::sys::fs::is_regular_file(Dir + "/" + Name);
    };

    SmallVector<StringRef> UserDirs;
    if (IsQuoted) {
      UserDirs.push_back(IncluderDir);
      llvm::append_range(UserDirs, Flags.QuoteDirs);
    }
    llvm::append_range(UserDirs, Flags.IncludeDirs);
    if (const auto *Dir = llvm::find_if(UserDirs, Holds); Dir != UserDirs.end())
      scanFile((*Dir + "/" + Name).str(), Depth + 1);
    else if (llvm::is_contained(StandardHeaders, Name) ||
             llvm::any_of(Flags.ToolkitDirs, Holds))
      Unordered.insert(Name.str());
    else if (llvm::any_of(Flags.SystemDirs, Holds))
      addLibraryHeader(Name);
  }

  const HeaderFlags &Flags;
  const FileContents &Overlay;
  llvm::StringSet<> Scanned;
  /// Those of system headers are missing. A wrong guess costs only time.
  llvm::StringSet<> Macros = {"__cplusplus", "__GNUC__"};
};

} // namespace

HeaderPlan planHeaders(const HeaderFlags &Flags, const FileContents &Overlay) {
  HeaderScanner Scanner(Flags, Overlay);
  for (const std::string &Source : Flags.Sources)
    Scanner.scanFile(Source);

  // A library may cost more than all else, so its headers come first.
  HeaderPlan Plan = std::move(Scanner.Plan);
  for (const StringRef Header : LargeHeaders)
    if (Scanner.Unordered.erase(Header.str()))
      Plan.Groups.push_back({Header.str()});
  Plan.Groups.emplace_back(Scanner.Unordered.begin(), Scanner.Unordered.end());
  return Plan;
}

} // namespace clang::cutidy
