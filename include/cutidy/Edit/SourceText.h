//===- SourceText.h - The text behind AST nodes, and its layout -----------===//

#ifndef CUTIDY_EDIT_SOURCETEXT_H
#define CUTIDY_EDIT_SOURCETEXT_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceLocation.h"
#include <optional>
#include <string>

namespace clang::cutidy {

/// Reads source text, for a fix to reuse. Decisions come from the AST.
class SourceText {
public:
  explicit SourceText(const ASTContext &Context) : Context(&Context) {}

  const ASTContext &getASTContext() const { return *Context; }
  const SourceManager &getSourceManager() const {
    return Context->getSourceManager();
  }

  /// The characters in a file that produce exactly the tokens \p Range. There
  /// are none when a part of it comes from the body of a macro.
  std::optional<CharSourceRange> fileRange(SourceRange Range) const;

  /// The characters in a `#define` that produce exactly the tokens \p Range.
  /// An edit to them has to be right for every expansion of the macro.
  std::optional<CharSourceRange> macroBodyRange(SourceRange Range) const;

  /// `fileRange`, or else `macroBodyRange`.
  std::optional<CharSourceRange> editableRange(SourceRange Range) const {
    const std::optional<CharSourceRange> InFile = fileRange(Range);
    return InFile ? InFile : macroBodyRange(Range);
  }

  /// The text of `fileRange(Range)`.
  std::optional<StringRef> text(SourceRange Range) const;
  StringRef text(CharSourceRange FileRange) const;

  /// The range of \p S. Clang's own is too short if it ends in `new T[n]` in an
  /// instantiation.
  SourceRange rangeOf(const Stmt &S) const;

  /// The characters \p Type, with the `const` or `volatile` before them, which
  /// Clang leaves out of a type's range.
  CharSourceRange withQualifiers(CharSourceRange Type) const;
  /// The range of \p S with its closing semicolon, which Clang leaves out for
  /// most statements.
  SourceRange withSemicolon(const Stmt &S) const;

  /// The comments inside \p FileRange, with their delimiters.
  SmallVector<CharSourceRange> commentsIn(CharSourceRange FileRange) const;

  /// Whether a preprocessor directive lies inside \p FileRange.
  bool hasDirective(CharSourceRange FileRange) const;

  /// The white space that begins the line of \p Loc.
  StringRef indentAt(SourceLocation Loc) const;

  /// Whether only white space stands before \p Loc on its line.
  bool startsLine(SourceLocation Loc) const;

  /// One level of indentation in the file of \p Loc.
  std::string indentUnit(SourceLocation Loc) const;

  /// Whether the file of \p Loc opens a statement's braces on a new line.
  bool breaksBeforeBraces(SourceLocation Loc) const;

  /// The line ending of the file of \p Loc.
  StringRef lineEnding(SourceLocation Loc) const;

private:
  const ASTContext *Context;
};

/// How tightly the place that an expression is moved to binds its operand.
enum class Binding {
  /// `f(E)`, `x = E`
  Argument,
  /// `E < x`, `E != x`
  Comparison,
  /// `E + x`, `E - x`, but not `x - E`
  Sum,
  /// `*E`, `x * E`, `x - E`
  Prefix,
  /// `E[i]`, `E.x`, `E(x)`
  Postfix,
};

/// \p Text, which spells \p E, in parentheses if \p Place calls for them.
std::string parenthesize(StringRef Text, const Expr &E, Binding Place);

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_SOURCETEXT_H
