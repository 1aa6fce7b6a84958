//===- TypeFlow.h - Where values of library types meet --------------------===//

#ifndef CUTIDY_LIB_ANALYSIS_FLOW_TYPEFLOW_H
#define CUTIDY_LIB_ANALYSIS_FLOW_TYPEFLOW_H

#include "cutidy/Analysis/Flow/TypeGroups.h"
#include "cutidy/Syntax/Nodes.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace clang::cutidy {

/// The graph behind `TypeGroups`.
struct TypeFlow {
  /// A statement, a canonical declaration, or a key that stands for something
  /// that several of them share. A function stands for its whole signature.
  using Node = const void *;
  template <typename T> using PerNode = std::vector<std::pair<Node, T>>;

  llvm::EquivalenceClasses<Node> Classes;
  PerNode<TypeGroup::Spelling> Spellings;
  PerNode<const NamedDecl *> Declarations;
  PerNode<Obstacle> Obstacles;
  PerNode<Obstacle> Reinterpretations;
};

TypeFlow findTypeFlow(Analyses &Unit);

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_FLOW_TYPEFLOW_H
