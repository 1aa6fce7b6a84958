//===- IncludeScanner.cpp - Who may include a header ----------------------===//

#include "IncludeScanner.h"
#include "Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

std::vector<StringRef>
valuesOfFlags(const tooling::CompileCommand &ClangCommand,
              ArrayRef<StringRef> Flags) {
  std::vector<StringRef> Values;
  ArrayRef<std::string> Args = ClangCommand.CommandLine;
  for (size_t I = 0; I + 1 < Args.size(); ++I)
    for (StringRef Flag : Flags)
      if (StringRef Arg = Args[I]; Arg.consume_front(Flag)) {
        Values.push_back(Arg.empty() ? StringRef(Args[++I]) : Arg);
        break;
      }
  return Values;
}

const IncludeScanner::Source &IncludeScanner::scan(StringRef Path) {
  auto [It, IsNew] = Sources.try_emplace(Path);
  Source &S = It->second;
  if (!IsNew)
    return S;
  S.RealPath = resolvedPath(Path);
  S.Exists = llvm::sys::fs::is_regular_file(Path);
  if (!S.Exists || !Scope.contains(S.RealPath))
    return S;
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return S;

  for (StringRef Line : llvm::split((*Buffer)->getBuffer(), '\n')) {
    Line = Line.ltrim(" \t\xEF\xBB\xBF");
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    if (!Line.consume_front("include_next") && !Line.consume_front("include"))
      continue;
    Line = Line.ltrim();
    if (Line.consume_front("\"") || Line.consume_front("<"))
      S.Includes.push_back(Line.substr(0, Line.find_first_of("\">")).str());
    else
      S.HasComputedInclude = true;
  }
  return S;
}

bool IncludeScanner::mayRead(const tooling::CompileCommand &ClangCommand,
                             const llvm::StringSet<> &Files) {
  std::vector<StringRef> Dirs =
      valuesOfFlags(ClangCommand, {"-I", "-iquote", "-isystem", "-idirafter"});
  llvm::StringSet<> Seen;
  std::vector<std::string> Pending;
  bool Found = false;
  auto Visit = [&](StringRef Name, StringRef Dir) {
    std::string Path = absolutePath(Name, Dir);
    const Source &S = scan(Path);
    Found |= Files.contains(S.RealPath) || S.HasComputedInclude;
    if (S.Exists && Seen.insert(S.RealPath).second)
      Pending.push_back(std::move(Path));
  };
  auto Include = [&](StringRef Name, StringRef IncluderDir) {
    Visit(Name, IncluderDir);
    for (StringRef Dir : Dirs)
      Visit(Name, Dir);
  };

  Visit(ClangCommand.CommandLine.back(), ClangCommand.Directory);
  for (StringRef Name : valuesOfFlags(ClangCommand, {"-include", "-imacros"}))
    Include(Name, ClangCommand.Directory);
  for (size_t I = 0; I != Pending.size() && !Found; ++I) {
    std::string Path = Pending[I];
    for (StringRef Name : scan(Path).Includes)
      Include(Name, llvm::sys::path::parent_path(Path));
  }
  return Found;
}

} // namespace clang::cutidy
