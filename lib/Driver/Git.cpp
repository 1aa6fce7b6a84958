//===- Git.cpp - What git knows about a tree ------------------------------===//

#include "Git.h"
#include "Paths.h"
#include "Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

std::string findCheckout(StringRef Path) {
  for (; !Path.empty(); Path = llvm::sys::path::parent_path(Path))
    if (llvm::sys::fs::exists(Path + "/.git"))
      return Path.str();
  return {};
}

/// Runs a command that lists paths relative to \p Dir, each ended by a null.
static llvm::Error listPaths(StringRef Dir, ArrayRef<StringRef> Command,
                             llvm::StringSet<> &Paths) {
  SmallVector<StringRef> Args = {"git", "-C", Dir};
  llvm::append_range(Args, Command);
  Expected<ProgramOutput> Git = runProgram(Args);
  if (!Git)
    return Git.takeError();
  if (Git->Status != 0)
    return llvm::createStringError(StringRef(Git->Err).split('\n').first);
  for (StringRef Name : llvm::split(Git->Out, '\0'))
    if (!Name.empty())
      Paths.insert(absolutePath(Name, Dir));
  return llvm::Error::success();
}

static bool isIgnoredFolder(StringRef Dir) {
  const std::optional<ProgramOutput> Git = llvm::expectedToOptional(
      runProgram({"git", "-C", Dir, "check-ignore", "--quiet", "."}));
  return Git && Git->Status == 0;
}

void addIgnoredPaths(StringRef Dir, llvm::StringSet<> &Ignored) {
  if (findCheckout(Dir).empty())
    return;
  llvm::StringSet<> Paths;
  if (llvm::Error E = listPaths(Dir,
                                {"ls-files", "-z", "--others", "--ignored",
                                 "--exclude-standard", "--directory"},
                                Paths)) {
    // A container may well hold a checkout and no git that can read it. Git
    // also fails deep inside an ignored folder, which is then wanted whole.
    const std::string Cause = toString(std::move(E));
    if (!isIgnoredFolder(Dir))
      llvm::errs()
          << "cutidy: warning: files that git ignores are not left out: "
          << Cause << '\n';
  }
  if (!Paths.contains(Dir))
    Ignored.insert_range(Paths.keys());
}

llvm::Error addChangedFiles(StringRef Checkout, StringRef Revision,
                            llvm::StringSet<> &Changed) {
  if (llvm::Error E = listPaths(Checkout,
                                {"diff", "-z", "--name-only", "--no-renames",
                                 "--end-of-options", Revision, "--"},
                                Changed))
    return llvm::createStringError("cannot tell what changed since '" +
                                   Revision + "' (" + toString(std::move(E)) +
                                   "); name a revision that has been fetched");
  return listPaths(
      Checkout, {"ls-files", "-z", "--others", "--exclude-standard"}, Changed);
}

} // namespace clang::cutidy
