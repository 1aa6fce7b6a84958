//===- Constructions.h - Where the device builds objects ------------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_CONSTRUCTIONS_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_CONSTRUCTIONS_H

#include "cutidy/Analysis/Exceptions/Exceptions.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy::throwing_constructor {

/// The constructor as it is written: the same for all its declarations and
/// instantiations.
const CXXConstructorDecl *writtenForm(const CXXConstructorDecl &Constructor);

/// One run of a constructor of the user's.
struct ConstructorCall {
  /// The definition, if it is in view.
  const CXXConstructorDecl *Constructor;
  const FunctionDecl *In;
  SourceLocation Loc;
  /// Null if no text in `In` stands for it: a library, a default argument or a
  /// function that the compiler defines builds the object.
  const CXXConstructExpr *E = nullptr;
  bool NeverRuns = false;

  /// The initialiser of `In` that holds it, if any.
  const CXXCtorInitializer *initializer() const;
};

/// The constructions in all that nvcc compiles for the device.
class Constructions {
public:
  explicit Constructions(Analyses &Unit);

  /// Both take and cover every instantiation of a `writtenForm`.
  ArrayRef<ConstructorCall> of(const CXXConstructorDecl *Written) const;
  ArrayRef<ConstructorCall> in(const CXXConstructorDecl *Written) const;

private:
  using Table = llvm::DenseMap<const CXXConstructorDecl *,
                               SmallVector<ConstructorCall, 1>>;

  void add(const ConstructorCall &C);

  Table ByCallee, ByCaller;
};

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_CONSTRUCTIONS_H
