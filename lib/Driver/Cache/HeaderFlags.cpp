//===- HeaderFlags.cpp - The flags that system headers depend on ----------===//

#include "HeaderFlags.h"
#include "cutidy/Toolchain/Toolchain.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cutidy {

StringRef macroNameOf(StringRef Flag) {
  return macroDefinedBy(Flag.drop_front(2));
}

StringRef macroDefinedBy(StringRef Definition) {
  return Definition.take_while([](char C) {
    return isAsciiIdentifierContinue(C, /*AllowDollar=*/true);
  });
}

/// Only a first guess, which saves building a header that cannot be used.
static bool configuresSystemHeaders(StringRef Macro) {
  return Macro == "NDEBUG" || Macro == "linux" || Macro == "unix" ||
         llvm::any_of(
             ArrayRef<StringRef>{"_", "CCCL_", "CUB_", "CUDA_DOUBLE_",
                                 "THRUST_"},
             [&](StringRef Prefix) { return Macro.starts_with(Prefix); });
}

HeaderFlags::HeaderFlags(const tooling::CompileCommand &Command) {
  ArrayRef<std::string> Rest = ArrayRef(Command.CommandLine).drop_back();
  StringRef ToolkitRoot;
  while (!Rest.empty()) {
    const StringRef Flag = Rest.consume_front();
    if (Flag == "-I") {
      IncludeDirs.push_back(Rest.consume_front());
    } else if (Flag == "-iquote") {
      QuoteDirs.push_back(Rest.consume_front());
    } else if (Flag == "-include" &&
               !StringRef(Rest.front()).ends_with(CompatibilityHeader)) {
      Sources.push_back(Rest.consume_front());
    } else if ((Flag.starts_with("-D") || Flag.starts_with("-U")) &&
               !configuresSystemHeaders(macroNameOf(Flag))) {
      Macros.push_back(Flag.str());
    } else {
      Common.push_back(Flag.str());
      if (Flag == "-isystem")
        SystemDirs.push_back(Rest.front());
      else if (Flag.starts_with("--cuda-path="))
        ToolkitRoot = Flag.split('=').second;
    }
  }
  llvm::copy_if(SystemDirs, std::back_inserter(ToolkitDirs),
                [&](StringRef Dir) {
                  return !ToolkitRoot.empty() && Dir.starts_with(ToolkitRoot);
                });
  Sources.push_back(Command.CommandLine.back());
}

} // namespace clang::cutidy
