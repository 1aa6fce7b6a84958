//===- Uses.h - What running a function involves --------------------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_USES_H
#define CUTIDY_ANALYSIS_INDEX_USES_H

#include "cutidy/Analysis/Analyses.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace clang::cutidy {

/// One thing that a function does which not every processor can do.
struct Use {
  enum class Kind {
    /// Runs `Target`, a function. Constructors, destructors, conversions and
    /// allocation functions count, whether or not they are written out.
    Call,
    /// Names the function `Target` without calling it, or creates the lambda
    /// whose call operator it is.
    Address,
    /// Needs the storage of `Target`, a variable that is not local.
    Variable,
    /// A part of the language that the device lacks: `Site`, or else the way
    /// in which the variable `Target` is declared.
    Unsupported,
    /// A throw expression. What its operand uses is not listed.
    Throw,
    /// A try block. What its handlers use is not listed.
    Try,
  };

  Kind What;
  /// For a local's destructor, its DeclStmt. Null for the destructors of bases
  /// and members. It may lie in a default argument or a field's initialiser.
  const Stmt *Site;
  /// Where to report it: always in the text of the function itself.
  SourceLocation Loc;
  const ValueDecl *Target = nullptr;
  /// The compiler evaluates it, or it is in a branch that can never run. nvcc
  /// still applies some of its rules there.
  bool NeverRuns = false;

  /// The target of a call or an address.
  const FunctionDecl *function() const {
    return dyn_cast_if_present<FunctionDecl>(Target);
  }
};

/// Lists the uses of functions, in user code and libraries alike.
class Uses {
public:
  explicit Uses(Analyses &) {}

  /// The uses in the definition of \p Function, in source order; none if that
  /// is not in view. Unevaluated operands, discarded statements and trivial
  /// special members are left out. The result lives as long as this object.
  ArrayRef<Use> in(const FunctionDecl &Function);

private:
  llvm::DenseMap<const FunctionDecl *, std::vector<Use>> Cache;
};

/// The uses in \p S alone, which is a part of \p Function.
std::vector<Use> findUses(const Stmt &S, const FunctionDecl &Function);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_USES_H
