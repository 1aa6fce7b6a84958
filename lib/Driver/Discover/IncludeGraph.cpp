//===- IncludeGraph.cpp - Who may include a file --------------------------===//

#include "../Paths.h"
#include "IncludeGraph.h"
#include "cutidy/Report/SourceFiles.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace path = llvm::sys::path;
namespace directives = dependency_directives_scan;

struct IncludeGraph::Search {
  ArrayRef<std::string> Dirs;
  llvm::StringSet<> &Visited;
  std::vector<std::string> Pending;

  void visit(const std::string &Path) {
    if (Visited.insert(Path).second)
      Pending.push_back(Path);
  }
};

bool IncludeGraph::isInstalled(StringRef Dir) {
  if (Dir.empty() || llvm::is_contained(Scope.Roots, Dir) ||
      llvm::is_contained(Scope.Named, Dir))
    return false;
  if (auto Known = InstalledFolders.find(Dir); Known != InstalledFolders.end())
    return Known->second;
  // A build folder holds generated headers, wherever it is.
  const bool Result = !llvm::sys::fs::exists(Dir + "/compile_commands.json") &&
                      (Dir == "/usr" || Dir == "/opt" ||
                       (mayBeOneProject(Dir) && holdsPackages(Dir)) ||
                       isInstalled(path::parent_path(Dir)));
  return InstalledFolders[Dir] = Result;
}

const IncludeGraph::Node &IncludeGraph::scan(StringRef Path) {
  auto [It, IsNew] = Nodes.try_emplace(Path);
  Node &N = It->second;
  if (!IsNew || !llvm::sys::fs::is_regular_file(Path))
    return N;
  N.Exists = true;
  N.RealPath = resolvedPath(Path);
  Readers[N.RealPath].insert(Path);
  Readers[Path].insert(N.RealPath);
  N.IsInstalled = isInstalled(path::parent_path(N.RealPath));
  if (N.IsInstalled)
    return N;
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
  Text.consume_front("\xEF\xBB\xBF");
  SmallVector<directives::Token, 0> Tokens;
  SmallVector<directives::Directive, 0> Directives;
  N.HasComputedInclude =
      scanSourceForDependencyDirectives(Text, Tokens, Directives);
  for (const directives::Directive &D : Directives) {
    // The tokens of a directive are '#', its name and its operands.
    if (D.Tokens.size() < 3 || !llvm::is_contained({directives::pp_include,
                                                    directives::pp_include_next,
                                                    directives::pp_import},
                                                   D.Kind))
      continue;
    if (D.Tokens[2].is(tok::header_name))
      N.Includes.emplace_back(
          Text.substr(D.Tokens[2].Offset, D.Tokens[2].Length));
    else
      N.HasComputedInclude = true;
  }
  return N;
}

void IncludeGraph::follow(StringRef Includer, StringRef Spelling, StringRef Dir,
                          Search &Current) {
  const StringRef Name = Spelling.drop_front().drop_back();
  auto Try = [&](StringRef Dir) {
    const std::string Path = absolutePath(Name, Dir);
    // A file that was deleted may have hidden another.
    Readers[Path].insert(Includer);
    if (!scan(Path).Exists)
      return false;
    Current.visit(Path);
    return true;
  };
  if (Spelling.starts_with("\"") && Try(Dir) &&
      Includer != absolutePath(Name, Dir))
    return;
  if (llvm::count_if(Current.Dirs, Try) != 0)
    return;
  const StringRef Tail = Name.contains("./") ? Name.rsplit("./").second : Name;
  Unresolved[path::filename(Name)]["/" + Tail.str()].insert(Includer);
}

void IncludeGraph::add(StringRef File, const tooling::CompileCommand &Command) {
  const CommandPaths Paths = pathsOf(Command);
  Search Current{Paths.IncludeDirs, VisitedBySearchPath[Paths.IncludeDirs]};
  Current.visit(File.str());
  for (StringRef Name :
       llvm::concat<const std::string>(Paths.PreIncludes, Paths.OptionsFiles))
    follow(File, ("\"" + Name + "\"").str(), Command.Directory, Current);
  while (!Current.Pending.empty()) {
    const std::string Path = std::move(Current.Pending.back());
    Current.Pending.pop_back();
    for (StringRef Spelling : scan(Path).Includes)
      follow(Path, Spelling, path::parent_path(Path), Current);
  }
}

llvm::StringSet<> IncludeGraph::readersOf(const llvm::StringSet<> &Files,
                                          Macros Computed) const {
  llvm::StringSet<> Found;
  std::vector<StringRef> Pending;
  auto Add = [&](auto &&Paths) {
    for (StringRef Path : Paths)
      if (Found.insert(Path).second)
        Pending.push_back(Path);
  };
  Add(Files.keys());
  if (Computed == Macros::NameAnything && !Files.empty())
    for (const auto &[Path, N] : Nodes)
      if (N.HasComputedInclude)
        Add(ArrayRef(Path));
  while (!Pending.empty()) {
    const StringRef Path = Pending.back();
    Pending.pop_back();
    if (auto It = Readers.find(Path); It != Readers.end())
      Add(It->second.keys());
    if (auto It = Unresolved.find(path::filename(Path)); It != Unresolved.end())
      for (const auto &[Tail, Includers] : It->second)
        if (Path.ends_with(Tail))
          Add(Includers.keys());
  }
  return Found;
}

std::vector<std::string> IncludeGraph::files() const {
  std::vector<std::string> Files;
  for (const auto &[Path, N] : Nodes)
    if (N.Exists && !N.IsInstalled)
      Files.push_back(N.RealPath);
  llvm::sort(Files);
  Files.erase(llvm::unique(Files), Files.end());
  return Files;
}

} // namespace clang::cutidy
