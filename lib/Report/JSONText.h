//===- JSONText.h - Source text as a JSON string --------------------------===//

#ifndef CUTIDY_LIB_REPORT_JSONTEXT_H
#define CUTIDY_LIB_REPORT_JSONTEXT_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/JSON.h"

namespace clang::cutidy {

/// \p Text for people to read, with U+FFFD for what is not UTF-8.
inline std::string asUTF8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

} // namespace clang::cutidy

#endif // CUTIDY_LIB_REPORT_JSONTEXT_H
