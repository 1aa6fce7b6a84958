//===- HeaderPlan.cpp - Which headers to precompile for a file ------------===//

#include "HeaderPlan.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/SetVector.h"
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
      : Flags(Flags), Overlay(Overlay) {}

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
  /// Those of other libraries.
  llvm::SetVector<std::string, HeaderGroup, std::set<std::string>> Ordered;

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

    // Only an include guard is taken to hold.
    const bool HasGuard = Directives.size() > 1 &&
                          Directives[0].Kind == scan::pp_ifndef &&
                          Directives[1].Kind == scan::pp_define &&
                          Operand(Directives[0]) == Operand(Directives[1]);
    unsigned OpenConditions = 0;
    for (const scan::Directive &D : llvm::drop_begin(Directives, HasGuard)) {
      if (llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                             D.Kind))
        ++OpenConditions;
      else if (D.Kind == scan::pp_endif && OpenConditions > 0)
        --OpenConditions;
      else if (D.Kind == scan::pp_include && OpenConditions == 0)
        include(Operand(D), Dir, Depth);
    }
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
      Ordered.insert(Name.str());
  }

  const HeaderFlags &Flags;
  const FileContents &Overlay;
  llvm::StringSet<> Scanned;
};

} // namespace

std::vector<HeaderGroup> planHeaders(const HeaderFlags &Flags,
                                     const FileContents &Overlay) {
  HeaderScanner Scanner(Flags, Overlay);
  for (const std::string &Source : Flags.Sources)
    Scanner.scanFile(Source);

  std::vector<HeaderGroup> Plan;
  for (const StringRef Header : LargeHeaders)
    if (Scanner.Unordered.erase(Header.str()))
      Plan.push_back({Header.str()});
  Plan.emplace_back(Scanner.Unordered.begin(), Scanner.Unordered.end());
  Plan.push_back(Scanner.Ordered.takeVector());
  return Plan;
}

} // namespace clang::cutidy
