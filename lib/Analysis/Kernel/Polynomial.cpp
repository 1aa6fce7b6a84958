//===- Polynomial.cpp - Index arithmetic in a normal form -----------------===//

#include "cutidy/Analysis/Kernel/Polynomial.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

Polynomial::Polynomial(double Constant) { add({}, Constant); }

void Polynomial::add(Product P, double Coefficient) {
  llvm::sort(P);
  if ((Products[P] += Coefficient) == 0)
    Products.erase(P);
}

Polynomial Polynomial::operator+(const Polynomial &Other) const {
  Polynomial Sum = *this;
  for (const auto &[P, Coefficient] : Other.Products)
    Sum.add(P, Coefficient);
  return Sum;
}

Polynomial Polynomial::operator-(const Polynomial &Other) const {
  return *this + Other * Polynomial(-1);
}

Polynomial Polynomial::operator*(const Polynomial &Other) const {
  Polynomial Result;
  for (const auto &[Left, LeftCoefficient] : Products)
    for (const auto &[Right, RightCoefficient] : Other.Products) {
      Product Both = Left;
      llvm::append_range(Both, Right);
      Result.add(std::move(Both), LeftCoefficient * RightCoefficient);
    }
  return Result;
}

std::optional<double> Polynomial::asConstant() const {
  if (Products.empty())
    return 0;
  if (Products.size() == 1 && Products.begin()->first.empty())
    return Products.begin()->second;
  return std::nullopt;
}

bool Polynomial::mentions(Builtin What, Axis A) const {
  return !factorOf(Atom::of(What, A)).Products.empty();
}

bool Polynomial::mentions(Axis A) const {
  return mentions(Builtin::ThreadIdx, A) || mentions(Builtin::BlockIdx, A) ||
         mentions(Builtin::BlockDim, A) || mentions(Builtin::GridDim, A);
}

Polynomial Polynomial::factorOf(Atom A) const {
  Polynomial Factor;
  for (const auto &[P, Coefficient] : Products) {
    Product Rest = P;
    if (const auto Found = llvm::find(Rest, A); Found != Rest.end()) {
      Rest.erase(Found);
      Factor.add(std::move(Rest), Coefficient);
    }
  }
  return Factor;
}

Polynomial Polynomial::substitute(Atom A, const Polynomial &Value) const {
  Polynomial Result;
  for (const auto &[P, Coefficient] : Products) {
    Polynomial Part(Coefficient);
    for (Atom Factor : P)
      Part = Part * (Factor == A ? Value : Polynomial(Factor));
    Result = Result + Part;
  }
  return Result;
}

static bool isIndexType(QualType Type, const ASTContext &Context) {
  return Type->isPointerType() ||
         (Type->isIntegerType() && Context.getIntWidth(Type) >= 32);
}

bool PolynomialReader::isTransparent(const Expr &E) const {
  if (E.getType().isNull() || !isIndexType(E.getType(), Context))
    return false;
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return llvm::is_contained({CK_IntegralCast, CK_LValueToRValue, CK_NoOp},
                              Cast->getCastKind());
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return Binary->isAdditiveOp() || Binary->getOpcode() == BO_Mul;
  return isa<ParenExpr, ExprWithCleanups>(E);
}

bool PolynomialReader::isTransparent(const VarDecl &Variable) const {
  return Variable.hasLocalStorage() && !isa<ParmVarDecl>(Variable) &&
         Variable.getInit() && isIndexType(Variable.getType(), Context) &&
         isNeverModified(Variable, Code);
}

const Expr *PolynomialReader::resultOf(const FunctionDecl *Function) {
  const auto *Body =
      Function && Function->param_empty() && isUserCode(*Function) &&
              !isa<CXXMethodDecl>(Function)
          ? dyn_cast_if_present<CompoundStmt>(Function->getBody())
          : nullptr;
  const auto *Return = Body && Body->size() == 1
                           ? dyn_cast<ReturnStmt>(Body->body_back())
                           : nullptr;
  return Return ? Return->getRetValue() : nullptr;
}

Polynomial PolynomialReader::readVariable(const VarDecl &Variable) {
  if (const auto Found = Known.find(&Variable); Found != Known.end())
    return Found->second;
  Polynomial Value = isTransparent(Variable)
                         ? read(*Variable.getInit())
                         : Polynomial(Atom{.Variable = &Variable});
  return Known[&Variable] = std::move(Value);
}

Polynomial PolynomialReader::readNode(const Expr &E) {
  if (const std::optional<BuiltinUse> Use = asBuiltinUse(E))
    return {Use->What, Use->Along};
  if (isTransparent(E)) {
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    if (!Binary)
      return read(*cast<Expr>(*E.child_begin()));
    const Polynomial Left = read(*Binary->getLHS());
    const Polynomial Right = read(*Binary->getRHS());
    return Binary->getOpcode() == BO_Add   ? Left + Right
           : Binary->getOpcode() == BO_Sub ? Left - Right
                                           : Left * Right;
  }
  Expr::EvalResult Constant;
  if (!E.isValueDependent() && E.EvaluateAsInt(Constant, Context))
    return Polynomial(
        Constant.Val.getInt().roundToDouble(Constant.Val.getInt().isSigned()));
  if (const auto *Ref = dyn_cast<DeclRefExpr>(&E))
    if (const auto *Variable = dyn_cast<VarDecl>(Ref->getDecl()))
      return readVariable(*Variable);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    if (const Expr *Result = resultOf(Call->getDirectCallee()))
      return read(*Result);
  return Polynomial(Atom{.Other = &E});
}

Polynomial PolynomialReader::read(const Expr &E) {
  static constexpr unsigned MaxDepth = 200, MaxProducts = 64, MaxFactors = 16;
  if (const auto Found = Known.find(&E); Found != Known.end())
    return Found->second;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth <= MaxDepth) {
    Polynomial Result = readNode(E);
    if (Result.products().size() <= MaxProducts &&
        llvm::all_of(Result.products(), [](const auto &Entry) {
          return Entry.first.size() <= MaxFactors;
        }))
      return Result;
  }
  // Giving up must not hide a dependence on the launch.
  Polynomial Anything(Atom{.Other = &E});
  for (Axis A : Axes)
    Anything = Anything * Polynomial(Builtin::ThreadIdx, A) *
               Polynomial(Builtin::BlockIdx, A);
  return Anything;
}

} // namespace clang::cutidy
