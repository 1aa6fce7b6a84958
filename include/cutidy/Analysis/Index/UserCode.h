//===- UserCode.h - An index of the code that the user wrote --------------===//
//
// Nearly all of a CUDA translation unit is system headers. Analyses start from
// this index so that they never have to traverse those.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_USERCODE_H
#define CUTIDY_ANALYSIS_INDEX_USERCODE_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Syntax/Directives.h"
#include "cutidy/Syntax/Nodes.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>
#include <memory>
#include <vector>

namespace clang::cutidy {

class UserCode {
public:
  explicit UserCode(Analyses &Unit);

  /// The definitions of the user's functions, host and device, in source
  /// order. Lambdas and instantiations are included; templates are not.
  ArrayRef<const FunctionDecl *> functions() const { return Functions; }

  /// The definitions in the user's templates, as they were written.
  ArrayRef<const FunctionDecl *> patterns() const { return Patterns; }

  /// The user's declarations at namespace scope, as `TraverseDecl` roots.
  ArrayRef<Decl *> topLevelDecls() const { return TopLevelDecls; }

  /// The members of `functions()` that were made from the same source text as
  /// \p Function. An edit to one of them is an edit to all.
  ArrayRef<const FunctionDecl *>
  instantiationsOf(const FunctionDecl &Function) const;

  /// Every reference to \p D from user code, evaluated or not. Templates count
  /// through their instantiations alone.
  ArrayRef<Occurrence> referencesTo(const ValueDecl &D) const;
  /// The first declarations of all that has such a reference.
  auto referenced() const { return llvm::make_first_range(References); }
  /// Whether one of those has a name in \p List, as for `isListed`.
  bool namesAny(StringRef List) const;

  /// The parents of the statements in \p Function and its member initialisers.
  const ParentMap &parents(const FunctionDecl &Function) const;

  /// The directives of the file in which \p Loc is expanded.
  const Directives &directives(SourceLocation Loc) const;
  const ASTContext &context() const { return Context; }

  using ReferenceTest = bool (*)(const ValueDecl &, Occurrence,
                                 const UserCode &);
  /// Whether \p Test holds for every reference to \p D. The answer is kept, as
  /// each of those references may ask.
  bool allReferences(const ValueDecl &D, ReferenceTest Test) const;

private:
  class Indexer;

  const ASTContext &Context;

  std::vector<Decl *> TopLevelDecls;
  std::vector<const FunctionDecl *> Functions;
  std::vector<const FunctionDecl *> Patterns;
  llvm::DenseMap<SourceLocation, SmallVector<const FunctionDecl *, 1>>
      FunctionsByBody;
  llvm::MapVector<const Decl *, SmallVector<Occurrence, 2>> References;
  mutable llvm::DenseMap<const FunctionDecl *, std::unique_ptr<ParentMap>>
      Parents;
  mutable std::map<FileID, Directives> DirectivesByFile;
  mutable llvm::DenseMap<std::pair<const Decl *, const void *>, bool> Tested;
};

/// The declarations at namespace scope that are outside system headers.
/// Nothing is loaded from a precompiled header to find them.
std::vector<Decl *> findUserTopLevelDecls(ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_USERCODE_H
