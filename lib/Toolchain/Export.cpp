//===- Export.cpp - A database for stock Clang tools ----------------------===//

#include "cutidy/Toolchain/Toolchain.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace clang::cutidy {

using tooling::CompileCommand;

Expected<CompileCommand>
Toolchain::stockCommand(const CompileCommand &Command) const {
  Expected<CompileCommand> Clang = clangCommand(Command);
  if (!Clang)
    return Clang;
  // Clang has these as errors, or as warnings about every CUDA file.
  static constexpr const char *Silenced[] = {
      "-Wno-c++11-narrowing",
      "-Wno-dynamic-exception-spec",
      "-Wno-invalid-constexpr",
      "-Wno-missing-template-arg-list-after-template-kw",
      "-Wno-non-pod-varargs",
      "-Wno-pragma-once-outside-header",
      "-Wno-register",
      "-Wno-reserved-user-defined-literal",
      "-Wno-unknown-attributes",
      "-Wno-unknown-cuda-version",
      "-Wno-unused-command-line-argument"};
  std::vector<std::string> &Args = Clang->CommandLine;
  Args.insert(Args.erase(llvm::find(Args, "-Wno-everything")),
              std::begin(Silenced), std::end(Silenced));
  return Clang;
}

Expected<std::string> exportCompileCommands(const Toolchain &Tools,
                                            ArrayRef<CompileCommand> Commands) {
  llvm::json::Array Entries;
  for (const CompileCommand &Command : Commands) {
    Expected<CompileCommand> Entry =
        compilesAsCuda(Command) ? Tools.stockCommand(Command) : Command;
    if (!Entry)
      return llvm::createFileError(Command.Filename, Entry.takeError());
    Entries.push_back(llvm::json::Object{{"directory", Entry->Directory},
                                         {"file", Entry->Filename},
                                         {"arguments", Entry->CommandLine}});
  }

  return llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Entries))).str();
}

} // namespace clang::cutidy
