//===- Ownership.cpp - Which files are the user's to edit -----------------===//

#include "../Paths.h"
#include "Ownership.h"
#include "cutidy/Driver/Configuration.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

Ownership::Ownership(const RunScope &Scope, Configuration &Config,
                     const SourceFiles &Disk)
    : Scope(Scope), Config(Config), Disk(Disk) {}

std::string Ownership::describeIfForeign(StringRef Path) {
  const std::string Name = Disk.displayName(Path);
  if (holdsPackages(Path))
    return "is installed in " + Name;
  for (StringRef Marker : {".git", ".hg", ".jj", ".svn"})
    if (llvm::sys::fs::exists(Path + "/" + Marker))
      return "belongs to the submodule or checkout " + Name;
  Expected<bool> IsIgnored = Ignored.contains(Path);
  if (!IsIgnored)
    return "may be ignored by git (" + toString(IsIgnored.takeError()) + ")";
  return *IsIgnored ? "is ignored by git" : "";
}

std::string Ownership::foreignPlace(StringRef File) {
  if (!Scope.contains(File))
    return "is outside the project";
  if (!WorkingCheckout)
    WorkingCheckout = findCheckout(Scope.WorkingDir);
  for (StringRef Path = File; !llvm::is_contained(Scope.Named, Path);
       Path = llvm::sys::path::parent_path(Path)) {
    // To name one file of a submodule is not to name the others.
    const bool IsNested = mayBeOneProject(*WorkingCheckout) &&
                          Path != *WorkingCheckout &&
                          isWithin(Path, *WorkingCheckout);
    if (Path.empty() || (!IsNested && llvm::is_contained(Scope.Roots, Path)))
      break;
    if (std::string Place = describeIfForeign(Path); !Place.empty())
      return Place;
  }
  return {};
}

bool Ownership::isForeignFolder(StringRef Dir) {
  if (llvm::any_of(llvm::concat<const std::string>(Scope.Named, Scope.Roots),
                   [&](StringRef Own) { return isWithin(Own, Dir); }))
    return false;
  if (Scope.contains(Dir))
    return !foreignPlace(Dir).empty();
  // Without a checkout, where the project ends is a guess.
  const auto IsOtherPrefix = [&](StringRef Prefix) {
    return llvm::all_of(ArrayRef<StringRef>{"/bin", "/include", "/lib"},
                        [&](StringRef Part) {
                          return llvm::sys::fs::is_directory(Prefix + Part);
                        }) &&
           llvm::none_of(Scope.Roots, [&](StringRef Root) {
             return isWithin(Root, Prefix);
           });
  };
  for (; !Dir.empty(); Dir = llvm::sys::path::parent_path(Dir))
    if (holdsPackages(Dir) || IsOtherPrefix(Dir))
      return true;
  return llvm::all_of(
      Scope.Roots, [](StringRef Root) { return findCheckout(Root) == Root; });
}

bool Ownership::isOn(StringRef Check, StringRef Path) {
  const auto Options = llvm::expectedToOptional(Config.forPath(Path));
  return Options && llvm::is_contained(enabledChecks(**Options), Check);
}

std::string Ownership::objection(StringRef File, StringRef Check) {
  const std::string Name = Disk.displayName(File);
  if (Scope.excludes(File))
    return "it would edit " + Name + ", which is excluded";
  std::string Place = foreignPlace(File);
  if (Place.empty() && !isOn(Check, File) &&
      llvm::none_of(Scope.Named, [&](StringRef Named) {
        return isWithin(File, Named) && !isOn(Check, Named);
      }))
    Place = "is in a folder whose .clang-tidy turns this check off";
  return Place.empty()
             ? ""
             : Name + " " + Place +
                   "; mend it at its source, or name it to edit it here";
}

} // namespace clang::cutidy
