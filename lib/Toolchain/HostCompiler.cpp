//===- HostCompiler.cpp - The host compiler's macros and folders ----------===//

#include "HostCompiler.h"
#include "cutidy/Toolchain/Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

namespace clang::cutidy {

/// The macros by which code knows Clang, and its CUDA mode.
static constexpr llvm::StringLiteral ClangsIdentity[] = {
    "__CUDA__",          "__CUDA_ARCH__",
    "__NVPTX__",         "__PTX__",
    "__clang__",         "__clang_major__",
    "__clang_minor__",   "__clang_patchlevel__",
    "__clang_version__", "__llvm__"};

/// Whether \p Name describes the language, and so has to be the parser's own.
/// GCC's version has an option. Fortified C functions need builtins that only
/// GCC has.
static bool isLeftToClang(StringRef Name) {
  const auto Any = [](StringRef Words, auto Test) {
    return llvm::any_of(llvm::split(Words, ' '), Test);
  };
  return Any("__ATOMIC_ __BFLT __BITINT __CHAR __CLANG __DBL __DEC __FLT __FP_ "
             "__GCC_ __GNU __GXX_ __INT __UINT __LDBL __MEMORY_ __OPENCL "
             "__ORDER_ __SIZEOF_ __STDC __cpp_ __cplusplus",
             [&](StringRef Start) { return Name.starts_with(Start); }) ||
         Any("_MAX__ _MIN__ _TYPE__ _WIDTH__",
             [&](StringRef End) { return Name.ends_with(End); }) ||
         (Name.ends_with("__") && Name.take_back(7).starts_with("_FMT")) ||
         Name.contains('(') || Name.contains("FORTIFY");
}

Expected<Arguments> imitateHostCompiler(StringRef Program,
                                        const HostFlags &Flags,
                                        const Compilers &Programs) {
  Arguments Query = {Program.str(), "-dM", "-E", "-v", "-xc++", "/dev/null"};
  if (!Flags.Standard.empty())
    Query.push_back("-std=" + Flags.Standard);
  // Under --sysroot it would look for programs and specs there too.
  for (StringRef Flag : Flags.ForClang)
    if (Flag.consume_front("--sysroot="))
      llvm::append_values(Query, "-isysroot", Flag.str());
  const Arguments Plain = Query;
  llvm::append_range(Query, Flags.ForHostCompiler);
  // Flags with no compiler may be Clang's alone.
  Expected<std::string> Answer = Programs.ask(Query);
  if (!Answer) {
    llvm::consumeError(Answer.takeError());
    Answer = Programs.ask(Plain);
  }
  if (!Answer)
    return llvm::createStringError(
        "the host compiler " + Program +
        " does not work: " + toString(Answer.takeError()));

  Arguments Args = {"-nostdinc", "-nobuiltininc"}, OwnDirs;
  for (const StringRef Name : ClangsIdentity)
    Args.push_back("-U" + Name.str());
  std::map<StringRef, StringRef> Macros;
  bool InSearchList = false;
  for (StringRef Line : llvm::split(*Answer, '\n')) {
    if (Line.consume_front("#define ")) {
      Macros.insert(Line.split(' '));
    } else if (!InSearchList || !Line.consume_front(" ")) {
      InSearchList = Line.starts_with("#include <...>");
    } else if (std::string Dir = absoluteFrom("/", Line);
               llvm::sys::fs::exists(Dir + "/stdarg.h") && OwnDirs.empty()) {
      llvm::append_values(Args, "-idirafter", clangResourceDir() + "/include");
      llvm::append_values(OwnDirs, "-idirafter", Dir);
    } else {
      llvm::append_values(Args, "-idirafter", Dir);
    }
  }
  llvm::append_range(Args, OwnDirs);
  Args.push_back(llvm::formatv("-fgnuc-version={0}.{1}.{2}", Macros["__GNUC__"],
                               Macros["__GNUC_MINOR__"],
                               Macros["__GNUC_PATCHLEVEL__"]));
  for (const auto &[Name, Value] : Macros)
    if (!isLeftToClang(Name))
      Args.push_back(("-D" + Name + "=" + Value).str());
  return Args;
}

} // namespace clang::cutidy
