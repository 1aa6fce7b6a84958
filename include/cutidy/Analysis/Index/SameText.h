//===- SameText.h - All the code that one piece of text makes -------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_SAMETEXT_H
#define CUTIDY_ANALYSIS_INDEX_SAMETEXT_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Syntax/Nodes.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::cutidy {

/// Text in a template or a macro is compiled once for each instantiation and
/// expansion, on the host and the device. An edit has to suit them all.
class SameText {
public:
  explicit SameText(Analyses &Unit);

  /// The expressions that share the token which makes \p E what it is: its
  /// name, its operator, or the closing parenthesis of a call. \p E is among
  /// them. They need not all be of one class.
  ArrayRef<Occurrence> of(const Expr &E) const;

  /// Those among them that come from the same expansion as \p E.
  SmallVector<Occurrence> instancesOf(const Expr &E) const;

  /// Whether a macro repeats the argument that \p E is in.
  bool isRepeated(const Expr &E) const;

  /// The global or enumerator in whose initialiser \p E stands, or null.
  const ValueDecl *initialisedWith(const Expr &E) const {
    return Globals.lookup(&E);
  }

  /// The variables, temporaries and casts that one macro writes the type of.
  struct TypeUsers {
    SmallVector<const VarDecl *, 1> Variables;
    SmallVector<Occurrence, 1> Values;
  };
  TypeUsers of(TypeLoc Written) const { return Types.lookup(keyOf(Written)); }

private:
  class GlobalIndexer;

  SourceLocation keyOf(TypeLoc Written) const;
  void add(const Expr &E, const FunctionDecl *In);

  const SourceManager &SM;
  llvm::DenseMap<SourceLocation, SmallVector<Occurrence, 1>> Expressions;
  llvm::DenseMap<SourceLocation, TypeUsers> Types;
  llvm::DenseMap<const Expr *, const ValueDecl *> Globals;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_SAMETEXT_H
