//===- Directives.h - The preprocessor directives of a file ---------------===//

#ifndef CUTIDY_SYNTAX_DIRECTIVES_H
#define CUTIDY_SYNTAX_DIRECTIVES_H

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"
#include <deque>
#include <vector>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace clang::cutidy {

struct Directive {
  /// Such as "ifdef".
  StringRef Name;
  /// The other tokens, with nothing between them: "!defined(X)".
  std::string Operand;
  /// The first of those.
  StringRef FirstWord;
  /// From the `#` to the end of the last token.
  CharSourceRange Range;
  /// The `#if`, `#elif` or `#else` whose branch it is in.
  const Directive *Branch = nullptr;
  /// For an `#elif` or `#else`, the directive of the branch before.
  const Directive *Previous = nullptr;
  /// The branch that the text after it is in.
  const Directive *Following = nullptr;

  /// For an `#include`, what is between its delimiters. Otherwise "".
  StringRef header() const;
};

/// Reads a file as tokens, so comments and strings cannot pass for directives.
/// Every conditional counts, whether or not it is taken.
class Directives {
public:
  Directives(FileID File, const SourceManager &SM, const LangOptions &Language);
  Directives(const Directives &) = delete;

  const std::deque<Directive> &all() const { return All; }

  /// The directive that holds \p Loc, or null.
  const Directive *at(SourceLocation Loc) const;

  /// The innermost branch around \p Loc. The include guard is none.
  const Directive *branchAt(SourceLocation Loc) const;

  /// Whether \p Earlier is compiled whenever \p Later is.
  bool dominates(SourceLocation Earlier, SourceLocation Later) const;
  /// Whether no build compiles both \p A and \p B.
  bool excludes(SourceLocation A, SourceLocation B) const;

  /// Whether an `#include` that dominates \p User names a file like \p Path.
  bool includesFileNamed(StringRef Path, SourceLocation User) const;

  /// In order, with those in directives.
  ArrayRef<Token> identifiers() const { return Identifiers; }
  ArrayRef<Token> identifiersIn(SourceRange Range) const;

  /// The line after the opening comment and the include guard.
  SourceLocation endOfHeading() const { return HeadingEnd; }

  /// The line after the directives that precede all code.
  SourceLocation endOfPrologue() const { return PrologueEnd; }

  /// The start of the line after \p D and the comment behind it.
  SourceLocation lineAfter(const Directive &D) const;

private:
  const Directive *lastBefore(SourceLocation Loc) const;
  void link(SourceLocation FirstCode);

  SourceLocation Start;
  StringRef Text;
  std::deque<Directive> All;
  std::vector<Token> Identifiers;
  SourceLocation HeadingEnd, PrologueEnd;
};

/// Whether \p Name is a macro of libcu++ that keeps code for some targets only.
bool isTargetSwitch(StringRef Name);

/// The user's macro \p Name as it is defined at \p Loc, or null. It adds no
/// identifier, as that would take the name from a fix that needs a new one.
const MacroInfo *userMacroAt(StringRef Name, SourceLocation Loc,
                             Preprocessor &PP);

} // namespace clang::cutidy

#endif // CUTIDY_SYNTAX_DIRECTIVES_H
