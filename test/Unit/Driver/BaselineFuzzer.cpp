//===- BaselineFuzzer.cpp - Fuzzes the baseline reader --------------------===//

#include "cutidy/Driver/Run/Baseline.h"

using namespace clang;
using namespace clang::cutidy;

/// Any text is either refused, or read as a baseline that can be written and
/// read again without change.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  constexpr StringRef Dir = "/project/ci";
  std::optional<Baseline> Read =
      llvm::expectedToOptional(Baseline::parse({Data, Size}, Dir));
  if (!Read)
    return 0;
  std::string Text = Read->print(Dir);
  std::optional<Baseline> Again =
      llvm::expectedToOptional(Baseline::parse(Text, Dir));
  if (!Again || Again->print(Dir) != Text)
    std::abort();
  return 0;
}
