//===- AlgorithmCall.h - A call matched with its row ----------------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMCALL_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMCALL_H

#include "Algorithms.h"
#include "clang/AST/ExprCXX.h"
#include <optional>

namespace clang::cutidy::vectorized_copy {

/// What a call passes for one parameter of a row.
struct Operand {
  const Parameter *Param;
  /// Null where the default applies.
  const Expr *Arg = nullptr;
  /// The type that the algorithm works with, such as the iterator of a range.
  /// Null if there is no argument, or the range has no `begin` and `end`.
  QualType Type = QualType();
  /// `Arg` is a range, of which this is the beginning or the end.
  bool IsRange = false;
  /// The row's code changes it.
  bool IsChanged = false;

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
  SmallVector<Operand> Operands = {};

  /// Null if the row has no such parameter.
  const Operand *operand(StringRef Name) const;

  /// The row's code for the result, or for each member of a result struct.
  SmallVector<StringRef> resultParts() const;
};

/// The name that \p Call calls: a function, or an object like `ranges::copy`.
const DeclRefExpr *calleeName(const CallExpr &Call);

/// \p Call, a part of \p In, if it calls one of the `standardAlgorithms`.
std::optional<AlgorithmCall> matchAlgorithm(const CallExpr &Call,
                                            const FunctionDecl &In);

/// \p E without parentheses, implicit conversions and implicit copies.
const Expr *spelled(const Expr &E);

/// Whether \p Type stands for a template's parameter, and so may be another
/// type where the template is used in another file.
bool isTemplateArgument(QualType Type);

/// The methods of \p Record and of its bases that have the name \p Name.
SmallVector<const FunctionDecl *> methodsNamed(const CXXRecordDecl &Record,
                                               DeclarationName Name);

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_ALGORITHMCALL_H
