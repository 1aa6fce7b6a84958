//===- NvccCompatibility.h - Errors that only Clang has -------------------===//

#ifndef CUTIDY_PARSE_NVCCCOMPATIBILITY_H
#define CUTIDY_PARSE_NVCCCOMPATIBILITY_H

namespace clang {
class Diagnostic;
} // namespace clang

namespace clang::cutidy {

/// Whether \p Info is an error about code that nvcc accepts, and after which
/// the AST is still whole. Front ends ignore such errors and their notes.
bool isAcceptedByNvcc(const Diagnostic &Info);

} // namespace clang::cutidy

#endif // CUTIDY_PARSE_NVCCCOMPATIBILITY_H
