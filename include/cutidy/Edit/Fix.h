//===- Fix.h - A set of edits that is whole or absent ---------------------===//

#ifndef CUTIDY_EDIT_FIX_H
#define CUTIDY_EDIT_FIX_H

#include "cutidy/Analysis/Index/OtherParses.h"
#include "cutidy/Edit/Precondition.h"
#include "cutidy/Edit/SourceText.h"
#include "cutidy/Syntax/Nodes.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/Twine.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cutidy {

/// What a fix needs, and one parse cannot show.
struct Assumption {
  /// The batch driver can settle all but `Other`.
  enum Kind {
    /// The skipped text at `Loc` needs no change.
    Skipped,
    /// No other file uses `Subject`, which is declared at `Loc`.
    NoOtherUser,
    /// The same, where a file could also declare it for itself.
    NoOtherLinker,
    /// The file that defines the function `Subject` gives the device a version.
    DefinedForDevice,
    Other,
  };

  Kind What;
  /// Completes "assumes that ...".
  std::string Text;
  SourceLocation Loc = {};
  /// Zero for a macro.
  Symbol Subject = 0;
  /// What a file has to hold to name the subject.
  std::string Word = {};

  bool operator==(const Assumption &) const = default;
};

/// Collects the edits of one fix.
///
/// A fix starts out assuming all that it needs, and is safe once each of these
/// has been `shown`.
///
/// Failure is sticky, as it is for a stream. An edit that cannot be made, in a
/// macro's body or a system header, turns the whole fix into a refusal with
/// that reason. Code that builds a fix therefore checks nothing as it goes.
///
/// Text uses "\n" and gets the line ending of its file. An edit made twice
/// counts once, within a fix and across fixes, so each fix adds all it needs.
class Fix {
public:
  struct Edit {
    /// A character range in a file.
    CharSourceRange Range;
    std::string Text;

    bool operator==(const Edit &Other) const;
    /// Whether it only adds whole lines, such as an include or a helper.
    bool addsLines() const {
      return Range.getBegin() == Range.getEnd() && Text.ends_with('\n');
    }
  };

  /// \p Title says what the fix does, as a lowercase imperative.
  Fix(const ASTContext &Context, const Twine &Title,
      ArrayRef<Precondition> Needs);
  /// A part of another fix. By itself it is never safe.
  explicit Fix(const ASTContext &Context) : Source(Context) {}
  /// Says why there is no fix.
  static Fix refused(const ASTContext &Context, SourceLocation Loc,
                     const Twine &Reason);

  /// Notes that an analysis has settled \p What. If it found something \p
  /// InTheWay, that refuses the fix.
  void shown(Precondition What,
             const std::optional<Obstacle> &InTheWay = std::nullopt);

  const SourceText &source() const { return Source; }

  /// The text of \p Range; refuses and returns "" if it has none.
  std::string text(SourceRange Range);
  /// The text of \p E, parenthesised as \p Place requires.
  std::string text(const Expr &E, Binding Place = Binding::Argument);

  /// The characters that spell \p Tokens, in a file's code or else in a macro's
  /// body. An edit there has to suit every expansion. Refuses if there are
  /// none.
  CharSourceRange whereWritten(SourceRange Tokens);

  void replace(SourceRange Tokens, const Twine &Text);
  void replace(CharSourceRange FileRange, const Twine &Text);
  void remove(SourceRange Tokens) { replace(Tokens, ""); }
  /// Insertions at one place come out in the order in which they were made.
  void insertBefore(SourceLocation Token, const Twine &Text);
  void insertAfter(SourceLocation Token, const Twine &Text);
  void insertAt(SourceLocation Point, const Twine &Text) {
    replace(CharSourceRange::getCharRange(Point, Point), Text);
  }

  /// Makes sure that the file of \p User includes `<Header>`.
  void include(SourceLocation User, StringRef Header, Analyses &Unit);

  /// Takes over the edits, assumptions and refusal of \p Part.
  void append(const Fix &Part);

  /// Withdraws the fix. \p Reason says what stands in the way and what the user
  /// can do. The first reason is kept.
  void refuse(SourceLocation Loc, const Twine &Reason);

  /// Makes the fix unsafe. \p Text completes "assumes that ...".
  void assume(const Twine &Text) { assume({Assumption::Other, Text.str()}); }
  void assume(Assumption Needed);

  /// Notes that the fix changes a type which other files may see. Every
  /// compiler then has to get the same one.
  void changeInterface() { ChangesInterface = true; }
  bool changesInterface() const { return ChangesInterface; }

  void setTitle(const Twine &NewTitle) { Title = NewTitle.str(); }

  StringRef title() const { return Title; }
  ArrayRef<Edit> edits() const { return Edits; }
  ArrayRef<Assumption> assumptions() const { return Assumptions; }
  const std::optional<Obstacle> &refusal() const { return Refused; }
  bool isRefused() const { return Refused.has_value(); }
  bool hasNeeds() const { return HasNeeds; }
  bool isSafe() const { return mayProveSafe() && Assumptions.empty(); }
  /// Whether the other parses of a run could show it to be safe.
  bool mayProveSafe() const;

private:
  std::optional<CharSourceRange> fileRangeOrRefuse(SourceRange Tokens);
  void add(CharSourceRange FileRange, std::string Text);

  SourceText Source;
  std::string Title;
  std::vector<Edit> Edits;
  std::vector<Assumption> Assumptions;
  bool HasNeeds = false;
  bool ChangesInterface = false;
  std::optional<Obstacle> Refused;
};

/// \p Edits as hints. Those that touch are joined, since clang-tidy cannot
/// order two edits at one place.
std::vector<FixItHint> toFixItHints(ArrayRef<Fix::Edit> Edits,
                                    const SourceManager &SM);

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_FIX_H
