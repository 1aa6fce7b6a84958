//===- HostFlags.cpp - The options of GCC and Clang -----------------------===//

#include "HostFlags.h"
#include "NvccOptions.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string absoluteFrom(StringRef Dir, StringRef Path) {
  SmallString<256> Result(Path);
  path::make_absolute(Dir, Result);
  (void)fs::make_absolute(Result);
  // Removing ".." from the text goes astray after a symbolic link.
  SmallString<256> Plain(Result);
  path::remove_dots(Result);
  path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain == Result || fs::equivalent(Plain, Result) ? Plain
                                                                      : Result);
}

Arguments splitWords(StringRef Line) {
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Calls \p Visit with each of Clang's options in \p Words, and its words. The
/// option is null if it lacks its value, or if Clang does not know it.
static void forEachOption(
    ArrayRef<std::string> Words,
    llvm::function_ref<void(const llvm::opt::Arg *, ArrayRef<std::string>)>
        Visit) {
  const auto Pointers =
      llvm::map_to_vector(Words, std::mem_fn(&std::string::c_str));
  const llvm::opt::InputArgList List(Pointers.begin(), Pointers.end());
  // Clang searches its whole table for each of nvcc's options, in each command.
  static thread_local llvm::StringSet<> Unknown = {""};
  for (unsigned Next = 0; Next < Words.size();) {
    const unsigned First = Next;
    std::unique_ptr<llvm::opt::Arg> Arg =
        Unknown.contains(Words[First])
            ? nullptr
            : getDriverOptTable().ParseOneArg(
                  List, Next, llvm::opt::Visibility(options::ClangOption));
    if (Arg && Arg->getOption().matches(options::OPT_UNKNOWN)) {
      Unknown.insert(Words[First]);
      Arg.reset();
    }
    Next = std::clamp<size_t>(Next, First + 1, Words.size());
    Visit(Arg.get(), Words.slice(First, Next - First));
  }
}

static bool isAnyOf(const llvm::opt::Arg &Arg, ArrayRef<options::ID> Ids) {
  return llvm::any_of(
      Ids, [&](options::ID Id) { return Arg.getOption().matches(Id); });
}

/// Whether \p Arg changes the language or the headers.
static bool bearsOnParse(const llvm::opt::Arg &Arg) {
  using namespace options;
  return isAnyOf(Arg, {OPT_faligned_allocation,
                       OPT_fbracket_depth_EQ,
                       OPT_fchar8__t,
                       OPT_fconstexpr_depth_EQ,
                       OPT_fconstexpr_steps_EQ,
                       OPT_fexceptions,
                       OPT_fms_extensions,
                       OPT_fno_access_control,
                       OPT_fno_char8__t,
                       OPT_fno_exceptions,
                       OPT_fno_operator_names,
                       OPT_fno_rtti,
                       OPT_frtti,
                       OPT_fshort_enums,
                       OPT_fshort_wchar,
                       OPT_fsigned_char,
                       OPT_ftemplate_depth_EQ,
                       OPT_funsigned_char,
                       OPT_nostdinc,
                       OPT_nostdincxx,
                       OPT_stdlib_EQ,
                       OPT_target});
}

/// A command may be a stranger's, so this lists what is harmless. An `-f`
/// option that names a plugin, a program or a file has a value.
static bool isHarmless(StringRef Word) {
  const auto HasOnly = [&](StringRef Signs) {
    return llvm::all_of(Word, [&](char C) {
      return llvm::isLower(C) || llvm::isDigit(C) || Signs.contains(C);
    });
  };
  if (Word.consume_front("-m"))
    return !Word.empty() && llvm::isAlnum(Word.front()) && Word != "llvm" &&
           HasOnly("=.+_-");
  if (Word.consume_front("-fsanitize=") || Word.consume_front("-f"))
    return !Word.empty() && HasOnly("+_-");
  if (Word.consume_front("-stdlib="))
    return !Word.empty() && HasOnly("+") && llvm::none_of(Word, llvm::isDigit);
  return Word.consume_front("-O") ? HasOnly("")
                                  : Word == "-pthread" || Word == "-nostdinc" ||
                                        Word == "-nostdinc++";
}

void HostFlags::read(ArrayRef<std::string> Words, StringRef Dir) {
  using namespace options;
  bool FollowsInclude = false;
  const auto AddPreInclude = [&](StringRef Name) {
    const std::string Path = absoluteFrom(Dir, Name);
    if (path::filename(Name) != CompatibilityHeader)
      PreIncludes.push_back(fs::exists(Path) ? Path : Name.str());
  };
  forEachOption(Words, [&](const llvm::opt::Arg *Arg, auto Written) {
    if (StringRef Word = Written.front(); Word.consume_front(VerbatimPrefix))
      return ForClang.push_back(Word.str());
    if (Written.size() == 1 && isHarmless(Written.front()))
      ForHostCompiler.push_back(Written.front());
    if (!Arg)
      return;
    const StringRef Value = Arg->getNumValues() ? Arg->getValue() : "";
    const std::string Name = Arg->getOption().getPrefixedName().str();
    switch (Arg->getOption().getID()) {
    case OPT_D:
    case OPT_U:
      return Macros.push_back(Name + Value.str());
    case OPT_I:
      return IncludeDirs.push_back(absoluteFrom(Dir, Value));
    case OPT_isystem:
    case OPT_cxx_isystem:
      return SystemDirs.push_back(absoluteFrom(Dir, Value));
    case OPT_iquote:
      return QuoteDirs.push_back(absoluteFrom(Dir, Value));
    case OPT_idirafter:
      return LastDirs.push_back(absoluteFrom(Dir, Value));
    case OPT_include:
    case OPT_imacros:
      return AddPreInclude(Value);
    case OPT_std_EQ:
      if (Value.contains("++"))
        Standard = Value;
      return;
    case OPT_x:
      Language = Value;
      return;
    case OPT_cuda_path_EQ:
      CudaPath = absoluteFrom(Dir, Value);
      return;
    case OPT__sysroot_EQ:
    case OPT_gcc_install_dir_EQ:
    case OPT_gcc_toolchain:
      return ForClang.push_back(Name + absoluteFrom(Dir, Value));
    case OPT_Xclang:
      // CMake passes the header behind a precompiled one in this way.
      if (std::exchange(FollowsInclude, Value == "-include"))
        AddPreInclude(Value);
      return;
    default:
      if (bearsOnParse(*Arg))
        ForClang.push_back(Name + Value.str());
    }
  });
}

/// Marks those of \p Words that only Clang has, and that nothing here reads.
static Arguments markVerbatim(ArrayRef<std::string> Words) {
  using namespace options;
  Arguments Result;
  forEachOption(Words, [&](const llvm::opt::Arg *Arg, auto Written) {
    // Clang takes many of nvcc's names for a letter with a value.
    const bool IsVerbatim =
        Arg && Arg->getOption().getName().size() > 2 &&
        !findNvccOption(Written.front()) &&
        !isAnyOf(*Arg, {OPT_INPUT, OPT_arch, OPT_I_Group, OPT_clang_i_Group,
                        OPT_W_Group, OPT_offload_Group, OPT_cuda_Group,
                        OPT_m_Group, OPT_fopenmp, OPT__sysroot_EQ});
    for (const std::string &Word : Written)
      Result.push_back((IsVerbatim ? VerbatimPrefix.str() : "") + Word);
  });
  return Result;
}

void addExtraArgs(tooling::CompileCommand &Command,
                  ArrayRef<std::string> Before, ArrayRef<std::string> After) {
  Arguments &Args = Command.CommandLine;
  const Arguments First = markVerbatim(Before);
  Args.insert(
      llvm::find_if(Args, [](StringRef Arg) { return Arg.starts_with("-"); }),
      First.begin(), First.end());
  llvm::append_range(Args, markVerbatim(After));
}

} // namespace clang::cutidy
