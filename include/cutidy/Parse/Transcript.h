//===- Transcript.h - The user's code in a precompiled header -------------===//
//
// Clang loads from a precompiled header only what is asked for by name. The
// checks go over all of the user's code, and read the text that it skips.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_PARSE_TRANSCRIPT_H
#define CUTIDY_PARSE_TRANSCRIPT_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace clang::cutidy {

/// Places are as they were in the parse that was precompiled.
struct Transcript {
  /// Where each inclusion of a user's file starts.
  std::vector<uint64_t> Files;
  /// The two ends of each region that a conditional left out of those.
  std::vector<uint64_t> Skipped;
  /// The names by which a file was included again, to no effect.
  std::vector<std::string> Repeats;
  /// The IDs of the user's top-level declarations.
  std::vector<uint64_t> Decls;
  /// Those of the instances of the user's templates. The reader would load them
  /// in any order, and a finding speaks of the first.
  std::vector<uint64_t> Instances;
  /// The next value of `__COUNTER__`.
  uint64_t Counter = 0;
};

/// The consumer for a `GeneratePCHAction`, which also fills in \p Notes about
/// the user's headers. Null if the output cannot be opened.
std::unique_ptr<ASTConsumer>
writePrecompiled(CompilerInstance &CI, StringRef File, Transcript &Notes);

/// Makes the last precompiled header of \p CI look as if it had just been
/// parsed: the preprocessor's callbacks hear of its files, and the translation
/// unit lists its declarations.
void replay(const Transcript &Notes, CompilerInstance &CI);

} // namespace clang::cutidy

#endif // CUTIDY_PARSE_TRANSCRIPT_H
