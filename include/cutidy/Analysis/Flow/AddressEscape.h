//===- AddressEscape.h - Where the address of a buffer goes ---------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_ADDRESSESCAPE_H
#define CUTIDY_ANALYSIS_FLOW_ADDRESSESCAPE_H

#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <optional>

namespace clang::cutidy {

/// Decides whether a buffer could live in a thread's local memory, which other
/// threads, child kernels and atomics cannot use, and which is aligned for its
/// elements only. Whatever may hold its address is followed, through variables
/// and into the user's functions; what cannot be followed is an escape.
class AddressEscape {
public:
  AddressEscape(Analyses &Unit, QualType Element);

  /// Follows an element of the buffer, or a value that points into it.
  void follow(Occurrence Value);
  void follow(const VarDecl &Holder);

  /// Notes that \p Call lends the buffer's owner to \p Callee, a definition.
  /// What that returns of the buffer is then followed from the call.
  void lend(const FunctionDecl &Callee, Occurrence Call);

  /// Its reason completes "the address ...".
  const std::optional<Obstacle> &escape() const { return Found; }
  /// The variables and parameters that refer or point to the buffer.
  ArrayRef<const VarDecl *> holders() const { return Holders.getArrayRef(); }
  /// The `delete` expressions and calls of `free` that it reaches.
  ArrayRef<Occurrence> releases() const { return Releases; }
  /// The calls of library functions that it is an operand of.
  ArrayRef<Occurrence> libraryCalls() const { return LibraryCalls; }
  bool reaches(Occurrence R) const { return Seen.contains({R.Site, R.In}); }

private:
  void run();
  void add(Occurrence Value);
  void add(const VarDecl &Holder);
  void addEntry(const FunctionDecl &Callee, Occurrence Call);
  void addResult(const Expr &E, const FunctionDecl *In);
  void step(Occurrence Value);
  void checkAlignment(QualType Seen, SourceLocation Loc);
  void stepCast(const CastExpr &Cast, const FunctionDecl *In);
  void stepOperand(const Expr &User, Occurrence Value);
  void stepCall(const FlowStep &Next, Occurrence Operand);
  void stepLibraryCall(const CallExpr &Call, Occurrence Operand);
  void stepReturn(Occurrence Value);
  void enter(const FunctionDecl &Callee, Occurrence Call, int Parameter);
  void store(const Expr &Target, const FunctionDecl *In);
  void leak(SourceLocation Loc, const Twine &Reason);

  const ASTContext &Context;
  const UserCode &Code;
  QualType Element;
  std::optional<Obstacle> Found;
  SmallVector<Occurrence> Pending;
  llvm::DenseSet<std::pair<const Expr *, const FunctionDecl *>> Seen;
  llvm::SetVector<const VarDecl *> Holders;
  SmallVector<Occurrence> Releases;
  SmallVector<Occurrence> LibraryCalls;
  /// The calls by which the address entered each function.
  llvm::DenseMap<const FunctionDecl *, SmallVector<Occurrence, 1>> Entries;
  llvm::DenseSet<const FunctionDecl *> Returning;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_ADDRESSESCAPE_H
