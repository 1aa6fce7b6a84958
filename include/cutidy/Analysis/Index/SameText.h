//===- SameText.h - Everything that one piece of source text becomes ------===//

#ifndef CUTIDY_ANALYSIS_INDEX_SAMETEXT_H
#define CUTIDY_ANALYSIS_INDEX_SAMETEXT_H

#include "cutidy/Analysis/Index/UserCode.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy {

/// An expression together with what holds it.
struct Occurrence {
  const Expr *Site;
  /// A function, or a declaration that `Site` is in the initialiser of.
  const ValueDecl *In;
};

/// Maps source text to expressions, across macros and templates.
class Spellings {
public:
  explicit Spellings(Analyses &Unit);

  /// The expressions made from the same characters as \p E, in all expansions
  /// of macros and instantiations of templates. Implicit nodes are left out.
  SmallVector<Occurrence> of(const Expr &E) const;

  /// Those among them that come from the same expansion as \p E.
  SmallVector<Occurrence> instancesOf(const Expr &E) const;

  /// Whether a macro repeats the argument that \p E is in.
  bool isRepeated(const Expr &E) const;

  /// Whether the macro that defines \p E may have a use that `of` leaves out:
  /// in a type, an attribute, a directive or code that is not compiled.
  bool hasUnlistedUses(const Expr &E) const;

  /// Where the main file has the identifier \p Name, other than to define it or
  /// to test that it is defined.
  ArrayRef<SourceLocation> mentionsOf(StringRef Name) const;

private:
  class Indexer;

  void add(const Stmt &S, const ValueDecl &In);
  void findMentions();

  const ASTContext &Context;
  /// By the spelling of their first token.
  llvm::DenseMap<SourceLocation, SmallVector<Occurrence, 2>> Occurrences;
  /// The expansions of each literal in a macro, wherever they are.
  llvm::DenseMap<SourceLocation, SmallVector<SourceLocation, 2>> Literals;
  llvm::StringMap<SmallVector<SourceLocation, 2>> Mentions;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_SAMETEXT_H
