//===- Changes.cpp - The units that a change may bear on ------------------===//

#include "../Git.h"
#include "../Paths.h"
#include "Changes.h"
#include "IncludeGraph.h"
#include "cutidy/Report/SourceFiles.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace path = llvm::sys::path;

/// Whether \p File can reach a parse only by being included. Any other file may
/// be a part of the build, and so change any flag.
static bool actsOnlyIfIncluded(StringRef File) {
  static constexpr StringRef Extensions[] = {
      ".adoc", ".bib", ".css", ".gif", ".html", ".ipynb", ".jpeg",
      ".jpg",  ".md",  ".pdf", ".png", ".rst",  ".svg",   ".tex"};
  static constexpr StringRef Stems[] = {"authors", "changelog", "copying",
                                        "license", "notes",     "notice",
                                        "readme"};
  static constexpr StringRef Names[] = {".clang-format", ".clang-tidy",
                                        ".editorconfig", ".gitignore"};
  return hasSourceExtension(File) ||
         llvm::is_contained(Extensions, path::extension(File).lower()) ||
         llvm::is_contained(Stems, path::stem(File).lower()) ||
         llvm::is_contained(Names, path::filename(File));
}

/// Whether git would say so if \p File had changed. It would not for a header
/// that the build generates, or one in another checkout.
static bool isWatched(StringRef File, ArrayRef<std::string> Checkouts,
                      const GitChanges &Changes, IgnoredPaths &Ignored) {
  for (; !File.empty(); File = path::parent_path(File)) {
    if (llvm::is_contained(Checkouts, File))
      return true;
    if (Changes.Untracked.contains(File) ||
        llvm::expectedToOptional(Ignored.contains(File)).value_or(true))
      return false;
  }
  return false;
}

llvm::Error keepChanged(Workload &Work, ArrayRef<std::string> Checkouts,
                        StringRef Revision) {
  GitChanges Changes;
  for (StringRef Checkout : Checkouts)
    if (llvm::Error E = addChanges(Checkout, Revision, Changes))
      return E;
  if (!llvm::all_of(Changes.Tracked.keys(), actsOnlyIfIncluded))
    return llvm::Error::success();

  IncludeGraph Includes(Work.Scope);
  for (const SourceUnit &Unit : Work.Units)
    Includes.add(Unit.File, Unit.Command);
  llvm::StringSet<> Changed;
  IgnoredPaths Ignored;
  for (StringRef File : Includes.files())
    if (!isWatched(File, Checkouts, Changes, Ignored))
      Changed.insert(File);
  for (const llvm::StringSet<> *Paths : {&Changes.Tracked, &Changes.Untracked})
    for (StringRef File : Paths->keys()) {
      if (hasSourceExtension(File) || Paths == &Changes.Tracked)
        Changed.insert_range(ArrayRef{File.str(), resolvedPath(File)});
      if (path::filename(File) == ".clang-tidy")
        for (const SourceUnit &Unit : Work.Units)
          if (isWithin(Unit.File, path::parent_path(File)))
            Changed.insert(Unit.File);
    }

  const llvm::StringSet<> Affected =
      Includes.readersOf(Changed, IncludeGraph::Macros::NameAnything);
  std::erase_if(Work.Units, [&](const SourceUnit &Unit) {
    return !Affected.contains(Unit.File);
  });
  std::erase_if(Work.Scope.Headers, [&](StringRef Header) {
    const llvm::StringSet<> Users =
        Includes.readersOf({Header}, IncludeGraph::Macros::NameAnything);
    return llvm::none_of(Work.Units, [&](const SourceUnit &Unit) {
      return Users.contains(Unit.File);
    });
  });
  return llvm::Error::success();
}

} // namespace clang::cutidy
