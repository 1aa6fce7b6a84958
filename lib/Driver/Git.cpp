//===- Git.cpp - What git knows about a tree ------------------------------===//

#include "Git.h"
#include "Paths.h"
#include "Program.h"
#include "Scratch.h"
#include "cutidy/Report/SourceFiles.h"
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

static Expected<std::string> git(StringRef Dir, ArrayRef<StringRef> Command) {
  // A checkout's configuration could name any program as its monitor.
  SmallVector<StringRef> Args = {
      "git", "-C", Dir, "-c", "core.fsmonitor=false", "--no-optional-locks"};
  llvm::append_range(Args, Command);
  // Git sets these for a hook, where they would hold for every folder.
  Expected<ProgramOutput> Git = runProgram(
      Args, {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
             "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "LC_ALL=C"});
  if (!Git)
    return Git.takeError();
  if (Git->Status == 0)
    return std::move(Git->Out);
  SmallVector<StringRef> Words;
  llvm::SplitString(Git->Err, Words);
  return llvm::createStringError(llvm::join(Words, " "));
}

/// Runs a command that lists paths relative to \p Dir, each ended by a null.
static llvm::Error listPaths(StringRef Dir, ArrayRef<StringRef> Command,
                             llvm::StringSet<> &Paths) {
  Expected<std::string> List = git(Dir, Command);
  if (!List)
    return List.takeError();
  for (StringRef Name : llvm::split(*List, '\0'))
    if (!Name.empty())
      Paths.insert(absolutePath(Name, Dir));
  return llvm::Error::success();
}

static Expected<llvm::StringSet<>> ignoredPaths(StringRef Checkout) {
  llvm::StringSet<> Paths;
  auto List = [&](const Twine &Repository) {
    return listPaths(Checkout,
                     {Repository.str(), "--work-tree=.", "ls-files", "-z",
                      "--others", "--ignored", "--exclude-standard",
                      "--directory"},
                     Paths);
  };
  if (!llvm::errorToBool(List("--no-pager")))
    return Paths;

  // In a container, git often refuses the repository as another user's. The
  // .gitignore files can still be read on behalf of an empty one.
  Expected<std::string> Empty = makeScratchFolder();
  if (!Empty)
    return Empty.takeError();
  if (llvm::Error E = git(*Empty, {"init", "--quiet"}).takeError())
    return std::move(E);
  if (llvm::Error E = List("--git-dir=" + *Empty + "/.git"))
    return std::move(E);
  return Paths;
}

Expected<bool> IgnoredPaths::contains(StringRef Path) {
  const StringRef Dir = llvm::sys::path::parent_path(Path);
  const auto [Checkout, IsNewFolder] = CheckoutOfFolder.try_emplace(Dir);
  if (IsNewFolder)
    Checkout->second = findCheckout(Dir);
  if (Checkout->second.empty())
    return false;
  const auto [It, IsNew] = ByCheckout.try_emplace(Checkout->second);
  Answer &Known = It->second;
  if (IsNew)
    if (llvm::Error E = ignoredPaths(Checkout->second).moveInto(Known.Paths))
      Known.Problem = toString(std::move(E));
  if (!Known.Problem.empty())
    return llvm::createStringError(Known.Problem);
  return Known.Paths.contains(Path) && !Known.Paths.contains(Dir);
}

llvm::Error addChanges(StringRef Checkout, StringRef Revision,
                       GitChanges &Changes) {
  auto Failure = [&](llvm::Error Cause, StringRef Remedy) {
    return llvm::createStringError("cannot tell what changed since '" +
                                   Revision + "' (" +
                                   toString(std::move(Cause)) + ")" + Remedy);
  };
  // This comes first, as it fails only if git cannot read the checkout at all.
  if (llvm::Error E = listPaths(
          Checkout, {"ls-files", "-z", "--others", "--exclude-standard"},
          Changes.Untracked))
    return Failure(std::move(E), "");
  if (llvm::Error E = listPaths(Checkout,
                                {"diff", "-z", "--name-only", "--no-renames",
                                 "--ignore-submodules=untracked",
                                 "--end-of-options", Revision, "--"},
                                Changes.Tracked))
    return Failure(std::move(E), "; name a revision that has been fetched");
  return llvm::Error::success();
}

std::optional<std::string> committedText(StringRef File) {
  const std::string Checkout = findCheckout(File);
  if (Checkout.empty())
    return std::nullopt;
  return llvm::expectedToOptional(git(
      Checkout, {"cat-file", "blob", "HEAD:" + relativePath(File, Checkout)}));
}

} // namespace clang::cutidy
