//===- NvccOptions.cpp - The options that cannot be left to nvcc ----------===//

#include "NvccOptions.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cutidy {

using enum NvccOption::RoleKind;

static constexpr NvccOption Options[] = {
    {"compiler-bindir", "ccbin", HostCompiler},
    {"compiler-options", "Xcompiler", HostOptions},
    {"options-file", "optf", OptionsFile},
    {"x", "x", Language},
    {"define-macro", "D", Preprocessor},
    {"include-path", "I", Preprocessor},
    {"pre-include", "include", Preprocessor},
    {"std", "std", Preprocessor},
    {"system-include", "isystem", Preprocessor},
    {"undefine-macro", "U", Preprocessor},
    {"dependency-output", "MF", NamedOutput},
    {"dependency-target-name", "MT", NamedOutput},
    {"fdevice-time-trace", "fdevice-time-trace", NamedOutput},
    {"frandom-seed", "frandom-seed", NamedOutput},
    {"keep-dir", "keep-dir", NamedOutput},
    {"linker-options", "Xlinker", NamedOutput},
    {"output-directory", "odir", NamedOutput},
    {"output-file", "o", NamedOutput},
    {"time", "time", NamedOutput},
    {"clean-targets", "clean"},
    {"compile", "c"},
    {"cubin", "cubin"},
    {"cuda", "cuda"},
    {"device-link", "dlink"},
    {"dryrun", "dryrun"},
    {"fatbin", "fatbin"},
    {"generate-dependencies", "M"},
    {"generate-dependencies-with-compile", "MD"},
    {"generate-dependency-targets", "MP"},
    {"generate-nonsystem-dependencies", "MM"},
    {"generate-nonsystem-dependencies-with-compile", "MMD"},
    {"keep", "keep"},
    {"lib", "lib"},
    {"link", "link"},
    {"ltoir", "ltoir"},
    {"objdir-as-tempdir", "objtemp"},
    {"optix-ir", "optix-ir"},
    {"preprocess", "E"},
    {"ptx", "ptx"},
    {"run", "run"},
    {"save-temps", "save-temps"},
    {"verbose", "v"},
};

const NvccOption *findNvccOption(StringRef Word,
                                 std::optional<StringRef> *Value) {
  if (!Word.consume_front("-"))
    return nullptr;
  const bool IsLong = Word.consume_front("-");
  auto [Name, Rest] = Word.split('=');
  if (!IsLong && Word.find_first_of("DIUx") == 0 && Name.size() > 1)
    Name = Word.take_front(), Rest = Word.drop_front();
  for (const NvccOption &Option : Options)
    if (Name == (IsLong ? Option.LongName : Option.ShortName)) {
      if (Value && Name.size() != Word.size())
        *Value = Rest;
      return &Option;
    }
  return nullptr;
}

Arguments splitList(StringRef List) {
  Arguments Items(1);
  bool Quoted = false;
  while (!List.empty()) {
    if (List.consume_front("\\,")) {
      Items.back() += ',';
    } else if (!Quoted && List.consume_front(",")) {
      Items.emplace_back();
    } else {
      Quoted ^= List.front() == '"';
      Items.back() += List.front();
      List = List.drop_front();
    }
  }
  llvm::erase(Items, "");
  return Items;
}

Arguments splitOptionsFile(StringRef Text) {
  Arguments Words(1);
  bool Quoted = false, Escaped = false;
  for (const char C : Text) {
    const bool IsPlain = !std::exchange(Escaped, !Escaped && C == '\\');
    Quoted ^= IsPlain && C == '"';
    if (IsPlain && !Quoted && isWhitespace(C))
      Words.emplace_back();
    else if (!Escaped && (C != '"' || Words.back().ends_with('\\')))
      Words.back() += C;
  }
  llvm::erase(Words, "");
  return Words;
}

std::string escapeMacro(StringRef Macro) {
  std::string Escaped;
  for (const char C : Macro) {
    Escaped.append(C == '\\'              ? 3
                   : C == '$' || C == '`' ? 2
                                          : C == ',' || C == '"',
                   '\\');
    Escaped += C;
  }
  return Escaped;
}

} // namespace clang::cutidy
