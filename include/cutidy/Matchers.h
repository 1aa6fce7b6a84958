//===- Matchers.h - AST matchers for CUDA ---------------------------------===//
//
// These go with Clang's own matchers. The analyses say where to look, and a
// matcher says what is there: see "Adding a check" in docs/architecture.md.
//
// Do not use `hasParent` or `hasAncestor`. Instantiations share nodes, so a
// node has a parent only within one function: ask `UserCode::parents`.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_MATCHERS_H
#define CUTIDY_MATCHERS_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Nodes.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/ASTMatchers.h"

namespace clang::cutidy::matchers {

using namespace ast_matchers;

/// Matches a `__global__` function.
AST_MATCHER(FunctionDecl, isKernel) {
  return executionSpaceOf(Node) == ExecutionSpace::Kernel;
}

/// Matches a declaration outside system headers and the toolkit.
AST_MATCHER(Decl, isInUserCode) { return isUserCode(Node); }

/// Matches a declaration anywhere in the host's standard library.
AST_MATCHER(Decl, isInHostLibrary) { return isInHostStandardLibrary(Node); }

/// Matches a function of the user's that device code reaches.
AST_MATCHER_P(FunctionDecl, isReachedFromDevice, const DeviceCode *, Device) {
  return Device->contains(Node);
}

/// Matches `std::vector`, `std::valarray` and the vectors of Thrust.
AST_MATCHER(Decl, isHostContainerClass) { return isHostContainer(&Node); }

/// Matches a function that is the intrinsic \p What.
AST_MATCHER_P(FunctionDecl, isIntrinsic, Intrinsic, What) {
  return intrinsicOf(&Node) == What;
}

/// Matches a function of the runtime that does \p What.
AST_MATCHER_P(FunctionDecl, isRuntimeFunction, RuntimeCall, What) {
  return runtimeCallOf(&Node) == What;
}

/// Matches `__syncthreads()`, `__syncwarp()` and their like.
inline StatementMatcher barrier() {
  return callExpr(callee(functionDecl(isIntrinsic(Intrinsic::Barrier))));
}

/// Matches `kernel<<<grid, block>>>(...)`, and the runtime's calls that launch.
inline StatementMatcher kernelLaunch() {
  return anyOf(cudaKernelCallExpr(),
               callExpr(callee(functionDecl(
                   anyOf(isRuntimeFunction(RuntimeCall::Launch),
                         isRuntimeFunction(RuntimeCall::LaunchCooperative),
                         isRuntimeFunction(RuntimeCall::LaunchExtended))))));
}

/// Matches `std::vector<int>(n)`, and any other construction of a host
/// container.
inline StatementMatcher hostContainerConstruction() {
  return cxxConstructExpr(hasType(hasUnqualifiedDesugaredType(
      recordType(hasDeclaration(decl(isHostContainerClass()))))));
}

/// What \p Matcher binds on \p Node itself, if it matches. \p Node may be null.
template <typename MatcherT, typename NodeT>
std::optional<BoundNodes> matchNode(const MatcherT &Matcher, const NodeT *Node,
                                    ASTContext &Context) {
  if (Node)
    if (const auto Matches = match(Matcher, *Node, Context); !Matches.empty())
      return Matches.front();
  return std::nullopt;
}

/// Calls \p Visit with each `NodeT` in \p Function that \p Matcher matches, and
/// with what it binds. A lambda is a function of its own, and is left out.
template <typename NodeT, typename VisitT>
void forEachMatch(const StatementMatcher &Matcher, const FunctionDecl &Function,
                  VisitT Visit) {
  cutidy::forEach<NodeT>(Function, [&](const NodeT &Node) {
    if (const auto Bound = matchNode(Matcher, &Node, Function.getASTContext()))
      Visit(Node, *Bound);
  });
}

} // namespace clang::cutidy::matchers

#endif // CUTIDY_MATCHERS_H
