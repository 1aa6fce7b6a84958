//===- HostOptions.cpp - Reading the options of Clang and GCC -------------===//

#include "CommandReader.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"

namespace clang::cutidy {

/// Whether \p Option of Clang's or GCC's changes the language or the headers.
static bool bearsOnParse(const llvm::opt::Option &Option) {
  using namespace options;
  static constexpr ID Relevant[] = {OPT_faligned_allocation,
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
                                    OPT_target};
  return llvm::any_of(Relevant, [&](ID Id) { return Option.matches(Id); });
}

/// \p Args in the form that the reader takes from a command.
static std::vector<std::string> asCommandArguments(ArrayRef<std::string> Args) {
  using namespace options;
  SmallVector<const char *> Words;
  for (const std::string &Arg : Args)
    Words.push_back(Arg.c_str());
  llvm::opt::InputArgList List(Words.begin(), Words.end());
  std::vector<std::string> Result;
  for (unsigned Next = 0; Next < Words.size();) {
    const unsigned First = Next;
    std::unique_ptr<llvm::opt::Arg> Arg;
    if (!matchNvccOption(Words[First]))
      Arg = getDriverOptTable().ParseOneArg(List, Next,
                                            llvm::opt::Visibility(ClangOption));
    Next = std::clamp<size_t>(Next, First + 1, Words.size());
    // The reader makes the paths of these absolute, and knows the targets.
    const bool IsVerbatim =
        Arg && llvm::none_of(
                   ArrayRef{OPT_INPUT, OPT_UNKNOWN, OPT_I_Group,
                            OPT_clang_i_Group, OPT_W_Group, OPT_offload_Group,
                            OPT_cuda_Group, OPT_fopenmp, OPT__sysroot_EQ},
                   [&](ID Id) { return Arg->getOption().matches(Id); });
    for (StringRef Word : Args.slice(First, Next - First))
      Result.push_back(((IsVerbatim ? VerbatimPrefix : "") + Word).str());
  }
  return Result;
}

void addExtraArgs(tooling::CompileCommand &Command,
                  ArrayRef<std::string> Before, ArrayRef<std::string> After) {
  std::vector<std::string> &Args = Command.CommandLine;
  const std::vector<std::string> First = asCommandArguments(Before);
  Args.insert(
      llvm::find_if(Args, [](StringRef Arg) { return Arg.starts_with("-"); }),
      First.begin(), First.end());
  llvm::append_range(Args, asCommandArguments(After));
}

/// nvcc hands these to a shell, which splits them again.
void CommandReader::readHostOptions(StringRef List) {
  SmallVector<const char *> Words;
  for (StringRef Item : splitList(List)) {
    if (Item.size() > 1 && Item.front() == '"' && Item.back() == '"')
      Item = Item.drop_front().drop_back();
    llvm::cl::TokenizeGNUCommandLine(Item, Saver, Words);
  }
  for (Arguments Args = Words; !Args.empty();)
    readHostOption(Args);
}

/// Reads one option of Clang's or GCC's, or an input, off the front of \p Args.
void CommandReader::readHostOption(Arguments &Args) {
  StringRef Text = Args.front();
  if (!Text.starts_with("-")) {
    Args.consume_front();
    return;
  }
  if (Build.Compiler == BuildCommand::CompilerKind::Nvcc &&
      (Text.starts_with("-f") || Text.starts_with("-m")) &&
      Text.find_first_of("\"' ") == StringRef::npos)
    Build.NvccFlags.push_back("-Xcompiler=" + escapeCommas(Text));

  using namespace options;
  Arguments Window = Args.take_front(2);
  llvm::opt::InputArgList List(Window.begin(), Window.end());
  unsigned Used = 0;
  std::unique_ptr<llvm::opt::Arg> Arg = getDriverOptTable().ParseOneArg(
      List, Used, llvm::opt::Visibility(ClangOption));
  Args = Args.drop_front(std::clamp<size_t>(Used, 1, Args.size()));
  if (!Arg)
    return;

  StringRef Value = Arg->getNumValues() ? Arg->getValue() : "";
  switch (Arg->getOption().getID()) {
  case OPT_D:
  case OPT_U:
    Build.Macros.push_back(("-" + Arg->getOption().getName() + Value).str());
    break;
  case OPT_I:
    Build.IncludeDirs.push_back(absolute(Value));
    break;
  case OPT_isystem:
  case OPT_cxx_isystem:
    Build.SystemDirs.push_back(absolute(Value));
    break;
  case OPT_iquote:
    Build.QuoteDirs.push_back(absolute(Value));
    break;
  case OPT_idirafter:
    Build.LastDirs.push_back(absolute(Value));
    break;
  case OPT_include:
  case OPT_imacros:
    addPreInclude(Value);
    break;
  case OPT_std_EQ:
    setStandard(Value);
    break;
  case OPT_x:
    setLanguage(Value);
    break;
  case OPT_offload_arch_EQ:
    readArchitectures(Value);
    break;
  case OPT_cuda_path_EQ:
    Build.CudaPath = absolute(Value);
    break;
  case OPT_fgpu_rdc:
  case OPT_fno_gpu_rdc:
    Build.RelocatableDeviceCode = Arg->getOption().matches(OPT_fgpu_rdc);
    break;
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    // The pragmas stay ignored, which keeps the loops under them plain loops.
    Build.ImpliedMacros.insert("_OPENMP=201511");
    break;
  case OPT__sysroot_EQ:
  case OPT_gcc_install_dir_EQ:
  case OPT_gcc_toolchain:
    Build.ClangFlags.push_back(Arg->getOption().getPrefixedName().str() +
                               absolute(Value));
    break;
  case OPT_Xclang:
    // CMake passes the header behind a precompiled one in this way.
    if (Value == "-include" && Args.size() >= 2) {
      addPreInclude(Args[1]);
      Args = Args.drop_front(2);
    }
    break;
  default:
    if (bearsOnParse(Arg->getOption()))
      Build.ClangFlags.push_back(
          (Arg->getOption().getPrefixedName() + Value).str());
  }
}

} // namespace clang::cutidy
