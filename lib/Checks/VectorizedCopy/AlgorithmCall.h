//===- AlgorithmCall.h - A call matched with its row ----------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMCALL_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMCALL_H

#include "Algorithms.h"
#include "cutidy/Edit/Fix.h"
#include "cutidy/Edit/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include <optional>

namespace clang::cutidy::vectorized_copy {

/// What a call passes for one parameter of a row.
struct AlgorithmOperand {
  const Parameter *Param;
  /// Null where the default applies.
  const Expr *Arg = nullptr;
  /// The type that the algorithm works with, such as the iterator of a range.
  /// Null if there is no argument, or the range has no `begin` and `end`.
  QualType Type = QualType();
  /// `Arg` is a range, of which this is the beginning or the end.
  bool IsRange = false;
  /// A call may leave it out.
  bool IsOptional = false;

  StringRef name() const { return Param->Name; }
  bool is(Parameter::Kind What) const { return Param->What == What; }
  bool isCallable() const {
    return is(Parameter::Kind::Functor) || is(Parameter::Kind::Projection);
  }
  bool isEnd() const { return name().starts_with("last"); }
};

struct AlgorithmCall {
  const CallExpr *Call;
  const FunctionDecl *In;
  /// The algorithm's name, as the call spells it.
  const DeclRefExpr *Callee;
  /// Null for an overload that no row describes.
  const Algorithm *Row = nullptr;
  bool IsRanges = false;
  /// The arguments that are written out.
  SmallVector<const Expr *> Written = {};
  SmallVector<AlgorithmOperand> Operands = {};

  /// Null if the row has no such parameter.
  const AlgorithmOperand *operand(StringRef Name) const;

  /// The row's code for the result, or for each member of a result struct.
  SmallVector<StringRef> resultParts() const;
};

/// \p Call, a part of \p In, if it calls one of the `standardAlgorithms`.
std::optional<AlgorithmCall> matchAlgorithm(const CallExpr &Call,
                                            const FunctionDecl &In);

/// The methods of \p Record and of its bases that have the name \p Name.
SmallVector<const FunctionDecl *> methodsNamed(const CXXRecordDecl &Record,
                                               DeclarationName Name);

/// Whether the name and the parentheses of \p Call are in a file as they stand.
/// Otherwise a macro makes the call, and may do so again with other operands.
bool isWrittenOut(const SourceText &Source, const CallExpr &Call);

/// Removes the argument \p Arg of \p Call, with its comma.
void removeArgument(Fix &F, const CallExpr &Call, const Expr &Arg);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMCALL_H
