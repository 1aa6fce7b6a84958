//===- Finding.h - One fault, with its notes and fixes --------------------===//

#ifndef CUTIDY_TIDY_FINDING_H
#define CUTIDY_TIDY_FINDING_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Edit/Fix.h"
#include <string>
#include <vector>

namespace clang::cutidy {

/// Messages are plain text, lowercase and without a full stop.
class Finding {
public:
  struct Note {
    SourceLocation Loc;
    std::string Message;
  };

  Finding(SourceLocation Loc, const Twine &Message)
      : Loc(Loc), Message(Message.str()) {}

  Finding &note(SourceLocation Loc, const Twine &Message);

  /// Adds the calls by which a kernel reaches \p Function.
  Finding &noteCallPath(const DeviceCode &Device, const FunctionDecl &Function);

  /// Adds a fix. The first is the preferred one, and `--fix` applies it if it
  /// is safe; later ones are alternatives. A refused fix becomes a note.
  Finding &offer(Fix F);

  /// Folds in the same finding from another instantiation of a template or
  /// expansion of a macro argument. Only fixes that both agree on are left.
  void merge(const Finding &Other);

  SourceLocation location() const { return Loc; }
  StringRef message() const { return Message; }
  ArrayRef<Note> notes() const { return Notes; }
  ArrayRef<Fix> fixes() const { return Fixes; }

private:
  SourceLocation Loc;
  std::string Message;
  std::vector<Note> Notes;
  std::vector<Fix> Fixes;
};

} // namespace clang::cutidy

#endif // CUTIDY_TIDY_FINDING_H
