//===- Stack.h - Whether the stack has a bound ----------------------------===//

#ifndef CUTIDY_ANALYSIS_DEVICE_STACK_H
#define CUTIDY_ANALYSIS_DEVICE_STACK_H

#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

/// ptxas sizes a kernel's stack from its calls. With recursion it cannot, and
/// each thread gets 1 KiB unless the program asks for more.
class Stack {
public:
  explicit Stack(Analyses &Unit);

  /// Whether \p Function may run on a stack that recursion also uses.
  bool isUnbounded(const FunctionDecl &Function) const {
    return Unbounded.contains(&definitionOf(Function));
  }

private:
  FunctionSet Unbounded;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_DEVICE_STACK_H
