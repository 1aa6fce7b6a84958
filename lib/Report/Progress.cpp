//===- Progress.cpp - A line that shows how far a run is ------------------===//

#include "cutidy/Report/Progress.h"
#include "cutidy/Report/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace clang::cutidy {

using llvm::sys::Process;

constexpr llvm::StringLiteral EraseLine = "\r\x1b[K";

ProgressLine::ProgressLine(StringRef Activity, size_t Total)
    : Activity(Activity), Total(Total),
      IsShown(Total != 0 && Process::StandardErrIsDisplayed() &&
              Process::GetEnv("TERM") != "dumb") {
  draw({});
}

ProgressLine::~ProgressLine() {
  if (IsShown)
    llvm::errs() << EraseLine;
}

void ProgressLine::advance(StringRef File) {
  ++Done;
  draw(File);
}

void ProgressLine::draw(StringRef File) const {
  // A line that wraps cannot be erased.
  constexpr size_t MaxName = 40;
  if (IsShown)
    llvm::errs() << llvm::formatv(
                        "{0}[{1}/{2}] {3} {4}", EraseLine, Done, Total,
                        Activity,
                        printable(
                            llvm::sys::path::filename(File).take_back(MaxName)))
                        .str();
}

} // namespace clang::cutidy
