//===- CommandFuzzer.cpp - Feeds the translator any command ---------------===//
//
// Each line of an input is one argument.
//
//===----------------------------------------------------------------------===//

#include "cutidy/Driver/Discover/LocalCompilers.h"

using namespace clang;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  SmallVector<StringRef> Lines;
  StringRef(Data, Size).split(Lines, '\n');
  const tooling::CompileCommand Command(".", "a.cu",
                                        {Lines.begin(), Lines.end()}, "");
  cutidy::ParserOptions Uncached;
  Uncached.UseCache = false;
  const cutidy::LocalCompilers Programs({}, "/", Uncached);
  const cutidy::Toolchain Tools("", Programs);
  cutidy::compilesAsCuda(Command);
  llvm::consumeError(
      Tools
          .nvccCommand(Command, "b.o",
                       [](StringRef Path) { return std::vector{Path.str()}; })
          .takeError());
  Expected<tooling::CompileCommand> Clang = Tools.stockCommand(Command);
  if (!Clang)
    llvm::consumeError(Clang.takeError());
  else if (!cutidy::isTranslated(*Clang) ||
           Clang->CommandLine.back() != Clang->Filename)
    abort();
  return 0;
}
