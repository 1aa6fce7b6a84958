//===- Finding.h - One fault, with its notes and fixes --------------------===//

#ifndef CUTIDY_TIDY_FINDING_H
#define CUTIDY_TIDY_FINDING_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Symbolic/Formula.h"
#include "cutidy/Edit/Fix.h"
#include <string>
#include <vector>

namespace clang::cutidy {

/// A size that must not pass a limit. It is the one result of the formula.
struct SizeLimit {
  Formula Size;
  uint64_t Limit;
};

/// How the batch driver weighs a finding against the other parses of its run.
struct Standing {
  enum Kind {
    /// It stands if any architecture has it.
    OfDevice,
    /// The same, but it makes a claim about all uses, and so falls with its
    /// fix.
    OfAllUses,
    /// The host pass alone judges it.
    OfHost,
    /// As `OfDevice`, and the host pass judges what no other compiles.
    OfBoth,
    /// As `OfHost`, but it falls if all callers keep to `Limits`.
    UnlessBounded,

    // These are reported only if another file shows the fault.

    /// A caller passes one of `Limits`.
    IfExceeded,
    /// The same, or the grid of a caller grows with its input until it does.
    IfMayExceed,
    /// Device code calls one of `Functions`.
    IfReached,
    /// The build cannot link device code to the definition in `Functions`.
    IfUnlinked,
    /// The holders in `Functions` get only ordinary memory of the host.
    IfOnHost,
    /// Never reported: it has the fix that callers of `Functions` need.
    Entry,
  };

  bool needsOtherFiles() const { return What >= IfExceeded; }

  Kind What = OfDevice;
  std::vector<Symbol> Functions = {};
  /// The name of the function, for `IfUnlinked`, or those of the holders.
  std::string Word = {};
  std::vector<SizeLimit> Limits = {};
};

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
  /// Makes all its fixes unsafe.
  void assume(const Twine &Text) {
    for (Fix &F : Fixes)
      F.assume(Text);
  }

  Finding &stand(Standing How) {
    Basis = std::move(How);
    return *this;
  }

  /// Folds in the same finding from another instantiation of a template or
  /// expansion of a macro argument. Only fixes that both agree on are left.
  void merge(const Finding &Other);
  /// Whether both wait for a caller in another file, each for a limit of its
  /// own.
  bool isAnotherLimitThan(const Finding &Other) const {
    return Basis.needsOtherFiles() && Other.Basis.needsOtherFiles() &&
           !Basis.Limits.empty() && Message != Other.Message;
  }

  SourceLocation location() const { return Loc; }
  StringRef message() const { return Message; }
  ArrayRef<Note> notes() const { return Notes; }
  ArrayRef<Fix> fixes() const { return Fixes; }
  const Standing &standing() const { return Basis; }

private:
  SourceLocation Loc;
  std::string Message;
  std::vector<Note> Notes;
  std::vector<Fix> Fixes;
  Standing Basis;
};

} // namespace clang::cutidy

#endif // CUTIDY_TIDY_FINDING_H
