//===- HeaderPlan.cpp - Which headers to precompile for a file ------------===//

#include "HeaderPlan.h"
#include "cutidy/Driver/Run/ParseResult.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StableHashing.h"

#include "ConditionGuess.h"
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
    Cxx.LineComment = true;
    for (const StringRef Flag :
         llvm::concat<const std::string>(Flags.Common, Flags.Macros))
      if (Flag.starts_with("-D"))
        Conditions.define(Flag.contains('=') ? Flag.substr(2).str()
                                             : (Flag.substr(2) + "=1").str());
  }

  void scanSources() {
    for (const std::string &Source : Flags.Sources)
      if (&Source == &Flags.Sources.back())
        scanFile(Source, 0);
      else
        includeOwn(Source, 0);
  }

  /// The standard's and the toolkit's, which may be included in any order.
  std::set<std::string> Unordered;
  /// Has the other libraries' headers, in the order of their inclusion.
  HeaderPlan Plan;

private:
  static constexpr unsigned MaxDepth = 64;

  /// Says whether the file seems to have an include guard.
  bool scanFile(StringRef Name, unsigned Depth) {
    SmallString<256> Path;
    if (Depth > MaxDepth || llvm::sys::fs::real_path(Name, Path))
      return false;
    const auto [Known, IsNew] = AreGuarded.try_emplace(Path);
    bool &IsGuarded = Known->second;
    if (!IsNew)
      return IsGuarded;
    const StringRef Dir = llvm::sys::path::parent_path(Name);
    if (const auto Edited = Overlay.find(Path.str()); Edited != Overlay.end())
      IsGuarded = scanText(Edited->second, Dir, Depth);
    else if (const auto Buffer = llvm::MemoryBuffer::getFile(Path))
      IsGuarded = scanText((*Buffer)->getBuffer(), Dir, Depth);
    return IsGuarded;
  }

  /// An opening may end inside the header, or else take all of it.
  void includeOwn(StringRef Path, unsigned Depth) {
    const bool WasOpening = IsOpening;
    const size_t Before = SoFar.Headers.size();
    IsOpening = scanFile(Path, Depth + 1) && WasOpening && !Pushed &&
                llvm::sys::path::is_absolute(Path) && !Path.contains('>');
    if (!IsOpening)
      return;
    SoFar.Headers.resize(Before);
    SoFar.Headers.emplace_back(Path);
    Plan.Openings.push_back(SoFar);
  }

  bool scanText(StringRef Text, StringRef Dir, unsigned Depth) {
    SmallVector<scan::Token, 0> Tokens;
    SmallVector<scan::Directive, 0> Directives;
    if (scanSourceForDependencyDirectives(Text, Tokens, Directives))
      return false;
    const size_t StartOfCode =
        IsOpening ? Lexer::ComputePreamble(Text, Cxx).Size : 0;
    // The tokens of a directive are '#', its name and its operands.
    const auto Operand = [&](const scan::Directive &D) {
      return D.Tokens.size() > 2
                 ? Text.substr(D.Tokens[2].Offset, D.Tokens[2].Length)
                 : "";
    };

    for (const scan::Directive &D : Directives) {
      // What the preprocessor has pushed is not precompiled.
      IsOpening &= D.Kind != scan::pp_pragma_push_macro &&
                   (D.Tokens.empty() || D.Tokens.front().Offset < StartOfCode);
      Pushed += (D.Kind == scan::pp_pragma_push_macro) -
                (D.Kind == scan::pp_pragma_pop_macro);
      Conditions.follow(D, Text);
      if (!Conditions.isLive())
        continue;
      if (D.Kind == scan::pp_define)
        define(D, Text);
      else if (D.Kind == scan::pp_undef)
        Conditions.undefine(Operand(D));
      else if (D.Kind == scan::pp_include)
        include(Operand(D), Dir, Depth);
    }

    SoFar.Bytes += Text.size();
    SoFar.Hash = llvm::stable_hash_combine(SoFar.Hash, hashContents(Text));

    // The last directive stands for the end of the file.
    const auto Has = [&](size_t Index, scan::DirectiveKind Kind) {
      return Index < Directives.size() && Directives[Index].Kind == Kind;
    };
    return llvm::is_contained(
               llvm::map_range(Directives, std::mem_fn(&scan::Directive::Kind)),
               scan::pp_pragma_once) ||
           ((Has(0, scan::pp_ifndef) || Has(0, scan::pp_if)) &&
            Has(1, scan::pp_define) &&
            Has(Directives.size() - 2, scan::pp_endif));
  }

  void define(const scan::Directive &D, StringRef Text) {
    const ArrayRef<scan::Token> Tokens = D.Tokens.drop_front(2).take_until(
        [](const scan::Token &Each) { return Each.is(tok::eod); });
    if (Tokens.empty())
      return;
    Conditions.define(Plan.Definitions.emplace_back(
        Text.slice(Tokens.front().Offset, Tokens.back().getEnd())));
  }

  void addLibraryHeader(StringRef Name) {
    // Files differ mostly in the headers that follow the first few.
    static constexpr size_t SingleHeaders = 3;
    if (Plan.Groups.size() <= SingleHeaders)
      Plan.Groups.emplace_back();
    Plan.Groups.back().push_back(Name.str());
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
    if (const auto *Dir = llvm::find_if(UserDirs, Holds);
        Dir != UserDirs.end()) {
      if (!IsQuoted || Dir != UserDirs.begin())
        SoFar.Dirs.emplace(*Dir);
      return includeOwn((*Dir + "/" + Name).str(), Depth);
    }
    if (IsOpening)
      SoFar.Headers.emplace_back(Name);
    if (!Plan.DefinitionsBefore.try_emplace(Name, Plan.Definitions.size())
             .second)
      return;
    if (llvm::is_contained(StandardHeaders, Name) ||
        llvm::any_of(Flags.ToolkitDirs, Holds))
      Unordered.insert(Name.str());
    else if (llvm::any_of(Flags.SystemDirs, Holds))
      addLibraryHeader(Name);
  }

  const HeaderFlags &Flags;
  const FileContents &Overlay;
  /// By real path, for each file that has been scanned.
  llvm::StringMap<bool> AreGuarded;
  /// Whether no code has come, other than in the headers of `SoFar`.
  bool IsOpening = true;
  Opening SoFar;
  /// How many `push_macro` lack their `pop_macro`.
  int Pushed = 0;
  LangOptions Cxx;
  ConditionGuess Conditions;
};

} // namespace

HeaderPlan planHeaders(const HeaderFlags &Flags, const FileContents &Overlay) {
  HeaderScanner Scanner(Flags, Overlay);
  Scanner.scanSources();

  // A library may cost more than all else, so its headers come first.
  HeaderPlan Plan = std::move(Scanner.Plan);
  for (const StringRef Header : LargeHeaders)
    if (Scanner.Unordered.erase(Header.str()))
      Plan.Groups.push_back({Header.str()});
  Plan.Groups.emplace_back(Scanner.Unordered.begin(), Scanner.Unordered.end());
  return Plan;
}

} // namespace clang::cutidy
