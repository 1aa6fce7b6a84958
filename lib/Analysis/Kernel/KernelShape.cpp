//===- KernelShape.cpp - How a kernel depends on the shape of its launch --===//

#include "../Symbolic/State.h"
#include "Enclosures.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Kernel/KernelShape.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

/// The largest expressions of index arithmetic that coordinates flow into. All
/// that a kernel learns of its launch goes through these.
static SmallVector<const Expr *> findIndexes(const KernelBody &Body,
                                             Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  const PolynomialReader Reader(Unit);
  llvm::SetVector<std::pair<const Expr *, const FunctionDecl *>> Pending;
  for (const BuiltinUse &Use : Body.Uses)
    Pending.insert({Use.Site, Use.In});

  SmallVector<const Expr *> Indexes;
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    auto [E, In] = Pending[Next];
    FlowStep Step = nextStep({E, In}, Code);
    for (; Step.What == FlowStep::Operand && Reader.isTransparent(Step.user());
         Step = nextStep({E, In}, Code))
      E = &Step.user();
    const ValueDecl *Holder =
        PolynomialReader::resultOf(In) == E ? In : nullptr;
    if (Step.What == FlowStep::Initialises &&
        Reader.isTransparent(*Step.Variable))
      Holder = Step.Variable;
    if (!Holder) {
      Indexes.push_back(E);
      continue;
    }
    for (const Occurrence &Use : Code.referencesTo(*Holder)) {
      if (!Body.Functions.contains(Use.In))
        continue;
      if (const Expr *Value =
              Holder == In ? Unit.get<CallGraph>().callAt(Use) : Use.Site)
        Pending.insert({Value, Use.In});
      else
        Indexes.push_back(E);
    }
  }
  return Indexes;
}

/// Whether \p P is a function of `blockIdx * blockDim + threadIdx` and
/// `gridDim * blockDim`.
static bool isGlobal(const Polynomial &P, Axis A) {
  // Let the atom of threadIdx stand for the global index.
  const Polynomial Rewritten = P.substitute(
      Atom::of(Builtin::ThreadIdx, A),
      Polynomial(Builtin::ThreadIdx, A) -
          Polynomial(Builtin::BlockIdx, A) * Polynomial(Builtin::BlockDim, A));
  return !Rewritten.mentions(Builtin::BlockIdx, A) &&
         llvm::all_of(Rewritten.products(), [&](const auto &Entry) {
           return llvm::count(Entry.first, Atom::of(Builtin::BlockDim, A)) ==
                  llvm::count(Entry.first, Atom::of(Builtin::GridDim, A));
         });
}

/// Looks for `blockIdx * constant + threadIdx` in the kernel itself.
static void findPitch(const FunctionDecl &Kernel,
                      ArrayRef<const Expr *> Indexes, Axis A, Analyses &Unit,
                      AxisShape &Shape) {
  PolynomialReader Reader(Unit), WithBlockDim(Unit);
  SmallVector<const Expr *, 1> Sites;
  llvm::SmallVector<double, 1> Values;
  forEach<BinaryOperator>(Kernel, [&](const BinaryOperator &Product) {
    if (Product.getOpcode() != BO_Mul)
      return;
    for (auto [Index, Factor] :
         {std::pair(Product.getLHS(), Product.getRHS()),
          std::pair(Product.getRHS(), Product.getLHS())}) {
      const std::optional<double> Value = Reader.read(*Factor).asConstant();
      if (Value && Reader.read(*Index) == Polynomial(Builtin::BlockIdx, A)) {
        Sites.push_back(Factor);
        Values.push_back(*Value);
        WithBlockDim.bind(Factor, Polynomial(Builtin::BlockDim, A));
      }
    }
  });
  if (!Sites.empty() && llvm::all_equal(Values) &&
      llvm::all_of(Indexes, [&](const Expr *E) {
        return isGlobal(WithBlockDim.read(*E), A);
      })) {
    Shape.PitchSites = std::move(Sites);
    Shape.Pitch = Values.front();
  }
}

static std::optional<Guard> asGuard(const Polynomial &Negative, Axis A) {
  const Atom Thread = Atom::of(Builtin::ThreadIdx, A);
  const Atom Block = Atom::of(Builtin::BlockIdx, A);
  const Atom Size = Atom::of(Builtin::BlockDim, A);
  const Polynomial PerBlock = Negative.factorOf(Block);
  const std::optional<double> Coefficients[] = {
      Negative.factorOf(Thread).asConstant(),
      PerBlock.substitute(Size, {}).asConstant(),
      PerBlock.factorOf(Size).asConstant()};
  const Polynomial Bound =
      Polynomial() - Negative.substitute(Thread, {}).substitute(Block, {});
  if (!Negative.mentions(A) ||
      llvm::any_of(Coefficients, [](auto C) { return !C || *C < 0; }) ||
      llvm::any_of(Axes, [&](Axis Any) { return Bound.mentions(Any); }))
    return std::nullopt;
  return Guard{*Coefficients[0], *Coefficients[1], *Coefficients[2], Bound};
}

static KernelShape classify(const FunctionDecl &Kernel, Analyses &Unit) {
  const SmallVector<const Expr *> Indexes =
      findIndexes(Unit.get<KernelBodies>().of(Kernel), Unit);
  const Enclosures Around = findEnclosures(Kernel, Unit);
  PolynomialReader Reader(Unit);

  KernelShape Result;
  for (Axis A : Axes) {
    AxisShape &Shape = Result[A];
    Shape.IsGlobal = true;
    Shape.StridesOverGrid = Around.InGridLoop[A];
    Shape.StridesOverBlock = Around.InBlockLoop[A];
    for (const Expr *E : Indexes) {
      const Polynomial Index = Reader.read(*E);
      const auto Drives = [&](auto IsOfKind) {
        return llvm::any_of(Around.Loops, [&](const StrideLoop &Loop) {
          return (Loop.StartSite == E || Loop.StepSite == E) &&
                 (Loop.*IsOfKind)(A);
        });
      };
      Shape.IsGlobal &= isGlobal(Index, A);
      Shape.UsesBlockAlone |= Index.mentions(Builtin::BlockIdx, A) &&
                              !Index.mentions(Builtin::ThreadIdx, A);
      if (Index.mentions(Builtin::BlockIdx, A) ||
          Index.mentions(Builtin::GridDim, A))
        Shape.StridesOverGrid &= Drives(&StrideLoop::isOverGrid);
      if (Index.mentions(Builtin::ThreadIdx, A) ||
          Index.mentions(Builtin::BlockDim, A))
        Shape.StridesOverBlock &= Drives(&StrideLoop::isOverBlock);
    }
    if (!Shape.IsGlobal)
      findPitch(Kernel, Indexes, A, Unit, Shape);
    for (const Polynomial &Negative : Around.Negative)
      if (std::optional<Guard> G = asGuard(Negative, A))
        Shape.Guards.push_back(std::move(*G));
  }
  return Result;
}

const KernelShape &KernelShapes::of(const FunctionDecl &Kernel) {
  std::unique_ptr<KernelShape> &Shape = Cache[&definitionOf(Kernel)];
  if (!Shape)
    Shape = std::make_unique<KernelShape>(classify(definitionOf(Kernel), Unit));
  return *Shape;
}

namespace {

/// Turns what a kernel computes from its parameters into a term.
struct BoundReader {
  const LaunchInstance &Instance;
  Analyses &Unit;
  Terms &T = Unit.get<TermPool>();

  const Term *combine(Operator Op, const Term *Left, const Term *Right) {
    return Left && Right ? T.operation(Op, NumberType::wide(), Left, Right)
                         : nullptr;
  }

  const Term *read(const VarDecl *Variable) {
    const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(Variable);
    if (!Parameter || Parameter->getDeclContext() != Instance.Kernel ||
        Parameter->getFunctionScopeIndex() >= Instance.Arguments.size() ||
        !isNeverModified(*Parameter, Unit.get<UserCode>()))
      return nullptr;
    return Instance.Arguments[Parameter->getFunctionScopeIndex()];
  }

  const Term *read(const Expr &E) {
    const Expr *Bare = E.IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Bare)) {
      const Term *Object =
          Member->isArrow() ? nullptr : read(*Member->getBase());
      return Object
                 ? T.part(Object, T.field(Member->getMemberDecl()->getName()),
                          numberTypeOf(E.getType(), Unit.getASTContext()))
                 : nullptr;
    }
    const auto *Quotient = dyn_cast<BinaryOperator>(Bare);
    if (!Quotient || Quotient->getOpcode() != BO_Div)
      return read(variableOf(Bare));
    PolynomialReader Reader(Unit);
    return combine(Operator::Div, read(Reader.read(*Quotient->getLHS())),
                   read(Reader.read(*Quotient->getRHS())));
  }

  const Term *read(const Polynomial &P) {
    const Term *Sum = T.number(0);
    for (const auto &[Atoms, Coefficient] : P.products()) {
      const Term *Product = T.number(Coefficient);
      for (Atom A : Atoms)
        Product = combine(Operator::Mul, Product,
                          A.Other ? read(*A.Other) : read(A.Variable));
      Sum = combine(Operator::Add, Sum, Product);
    }
    return Sum;
  }
};

} // namespace

const Term *boundOf(const Guard &G, const LaunchInstance &Instance,
                    Analyses &Unit) {
  return BoundReader{Instance, Unit}.read(G.Bound);
}

} // namespace clang::cutidy
