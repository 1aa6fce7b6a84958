//===- Intrinsics.cpp - What the toolkit gives device code ----------------===//

#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cutidy {

static constexpr StringRef BuiltinNames[] = {"threadIdx", "blockIdx",
                                             "blockDim", "gridDim"};

StringRef builtinName(Builtin What) {
  return BuiltinNames[llvm::to_underlying(What)];
}

std::string builtinName(Builtin What, Axis A) {
  return (builtinName(What) + "." + axisName(A)).str();
}

std::optional<Builtin> asBuiltinVariable(const Stmt *S) {
  const auto *Ref = dyn_cast_if_present<DeclRefExpr>(S);
  if (Ref && !isUserCode(*Ref->getDecl()))
    for (auto [Index, Name] : llvm::enumerate(BuiltinNames))
      if (isNamed(Ref->getDecl(), Name))
        return static_cast<Builtin>(Index);
  return std::nullopt;
}

/// The object and the member that \p S names. Clang's own headers make x, y and
/// z properties.
static std::pair<const Expr *, const ValueDecl *>
coordinateParts(const Stmt &S) {
  if (const auto *Member = dyn_cast<MemberExpr>(&S);
      Member && isa<FieldDecl>(Member->getMemberDecl()))
    return {Member->getBase()->IgnoreParenImpCasts(), Member->getMemberDecl()};
  const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&S);
  const auto *Property = dyn_cast<MSPropertyRefExpr>(
      Pseudo ? Pseudo->getSyntacticForm()->IgnoreParens() : &S);
  if (!Property)
    return {};
  const Expr *Base = Property->getBaseExpr();
  const auto *Opaque = dyn_cast<OpaqueValueExpr>(Base);
  return {(Opaque ? Opaque->getSourceExpr() : Base)->IgnoreParenImpCasts(),
          Property->getPropertyDecl()};
}

std::optional<BuiltinUse> asBuiltinUse(const Stmt &S) {
  const auto [Object, Member] = coordinateParts(S);
  const std::optional<Builtin> What = asBuiltinVariable(Object);
  if (!What)
    return std::nullopt;
  const Axis A = Member->getName().front() - 'x';
  return BuiltinUse{*What, A, cast<Expr>(&S), Object};
}

bool isDim3(QualType Type) { return isNamed(classOf(Type), "dim3"); }

static constexpr std::pair<Intrinsic, StringRef> Intrinsics[] = {
    {Intrinsic::Barrier, "__syncthreads* __syncwarp __barrier_sync* "
                         "__nvvm_bar* __threadfence_block __mbarrier*"},
    {Intrinsic::Shuffle, "__shfl* __nvvm_shfl* __reduce_* __match_*"},
    {Intrinsic::Vote,
     "__ballot* __any* __all* __uni_sync __activemask __nvvm_vote*"},
    {Intrinsic::Atomic, "atomic* __nv_atomic_*"},
    {Intrinsic::Fence, "__threadfence*"},
    {Intrinsic::Load, "__ldg __ldca __ldcg __ldcs __ldcv __ldlu"},
    {Intrinsic::Store, "__stcg __stcs __stwb __stwt"},
    {Intrinsic::Clock, "clock clock64"},
    {Intrinsic::Sleep, "__nanosleep"},
    {Intrinsic::Trap, "__trap __assert_fail"},
};

Intrinsic intrinsicOf(const FunctionDecl *Function) {
  if (!Function ||
      (isUserCode(definitionOf(*Function)) && !Function->getBuiltinID()))
    return Intrinsic::None;
  const StringRef Namespace = outermostNamespace(*Function);
  if (Namespace == "cooperative_groups")
    return Intrinsic::Group;
  if (Namespace == "nvcuda")
    return Intrinsic::Matrix;
  const StringRef Name = nameOf(Function);
  if (Name.starts_with("__fetch_builtin_"))
    return Intrinsic::Coordinate;
  if (!Namespace.empty())
    return Intrinsic::None;
  if (Name.starts_with("atomic") && Name.ends_with("_block"))
    return Intrinsic::BlockAtomic;
  for (const auto &[What, Names] : Intrinsics)
    if (isListed(Name, Names))
      return What;
  return Intrinsic::None;
}

bool takesLongDouble(const FunctionDecl &Function) {
  return llvm::any_of(Function.parameters(), [](const ParmVarDecl *Parameter) {
    return Parameter->getType()->isSpecificBuiltinType(BuiltinType::LongDouble);
  });
}

bool isDeviceBuiltin(const FunctionDecl &Function) {
  // `constant_p` is why nvcc drops `std::advance` without a word.
  constexpr StringRef OnHost =
      "__atomic_* __sync_* abort bswap* cabs* clrsb* constant_p ctz* "
      "expect_with* fpclassify isgreater* isless* isnormal isunordered mem* "
      "object_size parity* prefetch str* trap";
  StringRef Name = nameOf(&Function);
  if (!Function.getBuiltinID() || !Name.starts_with("__") ||
      takesLongDouble(Function))
    return false;
  Name.consume_front("__builtin_");
  return isListed(Name, "memcpy memset") ||
         (!Name.ends_with("_overflow") && !isListed(Name, OnHost));
}

bool isFoldedBuiltin(const FunctionDecl &Function) {
  StringRef Name = nameOf(&Function);
  return Function.getBuiltinID() && Name.consume_front("__builtin_") &&
         isListed(Name, "bswap* ctz* fabs* mem* isnormal parity* str*");
}

} // namespace clang::cutidy
