//===- Exceptions.h - What may throw, and what catches it -----------------===//

#ifndef CUTIDY_ANALYSIS_EXCEPTIONS_EXCEPTIONS_H
#define CUTIDY_ANALYSIS_EXCEPTIONS_EXCEPTIONS_H

#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy {

/// A place from which a function can only leave by an exception.
struct Failure {
  /// A throw expression, or a call to a function that always throws.
  const Expr *Site;
  /// The statements just before it that prepare the message.
  ArrayRef<Stmt *> Message;

  SourceRange range() const {
    return {Message.empty() ? Site->getBeginLoc()
                            : Message.front()->getBeginLoc(),
            Site->getEndLoc()};
  }
};

/// The exceptions that the user's code raises on purpose. Running out of
/// memory does not count, or nearly every host function would throw.
class Exceptions {
public:
  explicit Exceptions(Analyses &Unit);

  /// The functions that nvcc compiles for the device: device code, and the
  /// host-device functions that no kernel in this file reaches.
  ArrayRef<const FunctionDecl *> compiledForDevice() const {
    return Compiled.getArrayRef();
  }
  bool isCompiledForDevice(const FunctionDecl &Function) const {
    return Compiled.contains(&Function);
  }

  /// Whether \p Function throws, or calls something that does. A constructor
  /// answers for itself: building an object that may throw does not count.
  /// Known for `compiledForDevice()` and what that calls.
  bool mayThrow(const FunctionDecl &Function) const;

  /// Whether \p U is a throw, or a call that makes its function `mayThrow`.
  bool mayThrow(const Use &U) const;

  /// Whether \p Function throws and never returns.
  bool alwaysThrows(const FunctionDecl &Function) const;

  /// The failures of \p Function in source order, apart from those in handlers.
  ArrayRef<Failure> failuresIn(const FunctionDecl &Function);
  /// The first thing in \p S that the device could do, and that has an effect
  /// beyond its function: a store, an atomic operation or a fence. Null if
  /// none.
  const Stmt *workIn(const Stmt &S) const;

  /// Whether nvcc rejects a throw or a try block in \p Function, or drops it
  /// from code that runs. Templates that only the host uses are left alone.
  bool rejectsExceptionsIn(const FunctionDecl &Function) const;

  /// The first handler of \p Try after which the program may carry on. Null
  /// if nothing in the block can throw.
  const CXXCatchStmt *recoveringHandler(const CXXTryStmt &Try,
                                        const FunctionDecl &Function) const;

  /// A handler in device code that may recover from an exception thrown at
  /// \p Loc in \p Function.
  const CXXCatchStmt *recoveryFrom(SourceLocation Loc,
                                   const FunctionDecl &Function) const;

private:
  struct Recovery {
    SourceRange Covered;
    const CXXCatchStmt *Handler;
  };

  void findThrowingFunctions();
  void findRecoveries();
  FunctionSet reachedFrom(const Stmt &Block,
                          const FunctionDecl &Function) const;
  bool cannotThrow(const Stmt &Block, const FunctionDecl &Function) const;
  bool neverCompletes(const Stmt *S, unsigned Depth) const;
  bool alwaysThrows(const FunctionDecl &Function, unsigned Depth) const;
  ArrayRef<Stmt *> messageBefore(const Expr &Site,
                                 const FunctionDecl &Function) const;

  const SourceManager &SM;
  UserCode &User;
  Uses &AllUses;
  const CallGraph &Calls;
  DeviceCode &Device;
  llvm::SetVector<const FunctionDecl *> Compiled;
  llvm::DenseSet<const DeclContext *> ClassesOnDevice;
  llvm::DenseSet<const FunctionDecl *> Throwing;
  llvm::DenseMap<const FunctionDecl *, std::vector<Failure>> Failures;
  llvm::DenseMap<const FunctionDecl *, SmallVector<Recovery, 1>> Recoveries;
  llvm::DenseMap<const FunctionDecl *, const CXXCatchStmt *> RecoveringCallers;
};

/// Whether the user has marked \p Function `__device__` or `__global__`, or the
/// function around it if it is a plain lambda.
bool isMarkedForDevice(const FunctionDecl &Function);

/// The function in whose text the plain lambda \p Function stands, through any
/// number of such lambdas. Every other function is its own owner.
const FunctionDecl &ownerOf(const FunctionDecl &Function);

/// Whether \p Function exists to throw, as far as its declaration shows.
bool isOpaqueThrower(const FunctionDecl &Function);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_EXCEPTIONS_EXCEPTIONS_H
