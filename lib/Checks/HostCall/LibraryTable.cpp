//===- LibraryTable.cpp - Standard functions that libcu++ has too ---------===//

#include "LibraryTable.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/FileManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy::host_call {

static constexpr LibraryFamily LibraryFamilies[] = {
    // CUDA 12.6 has these only in private headers.
    {"min", "cuda/std/algorithm cuda/std/functional cuda/std/__algorithm/min.h",
     Operands::Any},
    {"max", "cuda/std/algorithm cuda/std/functional cuda/std/__algorithm/max.h",
     Operands::Any},
    {"clamp", "cuda/std/algorithm cuda/std/functional", Operands::Any},
    {"minmax", "cuda/std/algorithm cuda/std/__algorithm/minmax.h",
     Operands::Any},
    {"swap", "cuda/std/utility", Operands::WithoutSwap},
    {"exchange as_const move_if_noexcept to_underlying cmp_equal cmp_not_equal "
     "cmp_less cmp_greater cmp_less_equal cmp_greater_equal in_range",
     "cuda/std/utility", Operands::Any},
    {"addressof assume_aligned", "cuda/std/memory", Operands::Any},
    {"invoke", "cuda/std/functional", Operands::Any},
    {"begin end cbegin cend size ssize data empty", "cuda/std/iterator",
     Operands::Any},
    {"distance advance next prev", "cuda/std/iterator", Operands::Builtin},
    {"gcd lcm midpoint partial_sum inclusive_scan exclusive_scan "
     "adjacent_difference transform_reduce",
     "cuda/std/numeric", Operands::Builtin},
    {"bit_cast byteswap popcount countl_zero countl_one countr_zero countr_one "
     "has_single_bit bit_ceil bit_floor bit_width rotl rotr",
     "cuda/std/bit", Operands::Any},
    {"memcmp memmove memchr strlen strcmp strncmp strcpy strncpy strchr "
     "strrchr",
     "cuda/std/cstring", Operands::Builtin},
    {"div ldiv lldiv calloc", "cuda/std/cstdlib", Operands::Builtin},
    {"acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf "
     "erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod fpclassify frexp "
     "hypot ilogb isfinite isgreater isgreaterequal isinf isless islessequal "
     "islessgreater isnan isnormal isunordered ldexp lerp lgamma llrint "
     "llround log log10 log1p log2 logb lrint lround nearbyint nextafter "
     "remainder remquo rint round scalbln scalbn signbit sin sinh sqrt tan "
     "tanh tgamma trunc",
     "cuda/std/cmath", Operands::Builtin},
};

const LibraryFamily *familyOf(const FunctionDecl &Function) {
  if (!Function.getIdentifier() || isUserCode(Function) ||
      !(isInNamespace(Function, "std") || isInNamespace(Function, "")))
    return nullptr;
  const LibraryFamily *Found =
      llvm::find_if(LibraryFamilies, [&](const LibraryFamily &Family) {
        return llvm::is_contained(llvm::split(Family.Names, ' '),
                                  Function.getName());
      });
  return Found == std::end(LibraryFamilies) ? nullptr : Found;
}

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
