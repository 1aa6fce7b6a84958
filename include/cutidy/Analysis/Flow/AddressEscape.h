//===- AddressEscape.h - Where the address of a buffer goes ---------------===//

#ifndef CUTIDY_ANALYSIS_FLOW_ADDRESSESCAPE_H
#define CUTIDY_ANALYSIS_FLOW_ADDRESSESCAPE_H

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
  struct Escape {
    SourceLocation Loc;
    /// Completes "the address ...".
    std::string Reason;
  };

  AddressEscape(Analyses &Unit, QualType Element);

  /// Follows an element of the buffer, or a value that points into it.
  void follow(Reference Value);
  void follow(const VarDecl &Holder);

  /// Notes that \p Call lends the buffer's owner to \p Callee, a definition.
  /// What that returns of the buffer is then followed from the call.
  void lend(const FunctionDecl &Callee, Reference Call);

  const std::optional<Escape> &escape() const { return Found; }
  /// The variables and parameters that refer or point to the buffer.
  ArrayRef<const VarDecl *> holders() const { return Holders.getArrayRef(); }
  /// The `delete` expressions and calls of `free` that it reaches.
  ArrayRef<Reference> releases() const { return Releases; }
  /// The calls of library functions that it is an operand of.
  ArrayRef<Reference> libraryCalls() const { return LibraryCalls; }
  bool reaches(Reference R) const { return Seen.contains({R.Site, R.In}); }

private:
  void run();
  void add(Reference Value);
  void add(const VarDecl &Holder);
  void addEntry(const FunctionDecl &Callee, Reference Call);
  void addResult(const Expr &E, const FunctionDecl *In);
  void step(Reference Value);
  void stepCast(const CastExpr &Cast, const FunctionDecl *In);
  void stepCall(const CallExpr &Call, Reference Operand);
  void stepLibraryCall(const CallExpr &Call, Reference Operand);
  void stepReturn(Reference Value);
  void enter(const FunctionDecl &Callee, Reference Call, int Parameter);
  void store(const Expr &Target, const FunctionDecl *In);
  void leak(SourceLocation Loc, const Twine &Reason);

  const ASTContext &Context;
  const UserCode &Code;
  QualType Element;
  std::optional<Escape> Found;
  SmallVector<Reference> Pending;
  llvm::DenseSet<std::pair<const Expr *, const FunctionDecl *>> Seen;
  llvm::SetVector<const VarDecl *> Holders;
  SmallVector<Reference> Releases;
  SmallVector<Reference> LibraryCalls;
  /// The calls by which the address entered each function.
  llvm::DenseMap<const FunctionDecl *, SmallVector<Reference, 1>> Entries;
  llvm::DenseSet<const FunctionDecl *> Returning;
};

/// The variable of \p Declaration whose initialiser is \p Init, or null.
const VarDecl *variableInitializedBy(const Stmt *Declaration, const Expr &Init);

/// The index of the parameter that \p Argument of \p Call initialises. It is -1
/// for the object of a method.
int parameterIndex(const CallExpr &Call, const Expr &Argument);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_FLOW_ADDRESSESCAPE_H
