//===- CallGraph.h - Which functions reach which --------------------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_CALLGRAPH_H
#define CUTIDY_ANALYSIS_INDEX_CALLGRAPH_H

#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Index/Uses.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy {

/// Definitions where those are in view, in the order in which they were found.
using FunctionSet = llvm::SetVector<const FunctionDecl *>;

class CallGraph {
public:
  explicit CallGraph(Analyses &Unit)
      : AllUses(Unit.get<Uses>()), Code(Unit.get<UserCode>()) {}

  /// \p Roots, and all that they reach by the uses that \p Follow accepts. It
  /// sees each use of a function once, with the function that holds it.
  FunctionSet callees(
      ArrayRef<const FunctionDecl *> Roots,
      llvm::function_ref<bool(const FunctionDecl &, const Use &)> Follow) const;

  /// \p Leaves, and the user's functions that reach them by naming them. A
  /// lambda counts as called by its function. The callers of a function that
  /// \p IsTop accepts are left out.
  FunctionSet
  callers(ArrayRef<const FunctionDecl *> Leaves,
          llvm::function_ref<bool(const FunctionDecl &)> IsTop = nullptr) const;

  /// The call or construction of what \p Name names. Null if that is used in
  /// another way, as when its address is taken.
  const Expr *callAt(Occurrence Name) const;

  /// Whether nothing here calls \p Function through a pointer or a base class.
  bool isOnlyCalledByName(const FunctionDecl &Function) const;

  /// Whether that holds, and no library's template calls it either, as
  /// `std::make_unique` calls a constructor. `UserCode` has no such call.
  bool hasOnlyCallsInView(const FunctionDecl &Function) const;

  /// Whether \p Function may call itself, directly or not.
  bool isRecursive(const FunctionDecl &Function) const;

private:
  Uses &AllUses;
  const UserCode &Code;
  mutable std::optional<FunctionSet> CalledByLibraries;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_CALLGRAPH_H
