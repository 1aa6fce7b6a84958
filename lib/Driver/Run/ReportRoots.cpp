//===- ReportRoots.cpp - The folders at which printed paths start ---------===//

#include "../Git.h"
#include "../Paths.h"
#include "ReportRoots.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace clang::cutidy {

std::string folderOfPatch(const FileContents &Patched, StringRef WorkingDir) {
  auto HoldsAll = [&](StringRef Dir) {
    return llvm::all_of(llvm::make_first_range(Patched),
                        [&](StringRef File) { return isWithin(File, Dir); });
  };
  if (HoldsAll(WorkingDir))
    return WorkingDir.str();
  if (std::string Top = findCheckout(Patched.begin()->first);
      !Top.empty() && HoldsAll(Top))
    return Top;
  StringRef Dir = WorkingDir;
  while (!HoldsAll(Dir))
    Dir = llvm::sys::path::parent_path(Dir);
  return Dir.str();
}

std::string repositoryRoot(StringRef WorkingDir, bool PrefersWorkspace) {
  const std::string Checkout = findCheckout(WorkingDir);
  const std::string Workspace =
      resolvedPath(llvm::sys::Process::GetEnv("GITHUB_WORKSPACE").value_or(""));
  // A workflow may check a repository out below its workspace.
  if (!Workspace.empty() && (PrefersWorkspace || Checkout.empty() ||
                             findCheckout(Workspace) == Workspace))
    return Workspace;
  return mayBeOneProject(Checkout) ? Checkout : WorkingDir.str();
}

} // namespace clang::cutidy
