//===- ExecutionSpace.cpp - Where nvcc lets code run ----------------------===//

#include "cutidy/Analysis/ExecutionSpace.h"
#include "cutidy/Analysis/Names.h"
#include "cutidy/Analysis/UserCode.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

template <typename AttrT> static bool isWrittenWith(const Decl &D) {
  return llvm::any_of(D.getMostRecentDecl()->specific_attrs<AttrT>(),
                      [](const AttrT *A) { return !A->isImplicit(); });
}

/// The parts of the host's standard library that nvcc makes host-device.
static bool isSharedWithDevice(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return isNamed(Method->getParent(), "std::initializer_list");
  return Function.getNumParams() == 1 && (isNamed(&Function, "std::move") ||
                                          isNamed(&Function, "std::forward"));
}

static bool isDeviceBuiltin(const FunctionDecl &Function) {
  if (!Function.getBuiltinID() || !Function.getName().starts_with("__"))
    return false;
  StringRef Name = Function.getName();
  Name.consume_front("__builtin_");
  // `constant_p` is why nvcc drops `std::advance` without a word.
  static constexpr StringRef HostPrefixes[] = {
      "__sync_",    "abort",    "bswap",       "cabs",       "clrsb",
      "constant_p", "ctz",      "expect_with", "fpclassify", "isgreater",
      "isless",     "isnormal", "isunordered", "mem",        "object_size",
      "parity",     "prefetch", "str",         "trap"};
  return Name == "memcpy" || Name == "memset" ||
         (!Name.ends_with("_overflow") &&
          llvm::none_of(HostPrefixes, [&](StringRef Prefix) {
            return Name.starts_with(Prefix);
          }));
}

/// Whether \p Function is one of the templates with which Clang's headers make
/// `sqrt(int)` and `fmax(float, double)` device functions.
static bool isClangMathTemplate(const FunctionDecl &Function) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  return Function.getPrimaryTemplate() && isInNamespace(Function, "") &&
         SM.getFilename(SM.getExpansionLoc(Function.getLocation()))
             .ends_with("__clang_cuda_cmath.h");
}

/// nvcc covers every arithmetic type for `pow`, and for no other function.
static bool isPromotingPow(const FunctionDecl &Function) {
  return (isNamed(&Function, "pow") || isNamed(&Function, "std::pow")) &&
         Function.getReturnType()->isRealFloatingType() &&
         !Function.getReturnType()->isSpecificBuiltinType(
             BuiltinType::LongDouble);
}

/// The math that Clang has on the device and nvcc takes from the host's
/// library.
static bool isHostMath(const FunctionDecl &Function) {
  static constexpr StringRef Names[] = {
      "fpclassify",  "isgreater",     "isgreaterequal", "isless",
      "islessequal", "islessgreater", "isnormal",       "isunordered"};
  if (!Function.getIdentifier() || isUserCode(Function) ||
      !(isInNamespace(Function, "") || isInNamespace(Function, "std")))
    return false;
  return llvm::is_contained(Names, Function.getName()) ||
         (isClangMathTemplate(Function) && !isPromotingPow(Function));
}

/// nvcc has one host-device `sqrtf`. Clang has one for each side, and picks the
/// host's inside an unannotated function.
static bool hasDeviceOverload(const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  if (!Scope->isFileContext())
    return false;
  return llvm::any_of(Scope->lookup(Function.getDeclName()), [&](NamedDecl *D) {
    const auto *Other = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
    return Other && isWrittenWith<CUDADeviceAttr>(*Other) &&
           !isWrittenWith<CUDAHostAttr>(*Other) &&
           llvm::equal(Function.parameters(), Other->parameters(),
                       [&](const ParmVarDecl *A, const ParmVarDecl *B) {
                         return Context.hasSameUnqualifiedType(A->getType(),
                                                               B->getType());
                       });
  });
}

static bool isDefinedByCompiler(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
      Constructor && Constructor->isInheritingConstructor())
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->getParent()->isLambda())
    return true;
  // nvcc infers nothing for a defaulted member that is written `virtual`.
  return Function.isDefaulted() && !Function.isUserProvided() &&
         !Function.isVirtualAsWritten();
}

ExecutionSpace executionSpaceOf(const FunctionDecl &Function) {
  if (Function.getMostRecentDecl()->hasAttr<CUDAGlobalAttr>())
    return ExecutionSpace::Kernel;

  if (isHostMath(Function))
    return ExecutionSpace::Host;

  const bool IsLibrary = !isUserCode(Function);
  // Annotations in the standard library are Clang's additions.
  const bool IsStandard = IsLibrary && isInHostStandardLibrary(Function);
  if (!IsStandard && isWrittenWith<CUDADeviceAttr>(Function))
    return isWrittenWith<CUDAHostAttr>(Function) ? ExecutionSpace::HostDevice
                                                 : ExecutionSpace::Device;
  if (!IsStandard && !IsLibrary && isWrittenWith<CUDAHostAttr>(Function))
    return ExecutionSpace::Host;

  if (isDefinedByCompiler(Function) || Function.isConsteval() ||
      isDeviceBuiltin(Function) ||
      Function.isReplaceableGlobalAllocationFunction() ||
      (Function.getDeclName().isAnyOperatorNewOrDelete() &&
       Function.isReservedGlobalPlacementOperator()) ||
      (IsStandard &&
       (isSharedWithDevice(Function) || isPromotingPow(Function))) ||
      (IsLibrary && hasDeviceOverload(Function)))
    return ExecutionSpace::Inferred;
  return ExecutionSpace::Host;
}

bool isConstexprForNvcc(const FunctionDecl &Function) {
  if (!Function.isConstexpr() || !Function.getTemplateInstantiationPattern())
    return Function.isConstexpr();
  const auto IsLiteral = [&](QualType Type) {
    return Type->isIncompleteType() || Type->isDependentType() ||
           Type->isUndeducedType() ||
           Type->isLiteralType(Function.getASTContext());
  };
  bool Qualifies = IsLiteral(Function.getReturnType());
  for (const Decl *D : Function.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      Qualifies &= IsLiteral(Variable->getType());
  for (const ParmVarDecl *Parameter : Function.parameters())
    Qualifies &= IsLiteral(Parameter->getType());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Part : Constructor->inits())
      if (const auto *Call =
              dyn_cast<CXXConstructExpr>(Part->getInit()->IgnoreImplicit()))
        Qualifies = Qualifies && (Call->getConstructor() == Constructor ||
                                  isConstexprForNvcc(*Call->getConstructor()));
  return Qualifies;
}

bool isDeviceCallable(const FunctionDecl &Function, const BuildFlags &Flags) {
  return executionSpaceOf(Function) != ExecutionSpace::Host ||
         (Flags.hasRelaxedConstexpr() &&
          (isConstexprForNvcc(Function) || isHostMath(Function)));
}

/// Clang's own headers leave no trace of `__managed__` in the AST.
static bool isManaged(const VarDecl &Variable) {
  const ASTContext &Context = Variable.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  const SourceLocation Name = SM.getExpansionLoc(Variable.getLocation());
  const auto [File, Offset] = SM.getDecomposedLoc(Name);
  const StringRef Before = SM.getBufferData(File).take_front(Offset);
  return Before.substr(Before.find_last_of(";{}") + 1).contains("__managed__");
}

bool livesOnHost(const VarDecl &Variable) {
  // Clang marks every constexpr variable `__constant__`.
  return !isWrittenWith<CUDADeviceAttr>(Variable) &&
         !isWrittenWith<CUDAConstantAttr>(Variable) &&
         !Variable.hasAttr<CUDASharedAttr>() && !isManaged(Variable);
}

bool hidesLambdaResult(SourceLocation Loc, const FunctionDecl &In) {
  return isa<CXXConstructorDecl>(In) && In.getBody() &&
         executionSpaceOf(In) == ExecutionSpace::Device &&
         !In.getTemplateInstantiationPattern() &&
         In.getASTContext().getSourceManager().isBeforeInTranslationUnit(
             Loc, In.getBody()->getBeginLoc());
}

const FunctionDecl *enclosingFunction(const FunctionDecl &Function) {
  return dyn_cast_if_present<FunctionDecl>(
      Function.getParentFunctionOrMethod());
}

} // namespace clang::cutidy
