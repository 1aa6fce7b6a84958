//===- InstalledLibrary.cpp - What this libcu++ declares ------------------===//

#include "InstalledLibrary.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/FileManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy::host_call {

StringRef InstalledLibrary::contents(StringRef Header) {
  const auto [It, IsNew] = Contents.try_emplace(Header);
  if (!IsNew)
    return It->second;
  const OptionalFileEntryRef File = PP.getHeaderSearchInfo().LookupFile(
      Header, SourceLocation(), /*isAngled=*/true, /*FromDir=*/nullptr,
      /*CurDir=*/nullptr, /*Includers=*/{}, /*SearchPath=*/nullptr,
      /*RelativePath=*/nullptr, /*RequestingModule=*/nullptr,
      /*SuggestedModule=*/nullptr, /*IsMapped=*/nullptr,
      /*IsFrameworkFound=*/nullptr);
  if (File)
    if (const auto Buffer = PP.getFileManager().getBufferForFile(*File))
      It->second = (*Buffer)->getBuffer();
  return It->second;
}

/// Whether \p Line has \p Name where a declaration would.
static bool hasDeclarator(StringRef Line, StringRef Name) {
  // Some, such as `begin`, are function objects.
  if (Line.contains(("_CONSTANT auto " + Name + " =").str()))
    return true;
  const size_t At = Line.find((Name + "(").str());
  if (At == StringRef::npos || (At > 0 && !isWhitespace(Line[At - 1])))
    return false;
  // Statements are indented, and so are the synopses in comments.
  return !isWhitespace(Line.front()) && !Line.starts_with("/") &&
         !Line.starts_with("#") && !Line.ends_with(";");
}

/// A public header of libcu++ gathers private ones from a folder that is named
/// after it, \p Area. Whatever else it includes is there by chance.
bool InstalledLibrary::declares(StringRef Header, StringRef Name,
                                StringRef Area) {
  return llvm::any_of(llvm::split(contents(Header), '\n'), [&](StringRef Line) {
    if (!Line.starts_with("#include"))
      return hasDeclarator(Line.rtrim(), Name);
    const StringRef Included = Line.split('<').second.split('>').first;
    if (llvm::sys::path::stem(Included) == Name)
      return true;
    const bool IsGathered = !Header.contains("/__") && Included != Header &&
                            (Included.contains(("/__" + Area + "/").str()) ||
                             Included.ends_with(("/include/" + Area).str()));
    return IsGathered && declares(Included, Name, Area);
  });
}

StringRef InstalledLibrary::headerFor(StringRef Name,
                                      const LibraryFamily &Family) {
  const auto [It, IsNew] = Answers.try_emplace(Name);
  if (IsNew)
    for (const StringRef Header : llvm::split(Family.Headers, ' '))
      if (declares(Header, Name, llvm::sys::path::filename(Header)))
        return It->second = Header;
  return It->second;
}

} // namespace clang::cutidy::host_call
