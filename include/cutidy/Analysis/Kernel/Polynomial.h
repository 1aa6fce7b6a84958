//===- Polynomial.h - Index arithmetic in a normal form -------------------===//

#ifndef CUTIDY_ANALYSIS_KERNEL_POLYNOMIAL_H
#define CUTIDY_ANALYSIS_KERNEL_POLYNOMIAL_H

#include "cutidy/Analysis/Kernel/KernelBody.h"
#include <map>
#include <vector>

namespace clang::cutidy {

/// A coordinate, a variable, or an expression that is not a sum or a product.
struct Atom {
  /// For a coordinate, 1 + 4 * axis + built-in variable.
  unsigned Coordinate = 0;
  const VarDecl *Variable = nullptr;
  const Expr *Other = nullptr;

  static Atom of(Builtin What, Axis A) {
    return {1 + 4 * A + static_cast<unsigned>(What)};
  }
  auto operator<=>(const Atom &) const = default;
};

/// A sum of products of atoms, so that the many ways to write an index compare
/// equal.
class Polynomial {
public:
  /// Sorted.
  using Product = std::vector<Atom>;

  Polynomial() = default;
  explicit Polynomial(double Constant);
  explicit Polynomial(Atom A) : Products{{{A}, 1}} {}
  Polynomial(Builtin What, Axis A) : Polynomial(Atom::of(What, A)) {}

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator-(const Polynomial &Other) const;
  Polynomial operator*(const Polynomial &Other) const;
  bool operator==(const Polynomial &) const = default;

  /// Each product with its coefficient, which is never zero.
  const std::map<Product, double> &products() const { return Products; }

  std::optional<double> asConstant() const;
  bool mentions(Builtin What, Axis A) const;
  bool mentions(Axis A) const;

  /// The sum of the products that have \p A as a factor, divided by it.
  Polynomial factorOf(Atom A) const;
  Polynomial substitute(Atom A, const Polynomial &Value) const;

private:
  void add(Product P, double Coefficient);

  std::map<Product, double> Products;
};

/// Turns expressions in device code into polynomials. It sees through locals
/// that keep their first value and helpers that only return an index.
class PolynomialReader {
public:
  explicit PolynomialReader(Analyses &Unit)
      : Context(Unit.getASTContext()), Code(Unit.get<UserCode>()) {}

  Polynomial read(const Expr &E);

  /// Reads the expression or parameter \p Node as \p Value from now on.
  void bind(const void *Node, Polynomial Value) {
    Known[Node] = std::move(Value);
  }

  /// Whether `read` computes \p E from its operands.
  bool isTransparent(const Expr &E) const;
  /// Whether `read` replaces \p Variable by its initialiser.
  bool isTransparent(const VarDecl &Variable) const;
  /// What `read` replaces a call of \p Function by, or null.
  static const Expr *resultOf(const FunctionDecl *Function);

private:
  Polynomial readNode(const Expr &E);
  Polynomial readVariable(const VarDecl &Variable);

  const ASTContext &Context;
  const UserCode &Code;
  llvm::DenseMap<const void *, Polynomial> Known;
  unsigned Depth = 0;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_KERNEL_POLYNOMIAL_H
