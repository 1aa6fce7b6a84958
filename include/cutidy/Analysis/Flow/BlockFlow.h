//===- BlockFlow.h - All that is done with a block of memory --------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_BLOCKFLOW_H
#define CUTIDY_ANALYSIS_FLOW_BLOCKFLOW_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Syntax/Nodes.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy {

class UserCode;
struct FlowStep;

/// Follows a block forwards to its uses, and from each release back to the
/// other blocks that it may release. Unlike `AddressEscape` it follows members,
/// results and launches, and so finds all that has to change together.
class BlockFlow {
public:
  using Sites = llvm::SetVector<std::pair<const Expr *, const FunctionDecl *>>;

  explicit BlockFlow(Analyses &Unit);

  /// A call of `malloc` or `cudaMalloc`, or a `new`.
  void followAllocation(Occurrence Site);
  /// The variable itself is the block.
  void followObject(const VarDecl &Object);
  /// The elements of a `std::vector`.
  void followVector(const DeclaratorDecl &Vector);

  Sites Allocations, Releases;
  /// What reads or writes it, on either side.
  Sites Accesses;
  /// The calls of the runtime that may still work on it when they return.
  Sites Transfers;
  /// The vectors that have to share one type, and the calls of their methods.
  llvm::SetVector<const DeclaratorDecl *> Vectors;
  Sites VectorCalls;
  /// The declarations through which it passes, and whose every use matters.
  llvm::SetVector<const NamedDecl *> Carriers;
  /// The functions that get it, and whose bodies are not in view.
  llvm::SetVector<const FunctionDecl *> Unseen;
  std::optional<Obstacle> Blocked;

private:
  /// What an expression designates or points to.
  enum class Role { Block, Holder, Vector };

  static bool isVector(QualType Type);
  void run();
  void add(Occurrence Value, Role As);
  void addHolder(const ValueDecl *Holder, SourceLocation Loc);
  void addElementName(const VarDecl &Name, QualType Range);
  void addVector(const DeclaratorDecl &Vector);
  void addVectorSource(const Expr &Source);
  void addInitializersOf(const FieldDecl &Vector);
  void addSource(Occurrence Value);
  void addAllocation(Occurrence Site);
  void addRelease(Occurrence Site);
  void addLifetime(QualType Type);
  void addThis(const FunctionDecl &Definition);
  void addSourcesOf(const ValueDecl *Holder, SourceLocation Loc);
  void step(Occurrence Value, Role As);
  void stepOperand(const Expr &User, Occurrence Value, Role As);
  void stepCall(const FlowStep &Next, Occurrence Value, Role As);
  void stepLibraryCall(const FlowStep &Next, Occurrence Value, Role As);
  SmallVector<Occurrence> callsOf(const FunctionDecl &Function);
  void block(SourceLocation Loc, const Twine &Reason);

  Analyses &Unit;
  const UserCode &Code;
  SmallVector<std::pair<Occurrence, Role>> Pending;
  /// The `next` of a list both lies in a block and holds one.
  llvm::DenseSet<std::tuple<const Expr *, const FunctionDecl *, int>> Seen;
  llvm::DenseSet<std::pair<const Expr *, const FunctionDecl *>> SeenSources;
  llvm::DenseSet<const ValueDecl *> Holders, Sourced;
  llvm::DenseSet<const CXXRecordDecl *> Classes;
};

/// The variable or the member that \p E names, or null.
const DeclaratorDecl *declarationNamedBy(const Expr &E);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_BLOCKFLOW_H
