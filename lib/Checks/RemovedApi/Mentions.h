//===- Mentions.h - Where code names what has been removed ----------------===//

#ifndef CUTIDY_LIB_CHECKS_REMOVEDAPI_MENTIONS_H
#define CUTIDY_LIB_CHECKS_REMOVEDAPI_MENTIONS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Platform/RemovedApi.h"
#include "cutidy/Syntax/Nodes.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy::removed_api {

/// One place that names a row of the table.
struct OldName {
  Removal Row;
  /// With its qualifier, and a type's template arguments.
  SourceRange Range;
  /// The name of a function or a field. Its `Site` is null for a type.
  Occurrence Name = {};
  const CallExpr *Call = nullptr;
  TypeLoc Type = {};
  /// The class of which `Type` is the only base.
  const CXXRecordDecl *Derived = nullptr;
};

/// One use of a variable that is a texture or a surface reference.
struct ReferenceUse {
  const DeclRefExpr *Name;
  const FunctionDecl *In;
  /// The call that takes it or the member that is taken from it, or null.
  const Expr *Consumer;
};

/// Unlike `UserCode`, this has types, and templates as they are written: a
/// compiler rejects an unknown name even in one that is never instantiated.
struct Mentions {
  explicit Mentions(Analyses &Unit);

  /// In source order.
  std::vector<OldName> All;
  /// The shuffles and votes without a mask.
  std::vector<Occurrence> Maskless;
  /// The variables that are references, and their uses.
  std::vector<const VarDecl *> References;
  std::vector<ReferenceUse> ReferenceUses;
  /// Where each name is declared.
  llvm::StringMap<llvm::SmallDenseSet<SourceLocation, 2>> Names;
  /// A call that gets the bytes of a `cudaDeviceProp`, and so may fill it with
  /// those of another machine.
  const CallExpr *SeesProperties = nullptr;
};

/// Whether \p Type is, or leads to, a texture or a surface reference.
std::optional<Removal> referenceRowOf(QualType Type);

/// \p Argument as it is written, less a cast and an `&`.
const Expr &bareArgument(const Expr &Argument);

} // namespace clang::cutidy::removed_api

#endif // CUTIDY_LIB_CHECKS_REMOVEDAPI_MENTIONS_H
